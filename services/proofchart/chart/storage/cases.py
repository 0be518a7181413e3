"""Cases and their grants."""

from typing import Any

from sqlalchemy import Select, and_, bindparam, delete, insert, select, update

from proofchart.chart.rules.naming import name_key, new_id
from proofchart.chart.rules.permissions import Caller
from proofchart.chart.storage.database import Row, Transaction
from proofchart.chart.storage.paging import PageRequest, page
from proofchart.chart.storage.schema import cases, grants, members
from proofchart.errors import ProofchartError, Reason
from proofchart.v1.case_pb2 import ACCESS_NONE, Access, Case, Grant

OWN_GRANT = and_(grants.c.case_id == cases.c.id, grants.c.member_id == members.c.id)


def with_case(member: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """Add to a query for one member the case `case_id` of their organization, and their grant."""
    own = and_(
        cases.c.id == bindparam("case_id"), cases.c.organization_id == members.c.organization_id
    )
    return (
        member.add_columns(cases.c.body, grants.c.access)
        .outerjoin(cases, own)
        .outerjoin(grants, OWN_GRANT)
    )


def case_of(row: Row) -> Case:
    case = Case.FromString(row["body"])
    case.access = row["access"] or ACCESS_NONE
    return case


async def save_case(tx: Transaction, organization_id: str, case: Case) -> None:
    """Store a case under a new etag, giving it an id if it has none."""
    key = name_key(case.name)
    namesake = select(cases.c.id).where(
        cases.c.organization_id == organization_id, cases.c.name_key == key
    )
    if await tx.value(namesake) not in (None, case.id):
        raise ProofchartError(Reason.ALREADY_EXISTS, f"there is already a case {case.name}", "name")
    case.etag = new_id("v")
    if case.id:
        statement = update(cases).where(cases.c.id == case.id)
        await tx.run(statement, name_key=key, body=case.SerializeToString())
    else:
        case.id = new_id("case")
        new = insert(cases).values(id=case.id, organization_id=organization_id)
        await tx.run(new, name_key=key, body=case.SerializeToString())


async def list_cases(
    tx: Transaction, caller: Caller, request: PageRequest, *, ungranted: bool
) -> tuple[list[Case], str]:
    own = and_(grants.c.case_id == cases.c.id, grants.c.member_id == caller.id)
    query = (
        select(cases.c.body, grants.c.access)
        .select_from(cases.join(grants, own, isouter=ungranted))
        .where(cases.c.organization_id == caller.organization_id)
    )
    rows, token = await page(tx, query, cases.c.name_key, request)
    found = [case_of(row) for row in rows]
    return [
        Case(id=case.id, name=case.name, access=ACCESS_NONE) if case.access == ACCESS_NONE else case
        for case in found
    ], token


async def set_grant(
    tx: Transaction, case_id: str, member_id: str, access: Access.ValueType
) -> bool:
    """Say whether the member's access changed."""
    theirs = and_(grants.c.case_id == case_id, grants.c.member_id == member_id)
    before = await tx.value(delete(grants).where(theirs).returning(grants.c.access))
    if access != ACCESS_NONE:
        await tx.run(insert(grants), case_id=case_id, member_id=member_id, access=access)
    return access != (before or ACCESS_NONE)


async def list_grants(
    tx: Transaction, case_id: str, request: PageRequest
) -> tuple[list[Grant], str]:
    query = select(members.c.name, grants.c.access).join(grants).where(grants.c.case_id == case_id)
    rows, token = await page(tx, query, members.c.name_key, request)
    return [Grant(member=row["name"], access=row["access"]) for row in rows], token
