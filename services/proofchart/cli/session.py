"""Runs a command's coroutine with a client open, and hands it what every command needs."""

import asyncio
import functools
import re
import signal
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import uvloop

from proofchart.cli import options
from proofchart.cli.json_output import print_json
from proofchart.cli.lookups import all_cases, choose_case
from proofchart.cli.target import Target
from proofchart.client import Client
from proofchart.errors import ProofchartError
from proofchart.v1.case_pb2 import Case

Result = TypeVar("Result")
Action = Callable[..., Awaitable[None]]


@dataclass(frozen=True)
class Session:
    client: Client
    target: Target
    as_json: bool

    def show(self, response: object, for_people: Callable[[], None]) -> None:
        if self.as_json:
            print_json(response)
        else:
            for_people()


@dataclass(frozen=True)
class CaseSession(Session):
    case: Case
    only_case: bool

    def command(self, *arguments: str) -> str:
        """Write a command for this case that can be pasted."""
        which = [] if self.only_case else ["--case", self.case.name]
        return self.target.command(*arguments, *which)


def run(work: Coroutine[Any, Any, Result]) -> Result:
    """Run to the end. SIGTERM cancels the work as Ctrl-C does, so that it cleans up."""

    async def until_terminated() -> Result:
        task = asyncio.current_task()
        assert task
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await work

    try:
        return uvloop.run(until_terminated())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


def on_store(*, create: bool = False) -> Callable[[Action], Callable[..., None]]:
    """Give a command --data, --server, --token and --json, and a Session as its first argument."""

    def decorate(action: Action) -> Callable[..., None]:
        async def connected(target: Target, as_json: bool, given: dict[str, Any]) -> None:
            async with target.store(create=create) as client:
                try:
                    await action(Session(client, target, as_json), **given)
                except ProofchartError as error:
                    raise _without_request_path(error) from None

        @options.together(options.data, options.server, options.as_json)
        @functools.wraps(action)
        def command(
            data: Path | None, server: str | None, token: str | None, as_json: bool, **given: Any
        ) -> None:
            target = Target.chosen(data, server, token).or_default_store(create=create)
            run(connected(target, as_json, given))

        return command

    return decorate


def on_case(action: Action) -> Callable[..., None]:
    """As `on_store`, with --case and a CaseSession."""

    @functools.wraps(action)
    async def in_case(session: Session, case: str | None, **given: Any) -> None:
        cases = await all_cases(session.client)
        chosen, alone = choose_case(cases, case), len(cases) == 1
        await action(
            CaseSession(session.client, session.target, session.as_json, chosen, alone), **given
        )

    return options.case(on_store()(in_case))


def _without_request_path(error: ProofchartError) -> ProofchartError:
    """Of "edits[0].add_gap.text", the person typed only the text."""
    if not re.fullmatch(r"[a-z_]+(\[\d+\])?(\.[a-z_]+(\[\d+\])?)*", error.field):
        return error
    name = error.field.rpartition(".")[2].partition("[")[0].removesuffix("_id")
    return ProofchartError(error.reason, error.message, name.replace("_", " "))
