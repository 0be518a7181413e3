"""A store's folder: its database, the lock that gives it one owner, and the way to its server."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from proofchart.errors import ProofchartError, Reason, invalid


class Door(msgspec.Struct):
    """How the folder's owner reaches the process that serves it. It dies with that process."""

    owner_token: str
    service_key: str
    chart_address: str
    gateway_address: str = ""


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "proofchart.db"

    @property
    def _door(self) -> Path:
        return self.path / "server.json"

    def prepare(self, *, create: bool) -> None:
        if self.database.exists():
            return
        if not create:
            raise invalid(
                "", f"{self.path} holds no store; `assess`, `serve` or `case create` makes one"
            )
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.database.touch(mode=0o600)
        except OSError as error:
            raise invalid("", f"cannot make a store in {self.path}: {error.strerror}") from None

    @contextmanager
    def locked(self) -> Iterator[bool]:
        """Own the store for the block if no other process does, and say which."""
        lock = FileLock(self.path / "lock", mode=0o600)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            yield False
            return
        try:
            self._door.unlink(missing_ok=True)
            yield True
        finally:
            lock.release()

    @contextmanager
    def opened(self, door: Door) -> Iterator[None]:
        draft = self._door.with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_bytes(msgspec.json.encode(door))
        draft.replace(self._door)
        try:
            yield
        finally:
            self._door.unlink(missing_ok=True)

    def door(self) -> Door | None:
        try:
            return msgspec.json.decode(self._door.read_bytes(), type=Door)
        except FileNotFoundError:
            return None

    def busy(self) -> ProofchartError:
        return ProofchartError(Reason.UNAVAILABLE, f"another process has the store in {self.path}")
