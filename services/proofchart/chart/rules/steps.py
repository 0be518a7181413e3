"""What each step of an `Edit` does."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from proofchart.chart.rules import filing
from proofchart.chart.rules.editor import Editor, place_of, selections, twin_of
from proofchart.chart.rules.kinds import require_article
from proofchart.chart.rules.naming import checked_name, checked_words
from proofchart.chart.rules.permissions import require_person
from proofchart.chart.rules.rating import require_inquiry
from proofchart.chart.rules.redrafting import withdraw_support
from proofchart.errors import at, invalid
from proofchart.v1 import edit_pb2 as pb
from proofchart.v1.claim_pb2 import (
    EVIDENCE_STATE_APPROVED,
    EVIDENCE_STATE_PROPOSED,
    EVIDENCE_STATE_REJECTED,
    Evidence,
    Rating,
    Selection,
)
from proofchart.v1.draft_pb2 import RISK_HIGH, Risk
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS


async def apply(editor: Editor, edits: Sequence[pb.Edit]) -> None:
    for index, edit in enumerate(edits):
        if (name := edit.WhichOneof("step")) is None:
            raise invalid(f"edits[{index}]", "names no step")
        with at(f"edits[{index}].{name}"):
            if done := await STEPS[name](editor, getattr(edit, name)):
                editor.summary.append(done)


async def update_details(editor: Editor, step: pb.UpdateDetails) -> str:
    editor.set_details(step, [field.name for field, _ in step.ListFields()])
    return "changed the details"


async def add_claim(editor: Editor, step: pb.AddClaim) -> str:
    editor.check_count(len(editor.chart.claims) + 1)
    claim = editor.chart.claims.add(id=editor.next_id("c"))
    if editor.kind.is_article:
        claim.risk, claim.risk_reason = RISK_HIGH, "it was added by hand"
    with at("claim"):
        editor.set_wording(claim, step.claim)
        editor.back_all(claim, step.claim)
        for field, stance, selection in selections(step.claim):
            with at(field):
                editor.attach(claim, await editor.select(selection, stance))
        for index, text in enumerate(step.claim.gaps):
            editor.record_gap(claim, checked_words(f"gaps[{index}]", text))
    return f"added claim {claim.id}"


async def update_claim(editor: Editor, step: pb.UpdateClaim) -> str:
    claim = editor.claim(step.claim_id)
    wording = pb.UpdateClaim(text=claim.text, section=claim.section, analysis=claim.analysis)
    wording.MergeFrom(step)
    was = claim.text
    editor.set_wording(claim, wording)
    if editor.kind.is_article and claim.text != was:
        require_person(editor.caller, "correct a claim; it can submit a new draft")
        withdraw_support(claim)
        return f"corrected claim {claim.id} ({_reason(step.reason)})"
    return f"changed claim {claim.id}"


async def move_claim(editor: Editor, step: pb.MoveClaim) -> str:
    claims, moved = editor.chart.claims, editor.claim(step.claim_id).id
    if not 1 <= step.position <= len(claims):
        raise invalid("position", f"must be from 1 to {len(claims)}")
    order = [claim.id for claim in claims if claim.id != moved]
    order.insert(step.position - 1, moved)
    claims.sort(key=lambda claim: order.index(claim.id))
    return f"moved claim {moved}"


async def remove_claim(editor: Editor, step: pb.RemoveClaim) -> str:
    claim = editor.claim(step.claim_id)
    editor.chart.claims.remove(claim)
    why = f" ({_reason(step.reason)})" if editor.kind.is_article else ""
    return f"removed claim {claim.id}{why}"


async def set_risk(editor: Editor, step: pb.SetRisk) -> str:
    require_article(editor.chart)
    claim = editor.claim(step.claim_id)
    if not step.risk or step.risk not in Risk.values():
        raise invalid("risk", "must be low, medium or high")
    reason = _reason(step.reason)
    if step.risk == claim.risk:
        return ""
    claim.risk, claim.risk_reason, claim.risk_set_by = step.risk, reason, editor.caller.name
    return f"set the risk of {claim.id} to {Risk.Name(step.risk)[5:].lower()} ({reason})"


async def check_plan(editor: Editor, step: pb.CheckPlan) -> str:
    require_article(editor.chart)
    editor.chart.article.plan_checked = True
    return "checked the plan"


async def add_evidence(editor: Editor, step: pb.AddEvidence) -> str:
    claim = editor.claim(step.claim_id)
    if step.stance not in (STANCE_SUPPORTS, STANCE_CONTRADICTS):
        raise invalid("stance", "must be supports or contradicts")
    with at("selection"):
        evidence = await editor.select(step.selection, step.stance, propose=step.propose)
    if (twin := twin_of(evidence, claim)) is None:
        editor.attach(claim, evidence)
        return f"{'proposed' if step.propose else 'added'} evidence {evidence.id} to {claim.id}"
    if editor.caller.agent or step.propose:
        return ""
    editor.adopt(twin)
    twin.note = evidence.note or twin.note
    editor.rate(twin, _updated_rating(twin, evidence))
    return f"added evidence {twin.id} to {claim.id} again"


async def reselect_evidence(editor: Editor, step: pb.ReselectEvidence) -> str:
    require_person(editor.caller, "reselect evidence")
    claim, old = editor.evidence(step.evidence_id)
    selection = Selection(source=old.source_id, note=old.note)
    selection.MergeFrom(step.selection)
    with at("selection"):
        new = await editor.select(selection, old.stance)
    editor.rate(new, _updated_rating(old, new))
    if place_of(new) == place_of(old):
        old.note = new.note
        editor.rate(old, new.rating)
    elif twin := twin_of(new, claim):
        raise invalid("selection", f"{twin.id} already cites these words; remove {old.id}")
    else:
        new.id, new.state, new.added_by = old.id, old.state, old.added_by
        if old.state == EVIDENCE_STATE_PROPOSED:
            new.ClearField("judged_by")
            new.ClearField("judge_time")
        if (new.source_id, new.quote.split()) == (old.source_id, old.quote.split()):
            new.case_file_key = old.case_file_key
        old.CopyFrom(new)
    return f"reselected evidence {old.id}"


async def judge_evidence(editor: Editor, step: pb.JudgeEvidence) -> str:
    require_person(editor.caller, "approve or reject evidence")
    _, evidence = editor.evidence(step.evidence_id)
    if step.state not in (EVIDENCE_STATE_APPROVED, EVIDENCE_STATE_REJECTED):
        raise invalid("state", "must be approved or rejected")
    confirms = step.confirm_wording and bool(evidence.cautions) and not evidence.wording_confirmed
    if step.state == evidence.state and not confirms:
        return ""
    evidence.state = step.state
    evidence.wording_confirmed |= confirms
    editor.sign(evidence)
    verb = "approved" if step.state == EVIDENCE_STATE_APPROVED else "rejected"
    return f"{verb} evidence {evidence.id}{' and confirmed its wording' if confirms else ''}"


async def rate_evidence(editor: Editor, step: pb.RateEvidence) -> str:
    require_inquiry("rating", editor.kind)
    _, evidence = editor.evidence(step.evidence_id)
    with at("rating"):
        editor.rate(evidence, step.rating)
    return f"rated evidence {evidence.id}"


async def remove_evidence(editor: Editor, step: pb.RemoveEvidence) -> str:
    claim, evidence = editor.evidence(step.evidence_id)
    claim.evidence.remove(evidence)
    return f"removed evidence {evidence.id} from {claim.id}"


async def add_gap(editor: Editor, step: pb.AddGap) -> str:
    claim = editor.claim(step.claim_id)
    editor.record_gap(claim, checked_words("text", step.text))
    return f"recorded a gap on {claim.id}"


async def remove_gap(editor: Editor, step: pb.RemoveGap) -> str:
    claim, gap = editor.gap(step.gap_id)
    claim.gaps.remove(gap)
    return f"removed gap {gap.id} from {claim.id}"


async def set_backing(editor: Editor, step: pb.SetBacking) -> str:
    claim = editor.claim(step.claim_id)
    with at("backing"):
        editor.back(claim, step.backing)
    return f"recorded an investigator's stand on {claim.id}"


def _reason(typed: str) -> str:
    return checked_name("reason", typed)


def _updated_rating(old: Evidence, new: Evidence) -> Rating:
    rating = Rating()
    rating.MergeFrom(old.rating)
    rating.MergeFrom(new.rating)
    return rating


STEPS: dict[str, Callable[[Editor, Any], Awaitable[str]]] = {
    step.__name__: step
    for step in (
        *(update_details, add_claim, update_claim, move_claim, remove_claim, set_backing),
        *(add_evidence, reselect_evidence, judge_evidence, rate_evidence, remove_evidence),
        *(set_risk, check_plan),
        *(add_gap, remove_gap, filing.file_critique, filing.file_defense, filing.withdraw_filing),
    )
}
