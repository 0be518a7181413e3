"""Who may do what. Each function returns quietly or raises."""

from dataclasses import dataclass

from proofchart.errors import ProofchartError, Reason
from proofchart.v1.access_pb2 import ROLE_ADMIN, ROLE_ATTORNEY, ROLE_EDITOR, ROLE_SUPER_ADMIN, Role
from proofchart.v1.case_pb2 import ACCESS_EDIT, Case
from proofchart.v1.chart_pb2 import (
    CHART_KIND_ARTICLE,
    CHART_KIND_ELEMENTS,
    CHART_KIND_INQUIRY,
    ChartKind,
)

ADMINISTRATORS = (ROLE_SUPER_ADMIN, ROLE_ADMIN)
REVIEWERS = (*ADMINISTRATORS, ROLE_ATTORNEY)


@dataclass(frozen=True)
class Caller:
    id: str
    organization_id: str
    name: str
    role: Role.ValueType
    agent: bool

    @property
    def administers(self) -> bool:
        return self.role in ADMINISTRATORS and not self.agent

    @property
    def chart_kinds(self) -> list[ChartKind.ValueType]:
        if self.role == ROLE_EDITOR:
            return [CHART_KIND_ARTICLE]
        return [CHART_KIND_ARTICLE, CHART_KIND_ELEMENTS, CHART_KIND_INQUIRY]


def denied(message: str) -> ProofchartError:
    return ProofchartError(Reason.PERMISSION_DENIED, message)


def require_person(caller: Caller, action: str) -> None:
    if caller.agent:
        raise ProofchartError(Reason.PERSON_REQUIRED, f"an agent key cannot {action}")


def require_edit(case: Case) -> None:
    if case.access != ACCESS_EDIT:
        raise denied(f"this needs edit access to {case.name}")


def require_attorney_role(caller: Caller, action: str) -> None:
    require_person(caller, action)
    if caller.role not in REVIEWERS:
        raise denied(f"only an attorney or administrator can {action}")


def require_attorney(caller: Caller, case: Case, action: str) -> None:
    require_attorney_role(caller, action)
    require_edit(case)


def require_approver(caller: Caller) -> None:
    require_person(caller, "approve an article")
    if caller.role not in (*REVIEWERS, ROLE_EDITOR):
        raise denied("only an editor, attorney or administrator can approve an article")


def require_administrator(caller: Caller, action: str, over: Role.ValueType = ROLE_ADMIN) -> None:
    """Require an administrator, and a super admin to act `over` that role."""
    require_person(caller, action)
    if not caller.administers:
        raise denied(f"only an administrator can {action}")
    if over == ROLE_SUPER_ADMIN and caller.role != ROLE_SUPER_ADMIN:
        raise denied(f"only a super admin can {action}")


def require_kind(caller: Caller, kind: ChartKind.ValueType) -> None:
    if kind not in caller.chart_kinds:
        raise denied("an editor cannot work on this kind of chart")
