"""What the reader of an archive or a mail says of each file inside it."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import IO, Self


@dataclass(frozen=True)
class Enclosed:
    # As the container spells it, and so not to be trusted.
    name: str
    # The most bytes that `open` gives.
    size: int = 0
    open: Callable[[], IO[bytes]] = BytesIO
    # Why it is not to be read, if the container already shows that.
    cause: str = ""
    skipped: bool = False

    @classmethod
    def holding(cls, name: str, content: bytes) -> Self:
        return cls(name, len(content), lambda: BytesIO(content))
