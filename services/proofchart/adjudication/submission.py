"""Checks a request, and puts it in one canonical order so that its own order cannot matter."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec

from proofchart.errors import ProofchartError, check_range, invalid
from proofchart.v1.adjudication_pb2 import (
    FINDING_TYPE_DISCONFIRMING,
    FINDING_TYPE_SUPPORTING,
    AdjudicateRequest,
    AdjudicationSubject,
    Branch,
    BranchEvidence,
    BranchStatus,
)
from proofchart.v1.deliberation_pb2 import Agents

REPRODUCTION, OBSERVATION = "reproduction", "observation"
UNSTATED = -1


class Item(msgspec.Struct, frozen=True, order=True, gc=False):
    """One piece of evidence as one branch gave it."""

    origin: str
    finding: str
    source: str
    hypothesis: str
    supports: bool
    confidence: float
    kind: str
    fact: str
    addressed: str
    start: int
    end: int
    reliability: float
    approved: bool
    timestamp: str
    id: str


@dataclass
class Pool:
    """The branches that share a hypothesis."""

    adversarial: bool
    branches: list[Branch] = field(default_factory=list)


class Submission:
    """A valid request's pools by hypothesis, and its items. Raises ProofchartError if not valid."""

    def __init__(self, request: AdjudicateRequest) -> None:
        if not request.branches:
            raise invalid("branches", "give at least one, with its hypothesis")
        if request.subject not in AdjudicationSubject.values():
            raise invalid("subject", f"must be cause or claim, not {request.subject}")
        if request.agents not in Agents.values():
            raise invalid("agents", f"must be builtin, llm or none, not {request.agents}")
        self.pools: dict[str, Pool] = {}
        self.items: list[Item] = []
        self._branch_ids: set[str] = set()
        self._first_with_id: dict[str, Item] = {}
        for name in ("branches", "alternatives"):
            for index, branch in enumerate(getattr(request, name)):
                try:
                    self._add(branch, adversarial=name == "alternatives")
                except ProofchartError as error:
                    raise error.within(f"{name}[{index}]") from None
        self.items.sort()

    def _add(self, branch: Branch, *, adversarial: bool) -> None:
        hypothesis = plain(branch.hypothesis)
        if not hypothesis:
            raise invalid("hypothesis", "is required")
        check_range("confidence", branch.confidence)
        if branch.status not in BranchStatus.values():
            raise invalid("status", f"must be completed, killed or merged, not {branch.status}")
        if branch.id and branch.id in self._branch_ids:
            raise _repeated_id(branch.id, "another branch")
        self._branch_ids.add(branch.id)
        pool = self.pools.setdefault(hypothesis, Pool(adversarial))
        if pool.adversarial != adversarial:
            raise invalid("hypothesis", "is already a branch's; give its evidence in a branch")
        pool.branches.append(branch)
        ids: set[str] = set()
        for index, evidence in enumerate(branch.evidence):
            try:
                item = _item(evidence, hypothesis)
                if item.id:
                    self._check_id(item, ids)
            except ProofchartError as error:
                raise error.within(f"evidence[{index}]") from None
            self.items.append(item)

    def _check_id(self, item: Item, in_branch: set[str]) -> None:
        first = self._first_with_id.setdefault(item.id, item)
        if item.id in in_branch:
            raise _repeated_id(item.id, "another item of this branch")
        if first is not item and (first.origin, first.finding) != (item.origin, item.finding):
            raise _repeated_id(item.id, "a different finding")
        in_branch.add(item.id)


def plain(text: str) -> str:
    """Fold what never tells two statements apart: letter case, spacing and a final stop."""
    folded = unicodedata.normalize("NFC", text).casefold().replace("’", "'")
    return " ".join(folded.split()).rstrip(". ")


def distinct(texts: Iterable[str]) -> list[str]:
    return sorted({text.strip() for text in texts} - {""})


def _repeated_id(name: str, owner: str) -> ProofchartError:
    return invalid("id", f'"{name[:60]}" is also the id of {owner}')


def _item(evidence: BranchEvidence, hypothesis: str) -> Item:
    finding, source = evidence.finding.strip(), evidence.source.strip()
    if not finding:
        raise invalid("finding", "is required")
    if not evidence.HasField("confidence"):
        raise invalid("confidence", "is required, as a number from 0 to 1")
    check_range("confidence", confidence := evidence.confidence)
    if (bearing := evidence.type) not in (FINDING_TYPE_SUPPORTING, FINDING_TYPE_DISCONFIRMING):
        raise invalid("type", "must be supporting or disconfirming")
    kind = evidence.kind.strip().casefold() or OBSERVATION
    if kind != REPRODUCTION and "repro" in kind:
        raise invalid("kind", f'write "{REPRODUCTION}"; `type` says whether it succeeded')
    reliability: float = UNSTATED
    if evidence.HasField("reliability"):
        check_range("reliability", reliability := evidence.reliability)
    start, end = _span(evidence)
    return Item(
        (evidence.origin or source).casefold(),
        finding,
        source,
        hypothesis,
        bearing == FINDING_TYPE_SUPPORTING,
        confidence,
        kind,
        evidence.fact.strip(),
        evidence.addressed.strip(),
        start,
        end,
        reliability,
        evidence.approved,
        evidence.timestamp,
        evidence.id,
    )


def _span(evidence: BranchEvidence) -> tuple[int, int]:
    has_start, has_end = evidence.HasField("start"), evidence.HasField("end")
    if not has_start and not has_end:
        return UNSTATED, UNSTATED
    if not has_start or evidence.start < 0:
        raise invalid("start", "a span needs a start of 0 or more")
    if evidence.end <= evidence.start:
        raise invalid("end", f"a span needs an end after its start, {evidence.start}")
    return evidence.start, evidence.end
