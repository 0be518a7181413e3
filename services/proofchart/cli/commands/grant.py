import click

from proofchart.cli import options, views
from proofchart.cli.lookups import PAGE_SIZE, all_cases, case_named, choose_case
from proofchart.cli.session import Session, on_store
from proofchart.client import pages
from proofchart.v1.access_pb2 import ROLE_ADMIN, ROLE_SUPER_ADMIN, GetCallerRequest
from proofchart.v1.case_pb2 import (
    ACCESS_NONE,
    Access,
    Case,
    ListGrantsRequest,
    ListGrantsResponse,
    SetGrantRequest,
)


@click.group()
def grant() -> None:
    """Say who may open a case. No role opens one without a grant."""


@grant.command("set")
@click.argument("member")
@click.argument("access", type=options.EnumChoice(Access))
@options.case
@on_store()
async def set_grant(
    session: Session, member: str, access: Access.ValueType, case: str | None
) -> None:
    """Let a member view or edit a case."""
    await _set(session, case, member, access)


@grant.command()
@click.argument("member")
@options.case
@on_store()
async def revoke(session: Session, member: str, case: str | None) -> None:
    """Take away a member's access to a case."""
    await _set(session, case, member, ACCESS_NONE)


@grant.command("list")
@options.case
@on_store()
async def list_grants(session: Session, case: str | None) -> None:
    """List who may open a case."""
    request = ListGrantsRequest(case_id=(await _case(session, case)).id, page_size=PAGE_SIZE)
    listing = pages(session.client.cases.ListGrants, request)
    grants = [each async for page in listing for each in page.grants]
    session.show(ListGrantsResponse(grants=grants), lambda: views.access.grants(grants))


async def _set(session: Session, name: str | None, member: str, access: Access.ValueType) -> None:
    case = await _case(session, name)
    request = SetGrantRequest(case_id=case.id, member=member, access=access)
    response = await session.client.cases.SetGrant(request)
    session.show(response, lambda: views.access.granted(response.grant, case))


async def _case(session: Session, name: str | None) -> Case:
    """An administrator also manages the grants of cases that are closed to them."""
    cases = await all_cases(session.client)
    if not cases or (name and not case_named(cases, name)):
        caller = (await session.client.access.GetCaller(GetCallerRequest())).member
        if caller.role in (ROLE_ADMIN, ROLE_SUPER_ADMIN) and not caller.agent:
            cases = await all_cases(session.client, ungranted=True)
    return choose_case(cases, name)
