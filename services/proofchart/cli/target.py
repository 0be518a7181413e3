"""Where a command works: a local store, a remote server, or something started for the occasion."""

import shlex
import shutil
import sys
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path

import click
from click.core import ParameterSource

from proofchart.client import Client
from proofchart.settings.environment import Settings

DEFAULT_DATA = Path(".proofchart")


@dataclass(frozen=True)
class Target:
    data: Path | None = None
    server: str | None = None
    token: str | None = None

    @classmethod
    def chosen(cls, data: Path | None, server: str | None, token: str | None) -> "Target":
        """Settle the options of the running command. One that was typed beats the environment."""
        if data and server:
            if typed("data") == typed("server"):
                both = "--data or --server" if typed("data") else "PROOFCHART_DATA or _SERVER"
                raise click.UsageError(f"give {both}, not both")
            data, server = (data, None) if typed("data") else (None, server)
        if server and not token:
            raise click.UsageError("a server needs a token: give --token, or set PROOFCHART_TOKEN")
        if token and not server and typed("token"):
            raise click.UsageError("--token goes with --server; --data acts as the store's owner")
        return cls(data, server, token)

    def or_default_store(self, *, create: bool) -> "Target":
        """Where nothing was named, use the store that `serve` makes in this folder."""
        if self.data or self.server:
            return self
        if not (create or DEFAULT_DATA.is_dir()):
            raise click.UsageError("say where the case is: --data DIR or --server HOST:PORT")
        return Target(DEFAULT_DATA)

    def store(self, *, create: bool = False) -> AbstractAsyncContextManager[Client]:
        if self.server:
            return Client(self.server, self.token or "")
        from proofchart.wiring.local import local_store

        return local_store(self.data, Settings.from_environment(), create=create)

    def engine(self, *names: str) -> AbstractAsyncContextManager[Client]:
        if self.server:
            return self.store()
        from proofchart.wiring.local import local_engines

        return local_engines(names, Settings.from_environment())

    def command(self, *arguments: str) -> str:
        """Write a command for this target that can be pasted. It never holds the token."""
        where = ["--server", self.server] if self.server else ["--data", str(self.data)]
        return shlex.join([*_program(), *arguments, *where])


def typed(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is ParameterSource.COMMANDLINE


def _program() -> list[str]:
    invoked = Path(sys.argv[0])
    if invoked.name == "__main__.py":
        return [sys.executable, "-m", "proofchart.cli"]
    return [invoked.name if shutil.which(invoked.name) == sys.argv[0] else sys.argv[0]]
