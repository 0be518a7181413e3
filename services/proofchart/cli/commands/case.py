import click

from proofchart.cli import options, views
from proofchart.cli.lookups import all_cases
from proofchart.cli.policy import amended, policy_options
from proofchart.cli.session import CaseSession, Session, on_case, on_store
from proofchart.v1.case_pb2 import (
    CreateCaseRequest,
    GetCaseResponse,
    ListCasesResponse,
    Policy,
    UpdateCaseRequest,
)

describing = click.option("--description", help="What the case is about.")


@click.group()
def case() -> None:
    """Create, list, show or update cases."""


@case.command()
@click.argument("name")
@describing
@policy_options
@on_store(create=True)
async def create(
    session: Session,
    name: str,
    description: str | None,
    minimum_score: float | None,
    weights: tuple[str, ...],
    evidence_per_section: int | None,
) -> None:
    """Create a case, and the local store if there is none yet."""
    policy = amended(Policy(), minimum_score, weights, evidence_per_section)
    request = CreateCaseRequest(name=name, description=description or "", policy=policy)
    response = await session.client.cases.CreateCase(request)
    session.show(response, lambda: views.cases.details(response.case))


@case.command("list")
@click.option("--all", "ungranted", is_flag=True, help="For an administrator: every case.")
@on_store()
async def list_cases(session: Session, ungranted: bool) -> None:
    """List the cases that are open to you."""
    cases = await all_cases(session.client, ungranted=ungranted)
    session.show(ListCasesResponse(cases=cases), lambda: views.cases.listing(cases))


@case.command()
@on_case
async def show(session: CaseSession) -> None:
    """Show a case's description and policy."""
    session.show(GetCaseResponse(case=session.case), lambda: views.cases.details(session.case))


@case.command()
@click.option("--name", help="The case's new name.")
@describing
@policy_options
@click.option("--reset-policy", is_flag=True, help="Start again from the default policy.")
@on_case
async def update(
    session: CaseSession,
    name: str | None,
    description: str | None,
    minimum_score: float | None,
    weights: tuple[str, ...],
    evidence_per_section: int | None,
    reset_policy: bool,
) -> None:
    """Rename or describe a case, or change its policy.

    A new policy makes every review in the case stale.
    """
    options.require_one(
        {
            "name": name,
            "description": description,
            "minimum_score": minimum_score,
            "weight": weights or None,
            "evidence_per_section": evidence_per_section,
            "reset_policy": reset_policy or None,
        }
    )
    before = session.case
    policy = amended(
        Policy() if reset_policy else before.policy, minimum_score, weights, evidence_per_section
    )
    request = UpdateCaseRequest(
        case_id=before.id,
        etag=before.etag,
        name=name,
        description=description,
        policy=None if policy == before.policy else policy,
    )
    response = await session.client.cases.UpdateCase(request)
    session.show(response, lambda: views.cases.updated(before, response.case))
