"""A working copy of a chart, and the small moves that every way of editing is made of."""

import copy
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import TypeVar

from proofchart.chart.rules.clock import now
from proofchart.chart.rules.freshness import Snapshot
from proofchart.chart.rules.kinds import KINDS
from proofchart.chart.rules.naming import checked_note, checked_words, folded_id, name_key
from proofchart.chart.rules.permissions import Caller
from proofchart.chart.rules.rating import checked_backing, checked_rating, rating_in
from proofchart.errors import ProofchartError, Reason, at, invalid
from proofchart.settings.limits import Limits
from proofchart.v1.chart_pb2 import Chart, ChartDraft
from proofchart.v1.claim_pb2 import (
    EVIDENCE_STATE_APPROVED,
    EVIDENCE_STATE_PROPOSED,
    EVIDENCE_STATE_REJECTED,
    Backing,
    Claim,
    ClaimDraft,
    Evidence,
    Filing,
    Gap,
    Rating,
    Selection,
)
from proofchart.v1.edit_pb2 import UpdateClaim, UpdateDetails
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS, Stance

Cite = Callable[[Selection], Awaitable[Evidence]]
Part = TypeVar("Part", Evidence, Gap, Filing)

DETAILS = ("title", "count", "jurisdiction", "authority")


def selections(draft: ClaimDraft) -> Iterator[tuple[str, Stance.ValueType, Selection]]:
    for side, stance in (("supports", STANCE_SUPPORTS), ("contradicts", STANCE_CONTRADICTS)):
        for index, selection in enumerate(getattr(draft, side)):
            yield f"{side}[{index}]", stance, selection


def place_of(item: Evidence) -> tuple[object, ...]:
    """Return what two items share when one investigator cites the same words on the same side."""
    words = item.source_id, item.source_version, item.start, item.end
    return *words, item.stance, name_key(item.rating.investigator)


def twin_of(evidence: Evidence, claim: Claim) -> Evidence | None:
    start, place = evidence.start, place_of(evidence)
    twins = (item for item in claim.evidence if item.start == start and place_of(item) == place)
    return next(twins, None)


class Editor:
    """`summary` says what was done, for the activity log, and so holds no quote."""

    def __init__(self, before: Snapshot, caller: Caller, cite: Cite, limits: Limits) -> None:
        self.before = before
        self.stored = copy.deepcopy(before.stored)
        self.chart = self.stored.chart
        self.kind = KINDS[self.chart.kind]
        self.caller = caller
        self.cite = cite
        self.limits = limits
        self.summary: list[str] = []
        # Claims then come and go with an article's sentences, whoever wrote those.
        self.follows_text = False

    def set_details(
        self, details: ChartDraft | UpdateDetails, names: Sequence[str] = DETAILS
    ) -> None:
        for name in names:
            setattr(self.chart, name, checked_note(name, getattr(details, name)))
        self.chart.title = self.chart.title or self.chart.id

    def set_wording(self, claim: Claim, wording: ClaimDraft | UpdateClaim) -> None:
        claim.text = checked_words("text", checked_note("text", wording.text))
        if not any(map(str.isalnum, claim.text)):
            raise invalid("text", "has no words")
        claim.section = checked_note("section", wording.section)
        claim.analysis = wording.analysis.strip()

    async def select(
        self, selection: Selection, stance: Stance.ValueType, *, propose: bool = False
    ) -> Evidence:
        evidence = await self.cite(selection)
        evidence.stance = stance
        evidence.added_by = self.caller.name
        evidence.state = EVIDENCE_STATE_PROPOSED
        self.annotate(evidence, selection)
        if not propose:
            self.adopt(evidence)
        return evidence

    def annotate(self, evidence: Evidence, selection: Selection) -> None:
        evidence.note = checked_note("note", selection.note)
        self.rate(evidence, rating_in(selection))

    def rate(self, evidence: Evidence, stated: Rating) -> None:
        rating = checked_rating(stated, evidence.stance, self.kind)
        evidence.ClearField("rating")
        if rating.ListFields():
            evidence.rating.CopyFrom(rating)

    def adopt(self, evidence: Evidence) -> None:
        """Words that a person cites are approved, whoever cited them first."""
        if not self.caller.agent and evidence.state != EVIDENCE_STATE_APPROVED:
            evidence.state = EVIDENCE_STATE_APPROVED
            self.sign(evidence)

    def sign(self, evidence: Evidence) -> None:
        evidence.judged_by = self.caller.name
        evidence.judge_time.CopyFrom(now())

    def attach(self, claim: Claim, evidence: Evidence) -> None:
        """Add evidence to a claim, unless the claim already cites those words on that side."""
        if twin_of(evidence, claim):
            return
        evidence.id = evidence.id or self.next_id("e")
        place = sum(item.stance <= evidence.stance for item in claim.evidence)
        claim.evidence.insert(place, evidence)
        self.check_size(claim)

    def record_gap(self, claim: Claim, text: str, gap_id: str = "") -> None:
        if all(gap.text != text for gap in claim.gaps):
            self.limits.check("max_gaps", len(claim.gaps) + 1, "gaps on one claim")
            claim.gaps.append(Gap(id=gap_id or self.next_id("g"), text=checked_note("gaps", text)))

    def back(self, claim: Claim, stated: Backing) -> None:
        backing = checked_backing(stated, self.caller.name, self.kind)
        for earlier in claim.investigators:
            if name_key(earlier.investigator) == name_key(backing.investigator):
                earlier.CopyFrom(backing)
                return
        self.limits.check("max_findings_per_side", len(claim.investigators) + 1, "investigators")
        claim.investigators.append(backing)

    def back_all(self, claim: Claim, draft: ClaimDraft) -> None:
        for index, backing in enumerate(draft.investigators):
            with at(f"investigators[{index}]"):
                self.back(claim, backing)

    def check_count(self, claims: int, field: str = "") -> None:
        self.limits.check(self.kind.claims_limit, claims, self.kind.claims, field)

    def check_size(self, claim: Claim) -> None:
        sides = [item.stance for item in claim.evidence if item.state != EVIDENCE_STATE_REJECTED]
        longer = max(sides.count(STANCE_SUPPORTS), sides.count(STANCE_CONTRADICTS))
        self.limits.check(self.kind.side_limit, longer, f"references on one side of {claim.id}")
        self.limits.check("max_claim_bytes", claim.ByteSize(), f"bytes in claim {claim.id}")

    def next_id(self, prefix: str) -> str:
        self.stored.counters[prefix] += 1
        return f"{prefix}{self.stored.counters[prefix]}"

    def claim(self, claim_id: str) -> Claim:
        return claim_in(self.chart, claim_id)

    def evidence(self, evidence_id: str) -> tuple[Claim, Evidence]:
        return self._find("evidence", evidence_id, lambda claim: claim.evidence)

    def gap(self, gap_id: str) -> tuple[Claim, Gap]:
        return self._find("gap", gap_id, lambda claim: claim.gaps)

    def filing(self, filing_id: str) -> tuple[Claim, Filing]:
        return self._find("filing", filing_id, lambda claim: claim.filings)

    def _find(
        self, what: str, typed: str, parts_of: Callable[[Claim], Sequence[Part]]
    ) -> tuple[Claim, Part]:
        wanted = folded_id(typed)
        for claim in self.chart.claims:
            for part in parts_of(claim):
                if part.id == wanted:
                    return claim, part
        raise _missing(self.chart, what, typed)


def claim_in(chart: Chart, claim_id: str) -> Claim:
    wanted = folded_id(claim_id)
    for claim in chart.claims:
        if claim.id == wanted:
            return claim
    raise _missing(chart, "claim", claim_id)


def _missing(chart: Chart, what: str, typed: str) -> ProofchartError:
    return ProofchartError(
        Reason.NOT_FOUND, f"chart {chart.id} has no {what} {typed!r}", f"{what}_id"
    )
