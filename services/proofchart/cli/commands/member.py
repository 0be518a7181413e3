import click

from proofchart.cli import options, views
from proofchart.cli.lookups import all_members
from proofchart.cli.session import Session, on_store
from proofchart.v1.access_pb2 import (
    CreateMemberRequest,
    GetCallerRequest,
    ListMembersResponse,
    Role,
    UpdateMemberRequest,
)


@click.group()
def member() -> None:
    """Add, list or update the people and agents of your organization."""


@member.command()
@click.argument("name")
@click.option("--role", type=options.EnumChoice(Role), required=True, help="What they may do.")
@click.option("--agent", is_flag=True, help="A program: it proposes, and never reviews.")
@on_store()
async def add(session: Session, name: str, role: Role.ValueType, agent: bool) -> None:
    """Add a person or an agent."""
    request = CreateMemberRequest(name=name, role=role, agent=agent)
    response = await session.client.access.CreateMember(request)
    session.show(response, lambda: views.access.members([response.member]))


@member.command("list")
@on_store()
async def list_members(session: Session) -> None:
    """List the members."""
    members = await all_members(session.client)
    session.show(ListMembersResponse(members=members), lambda: views.access.members(members))


@member.command()
@click.argument("name")
@click.option("--role", type=options.EnumChoice(Role), help="Their new role.")
@click.option("--disable/--enable", default=None, help="Stop or resume all their tokens.")
@on_store()
async def update(
    session: Session, name: str, role: Role.ValueType | None, disable: bool | None
) -> None:
    """Change a member's role, or disable them."""
    options.require_one({"role": role, "disable": disable, "enable": disable})
    request = UpdateMemberRequest(member=name, role=role, disabled=disable)
    response = await session.client.access.UpdateMember(request)
    session.show(response, lambda: views.access.members([response.member]))


@member.command()
@on_store()
async def whoami(session: Session) -> None:
    """Say who you are acting as."""
    response = await session.client.access.GetCaller(GetCallerRequest())
    session.show(response, lambda: views.access.members([response.member]))
