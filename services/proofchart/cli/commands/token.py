from datetime import timedelta

import click

from proofchart.cli import options, views
from proofchart.cli.enums import words
from proofchart.cli.failures import note
from proofchart.cli.lookups import PAGE_SIZE, all_members, same_name
from proofchart.cli.session import Session, on_store
from proofchart.client import Client, pages
from proofchart.errors import ProofchartError, Reason
from proofchart.v1.access_pb2 import (
    CreateMemberRequest,
    CreateTokenRequest,
    ListTokensRequest,
    ListTokensResponse,
    RevokeTokenRequest,
    Role,
)


@click.group()
def token() -> None:
    """Create, list or revoke the tokens that open a server."""


@token.command()
@click.argument("name")
@click.option("--role", type=options.EnumChoice(Role), help="Add the member, with this role.")
@click.option("--agent", is_flag=True, help="A program: it proposes, and never reviews.")
@click.option("--label", default="", help="What the token is for.")
@click.option("--days", type=click.IntRange(1, 36_500), metavar="N", help="How long it lasts.")
@on_store()
async def create(
    session: Session,
    name: str,
    role: Role.ValueType | None,
    agent: bool,
    label: str,
    days: int | None,
) -> None:
    """Issue a token for the member NAME, who is added if new."""
    added = await _ensure_member(session.client, name, role, agent)
    request = CreateTokenRequest(member=name, label=label)
    if days:
        request.lifetime.FromTimedelta(timedelta(days=days))
    response = await session.client.access.CreateToken(request)
    session.show(response, lambda: views.access.secret(response.token.member, response.secret))
    if added and not session.as_json:
        grant = session.target.command("grant", "set", name, "edit")
        note(f"No case is open to {name} yet. Open one with:\n  {grant}")


@token.command("list")
@on_store()
async def list_tokens(session: Session) -> None:
    """List your tokens or, for an administrator, everyone's."""
    listing = pages(session.client.access.ListTokens, ListTokensRequest(page_size=PAGE_SIZE))
    tokens = [each async for page in listing for each in page.tokens]
    session.show(ListTokensResponse(tokens=tokens), lambda: views.access.tokens(tokens))


@token.command()
@click.argument("token_id", metavar="ID")
@on_store()
async def revoke(session: Session, token_id: str) -> None:
    """End a token at once. `token list` shows its ID."""
    response = await session.client.access.RevokeToken(RevokeTokenRequest(token_id=token_id))
    session.show(response, lambda: views.access.tokens([response.token]))


async def _ensure_member(
    client: Client, name: str, role: Role.ValueType | None, agent: bool
) -> bool:
    """Say whether the member is new. Never issue a token with other powers than were asked for."""
    member = next((each for each in await all_members(client) if same_name(each.name, name)), None)
    if member is None:
        if role is None:
            raise ProofchartError(Reason.NOT_FOUND, f"{name} is not a member; add them with --role")
        await client.access.CreateMember(CreateMemberRequest(name=name, role=role, agent=agent))
        return True
    if (role and (role, agent) != (member.role, member.agent)) or (agent and not member.agent):
        kind = "an agent" if member.agent else "a person"
        raise ProofchartError(
            Reason.ALREADY_EXISTS,
            f"{member.name} is already {kind} with the role {words(Role, member.role)}; "
            "leave out --role and --agent, or choose another name",
        )
    return False
