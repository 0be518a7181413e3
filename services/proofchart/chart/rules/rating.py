"""What investigators say in an inquiry, about a finding or a hypothesis."""

import copy

from proofchart.chart.rules.kinds import Kind
from proofchart.chart.rules.naming import MAX_NAME_CHARACTERS, checked_name, checked_note
from proofchart.errors import check_range, invalid
from proofchart.v1.adjudication_pb2 import BranchStatus
from proofchart.v1.claim_pb2 import Backing, FindingKind, Rating, Selection
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, Stance


def rating_in(selection: Selection) -> Rating:
    stated = {field.name: value for field, value in selection.ListFields()}
    return Rating(
        **{name: stated[name] for name in stated.keys() & Rating.DESCRIPTOR.fields_by_name}
    )


def checked_rating(stated: Rating, stance: Stance.ValueType, kind: Kind) -> Rating:
    for field, _ in stated.ListFields():
        require_inquiry(field.name, kind)
    rating = copy.deepcopy(stated)
    check_range("confidence", rating.confidence)
    if rating.kind not in FindingKind.values():
        raise invalid("kind", "must be observation, reproduction or correlation")
    for name in ("investigator", "fact", "timestamp"):
        setattr(rating, name, checked_note(name, getattr(rating, name), MAX_NAME_CHARACTERS))
    rating.addressed = checked_note("addressed", rating.addressed)
    if rating.addressed and stance != STANCE_CONTRADICTS:
        raise invalid("addressed", "is for contrary evidence: it says why that is not fatal")
    return rating


def checked_backing(stated: Backing, default_name: str, kind: Kind) -> Backing:
    require_inquiry("investigator", kind)
    backing = copy.deepcopy(stated)
    backing.investigator = checked_name("investigator", stated.investigator or default_name)
    check_range("confidence", backing.confidence)
    if backing.status not in BranchStatus.values():
        raise invalid("status", "must be completed, killed or merged")
    backing.reason = checked_note("reason", backing.reason)
    return backing


def require_inquiry(field: str, kind: Kind) -> None:
    if not kind.is_inquiry:
        raise invalid(field, f"belongs in a chart of kind inquiry, not one of {kind.claims}")
