"""Holds a stream of messages, on disk once it is large, to be read again in order."""

import marshal
import tempfile
from collections.abc import Iterator
from typing import Generic, Self, TypeVar

from google.protobuf.message import Message

IN_MEMORY_BYTES = 4 * 1024 * 1024

M = TypeVar("M", bound=Message)


class Spool(Generic[M]):
    def __init__(self, kind: type[M]) -> None:
        self._kind = kind
        self._count = 0
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115

    def append(self, message: M) -> None:
        marshal.dump(message.SerializeToString(), self._file)
        self._count += 1

    def __iter__(self) -> Iterator[M]:
        self._file.seek(0)
        for _ in range(self._count):
            yield self._kind.FromString(marshal.load(self._file))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()
