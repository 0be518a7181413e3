"""Turns whatever went wrong into a message on standard error and an exit status."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from proofchart.cli.printable import printable
from proofchart.errors import ProofchartError, Reason

REFUSED = 1
COULD_NOT_RUN = 2

REFUSALS = frozenset(
    {
        Reason.QUOTE_NOT_VERIFIED,
        Reason.UNAUTHENTICATED,
        Reason.PERMISSION_DENIED,
        Reason.PERSON_REQUIRED,
        Reason.ALREADY_EXISTS,
        Reason.CONFLICT,
        Reason.AUTHORITY_NOT_ACKNOWLEDGED,
        Reason.STALE_EVIDENCE,
        Reason.GAP_REQUIRED,
        Reason.ASSESSMENT_OUTDATED,
        Reason.PLAN_NOT_READY,
        Reason.GATE_CLOSED,
    }
)


def note(message: str) -> None:
    """Tell the person something without disturbing what a program reads on standard output."""
    click.echo(printable(message), err=True)


def report(problems: Sequence[ProofchartError]) -> None:
    for problem in problems:
        note(f"Error: {problem}")


def fail_on(problems: Sequence[ProofchartError]) -> None:
    """If there are problems, report each and end with the status of the gravest."""
    if problems:
        report(problems)
        refused = all(problem.reason in REFUSALS for problem in problems)
        raise click.exceptions.Exit(REFUSED if refused else COULD_NOT_RUN)


def advised(error: ProofchartError, advice: str) -> ProofchartError:
    """Add what to do about it at the command line, which a server cannot know."""
    return ProofchartError(error.reason, f"{error.message}\n{advice}", error.field)


def file_problem(name: object, error: OSError) -> ProofchartError:
    return ProofchartError(
        Reason.UNREADABLE_FILE, (error.strerror or str(error)).lower(), f"{name}"
    )


@contextmanager
def exit_status_on_failure() -> Iterator[None]:
    try:
        yield
    except (Exception, KeyboardInterrupt, BaseExceptionGroup) as failure:
        cause: BaseException = failure
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        match cause:
            case click.ClickException() | click.exceptions.Exit():
                raise cause from None
            case ProofchartError():
                fail_on([cause])
            case BrokenPipeError():
                # Python flushes standard output on the way out, and would complain again.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            case KeyboardInterrupt():
                note("Interrupted.")
            case OSError():
                report([file_problem(cause.filename or "", cause)])
            case UnicodeEncodeError():
                note(f"Error: {cause.object[:80]!a} cannot be written as {cause.encoding}")
            case _:
                note(f"Error: a fault in Proofchart: {type(cause).__name__}: {cause}")
        raise click.exceptions.Exit(COULD_NOT_RUN) from None
