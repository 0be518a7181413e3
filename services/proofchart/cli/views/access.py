"""Members, grants and tokens."""

from collections.abc import Sequence

from proofchart.cli.enums import words
from proofchart.cli.failures import note
from proofchart.cli.printable import one_line
from proofchart.cli.views.terminal import say, say_table, write
from proofchart.v1.access_pb2 import Member, Role, Token
from proofchart.v1.case_pb2 import ACCESS_NONE, Access, Case, Grant


def members(found: Sequence[Member]) -> None:
    rows = [
        (
            member.name,
            words(Role, member.role),
            "agent" if member.agent else "person",
            "disabled" if member.disabled else "active",
        )
        for member in found
    ]
    say_table(["Member", "Role", "Kind", "State"], rows, empty="There are no members.")


def grants(found: Sequence[Grant]) -> None:
    rows = [(grant.member, words(Access, grant.access)) for grant in found]
    say_table(["Member", "Access"], rows, empty="Nobody may open this case.")


def granted(grant: Grant, case: Case) -> None:
    may = "no longer open" if grant.access == ACCESS_NONE else words(Access, grant.access)
    say(f"{grant.member} may {may} {case.name}.")


def tokens(found: Sequence[Token]) -> None:
    rows = [(token.id, token.member, token.label, _ends(token)) for token in found]
    say_table(["Id>", "Member", "Label", "Ends"], rows, empty="There are no tokens.")


def secret(holder: str, token: str) -> None:
    """The token is alone on standard output, so that a shell can capture it."""
    note(f"The token of {one_line(holder)}. It is shown only this once:")
    write(one_line(token))


def _ends(token: Token) -> str:
    if token.revoked:
        return "revoked"
    return (
        f"{token.expire_time.ToDatetime():%Y-%m-%d}" if token.HasField("expire_time") else "never"
    )
