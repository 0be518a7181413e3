"""Applies an author's steps to a working copy of a chart."""

import copy
from collections.abc import Awaitable, Callable, Iterator, Sequence

from proofchart.chart.rules.clock import now
from proofchart.chart.rules.naming import checked_note, checked_words, folded_id
from proofchart.chart.rules.permissions import Caller, require_person
from proofchart.errors import ProofchartError, Reason, at, invalid
from proofchart.settings.limits import Limits
from proofchart.v1 import edit_pb2 as steps
from proofchart.v1.chart_pb2 import ChartDraft
from proofchart.v1.claim_pb2 import (
    EVIDENCE_STATE_APPROVED,
    EVIDENCE_STATE_PROPOSED,
    EVIDENCE_STATE_REJECTED,
    Claim,
    ClaimDraft,
    Evidence,
    Gap,
    Selection,
)
from proofchart.v1.store_pb2 import StoredChart
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS, Stance

Cite = Callable[[Selection], Awaitable[Evidence]]

DETAILS = ("title", "count", "jurisdiction", "authority")


def selections(draft: ClaimDraft) -> Iterator[tuple[str, Stance.ValueType, Selection]]:
    for side, stance in (("supports", STANCE_SUPPORTS), ("contradicts", STANCE_CONTRADICTS)):
        for index, selection in enumerate(getattr(draft, side)):
            yield f"{side}[{index}]", stance, selection


def place_of(evidence: Evidence) -> tuple[int, str, int, int, int]:
    """Return what two items share when they cite the same words on the same side."""
    return (
        evidence.stance,
        evidence.source_id,
        evidence.source_version,
        evidence.start,
        evidence.end,
    )


def twin_of(evidence: Evidence, claim: Claim) -> Evidence | None:
    return next((item for item in claim.evidence if place_of(item) == place_of(evidence)), None)


class Editor:
    """Has one method for each step of an `Edit`. `summary` says what they did, with no quote."""

    def __init__(self, before: StoredChart, caller: Caller, cite: Cite, limits: Limits) -> None:
        self.stored = copy.deepcopy(before)
        self.chart = self.stored.chart
        self.caller = caller
        self.cite = cite
        self.limits = limits
        self.summary: list[str] = []

    async def apply(self, edits: Sequence[steps.Edit]) -> None:
        for index, edit in enumerate(edits):
            if (name := edit.WhichOneof("step")) is None:
                raise invalid(f"edits[{index}]", "names no step")
            with at(f"edits[{index}].{name}"):
                await getattr(self, name)(getattr(edit, name))

    async def update_details(self, step: steps.UpdateDetails) -> None:
        self.set_details(step, [field.name for field, _ in step.ListFields()])
        self.summary.append("changed the details")

    async def add_claim(self, step: steps.AddClaim) -> None:
        self.limits.check("max_elements", len(self.chart.claims) + 1, "elements")
        claim = self.chart.claims.add(id=self.next_id("c"))
        with at("claim"):
            self.set_wording(claim, step.claim)
            for field, stance, selection in selections(step.claim):
                with at(field):
                    self.attach(claim, await self.select(selection, stance))
            for index, text in enumerate(step.claim.gaps):
                self.record_gap(claim, checked_words(f"gaps[{index}]", text))
        self.summary.append(f"added claim {claim.id}")

    async def update_claim(self, step: steps.UpdateClaim) -> None:
        claim = self._claim(step.claim_id)
        wording = steps.UpdateClaim(text=claim.text, section=claim.section, analysis=claim.analysis)
        wording.MergeFrom(step)
        self.set_wording(claim, wording)
        self.summary.append(f"changed claim {claim.id}")

    async def move_claim(self, step: steps.MoveClaim) -> None:
        moved = self._claim(step.claim_id).id
        if not 1 <= step.position <= len(self.chart.claims):
            raise invalid("position", f"must be from 1 to {len(self.chart.claims)}")
        order = [claim.id for claim in self.chart.claims if claim.id != moved]
        order.insert(step.position - 1, moved)
        self.chart.claims.sort(key=lambda claim: order.index(claim.id))
        self.summary.append(f"moved claim {moved}")

    async def remove_claim(self, step: steps.RemoveClaim) -> None:
        claim = self._claim(step.claim_id)
        self.summary.append(f"removed claim {claim.id}")
        self.chart.claims.remove(claim)

    async def add_evidence(self, step: steps.AddEvidence) -> None:
        claim = self._claim(step.claim_id)
        if step.stance not in (STANCE_SUPPORTS, STANCE_CONTRADICTS):
            raise invalid("stance", "must be supports or contradicts")
        with at("selection"):
            evidence = await self.select(step.selection, step.stance)
        if (twin := twin_of(evidence, claim)) is None:
            self.attach(claim, evidence)
            self.summary.append(f"added evidence {evidence.id} to {claim.id}")
        elif not self.caller.agent:
            self.adopt(twin)
            twin.note = evidence.note or twin.note
            self.summary.append(f"added evidence {twin.id} to {claim.id} again")

    async def reselect_evidence(self, step: steps.ReselectEvidence) -> None:
        require_person(self.caller, "reselect evidence")
        claim, old = self._evidence(step.evidence_id)
        selection = Selection(source=old.source_id, note=old.note)
        selection.MergeFrom(step.selection)
        with at("selection"):
            new = await self.select(selection, old.stance)
        if place_of(new) == place_of(old):
            old.note = new.note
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
        self.summary.append(f"reselected evidence {old.id}")

    async def judge_evidence(self, step: steps.JudgeEvidence) -> None:
        require_person(self.caller, "approve or reject evidence")
        _, evidence = self._evidence(step.evidence_id)
        if step.state not in (EVIDENCE_STATE_APPROVED, EVIDENCE_STATE_REJECTED):
            raise invalid("state", "must be approved or rejected")
        confirms = step.confirm_wording and evidence.cautions and not evidence.wording_confirmed
        if step.state != evidence.state or confirms:
            evidence.state = step.state
            evidence.wording_confirmed |= bool(confirms)
            self._sign(evidence)
            verb = "approved" if step.state == EVIDENCE_STATE_APPROVED else "rejected"
            wording = " and confirmed its wording" if confirms else ""
            self.summary.append(f"{verb} evidence {evidence.id}{wording}")

    async def remove_evidence(self, step: steps.RemoveEvidence) -> None:
        claim, evidence = self._evidence(step.evidence_id)
        self.summary.append(f"removed evidence {evidence.id} from {claim.id}")
        claim.evidence.remove(evidence)

    async def add_gap(self, step: steps.AddGap) -> None:
        claim = self._claim(step.claim_id)
        self.record_gap(claim, checked_words("text", step.text))
        self.summary.append(f"recorded a gap on {claim.id}")

    async def remove_gap(self, step: steps.RemoveGap) -> None:
        for claim in self.chart.claims:
            for gap in claim.gaps:
                if gap.id == folded_id(step.gap_id):
                    self.summary.append(f"removed gap {gap.id} from {claim.id}")
                    claim.gaps.remove(gap)
                    return
        raise self._missing("gap", step.gap_id)

    def set_details(
        self, details: ChartDraft | steps.UpdateDetails, names: Sequence[str] = DETAILS
    ) -> None:
        for name in names:
            setattr(self.chart, name, checked_note(name, getattr(details, name)))
        self.chart.title = self.chart.title or self.chart.id

    def set_wording(self, claim: Claim, wording: ClaimDraft | steps.UpdateClaim) -> None:
        claim.text = checked_words("text", checked_note("text", wording.text))
        claim.section = checked_note("section", wording.section)
        claim.analysis = wording.analysis.strip()

    async def select(self, selection: Selection, stance: Stance.ValueType) -> Evidence:
        evidence = await self.cite(selection)
        evidence.stance = stance
        evidence.note = checked_note("note", selection.note)
        evidence.added_by = self.caller.name
        evidence.state = EVIDENCE_STATE_PROPOSED
        self.adopt(evidence)
        return evidence

    def adopt(self, evidence: Evidence) -> None:
        """Words that a person cites are approved, whoever cited them first."""
        if not self.caller.agent and evidence.state != EVIDENCE_STATE_APPROVED:
            evidence.state = EVIDENCE_STATE_APPROVED
            self._sign(evidence)

    def attach(self, claim: Claim, evidence: Evidence) -> None:
        """Add evidence to a claim, unless the claim already cites those words on that side."""
        if twin_of(evidence, claim):
            return
        evidence.id = evidence.id or self.next_id("e")
        claim.evidence.append(evidence)
        claim.evidence.sort(key=lambda item: item.stance)
        check_claim_size(claim, self.limits)

    def record_gap(self, claim: Claim, text: str, gap_id: str = "") -> None:
        if all(gap.text != text for gap in claim.gaps):
            self.limits.check("max_gaps", len(claim.gaps) + 1, "gaps on one claim")
            claim.gaps.append(Gap(id=gap_id or self.next_id("g"), text=checked_note("gaps", text)))

    def next_id(self, prefix: str) -> str:
        self.stored.counters[prefix] += 1
        return f"{prefix}{self.stored.counters[prefix]}"

    def _sign(self, evidence: Evidence) -> None:
        evidence.judged_by = self.caller.name
        evidence.judge_time.CopyFrom(now())

    def _claim(self, claim_id: str) -> Claim:
        for claim in self.chart.claims:
            if claim.id == folded_id(claim_id):
                return claim
        raise self._missing("claim", claim_id)

    def _evidence(self, evidence_id: str) -> tuple[Claim, Evidence]:
        for claim in self.chart.claims:
            for evidence in claim.evidence:
                if evidence.id == folded_id(evidence_id):
                    return claim, evidence
        raise self._missing("evidence", evidence_id)

    def _missing(self, what: str, typed: str) -> ProofchartError:
        message = f"chart {self.chart.id} has no {what} {typed!r}"
        return ProofchartError(Reason.NOT_FOUND, message, f"{what}_id")


def check_claim_size(claim: Claim, limits: Limits) -> None:
    for stance in (STANCE_SUPPORTS, STANCE_CONTRADICTS):
        references = sum(
            item.stance == stance and item.state != EVIDENCE_STATE_REJECTED
            for item in claim.evidence
        )
        limits.check("max_references_per_side", references, f"references on one side of {claim.id}")
    limits.check("max_claim_bytes", claim.ByteSize(), f"bytes in claim {claim.id}")
