"""A file's bytes, for a stream of requests."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self

CHUNK_BYTES = 1024 * 1024


class Chunks:
    """Leaving the `with` block raises any OSError that cut the chunks short.

    gRPC would turn an error raised within a stream of requests into the caller's cancellation.
    """

    def __init__(self, path: Path, on_sent: Callable[[int], None] | None) -> None:
        self.file = path.open("rb")
        self._on_sent = on_sent
        self._failure: OSError | None = None

    def __iter__(self) -> Iterator[bytes]:
        try:
            while not self.file.closed and (chunk := self.file.read(CHUNK_BYTES)):
                yield chunk
                if self._on_sent:
                    self._on_sent(len(chunk))
        except OSError as failure:
            self._failure = failure

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.file.close()
        if self._failure:
            raise self._failure
