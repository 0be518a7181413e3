"""A claim and its record, read once: what each quote says, and whether it can serve as proof."""

from collections.abc import Iterable
from functools import cached_property

from proofchart.deliberation.language import KNOWLEDGE_OR_PURPOSE, cue, stems, word_set
from proofchart.deliberation.wording import excerpt, quoted
from proofchart.errors import ProofchartError
from proofchart.source_types import UNKNOWN, WEIGHTS, SourceTypes
from proofchart.text.particulars import Kind, Particular, negations, particulars
from proofchart.text.remembering import remembered
from proofchart.v1.deliberation_pb2 import (
    FLAW_MISLEADING_EXCERPT,
    FLAW_PLEADING_AS_PROOF,
    FLAW_QUESTION_AS_PROOF,
    FLAW_STALE_QUOTE,
    FLAW_UNSUPPORTED_ASSUMPTION,
    FLAW_UNVERIFIED_QUOTE,
    Flaw,
    RecordItem,
)
from proofchart.v1.text_pb2 import STANCE_SUPPORTS

WEAK_BELOW = 0.6
# These documents make things so, and are never a witness's guess.
OPERATIVE = word_set("contract agreement amendment judgment order")
PLEADINGS = word_set("complaint motion pleading petition brief counterclaim")

_SOURCE_TYPES = SourceTypes()
_ABOUT_A_PLEADING = cue(
    r"""alleges|alleged~that|pleads|pleaded|sued|sues|moved~(?:for|to~(?:dismiss|compel|strike))
    |(?:filed|served|brought)~(?:suit|(?:\w+~){1,3}(?:complaint|motion|action|petition|lawsuit))
    |(?:complaint|motion|petition)~(?:was~(?:filed|served)|seeks|demands|asserts|names|argues)"""
)
_GUESS = cue(
    r"""i~(?:assumed?|guess|suppose|suspect|presume|imagine)
    |we~(?:assumed?~that|suspect)|presumably|probably|apparently|rumou?r
    |(?:up)?on~information~and~belief|my~(?:best~)?guess|i~(?:think|believe)|maybe|perhaps
    |(?:may|might)~have~(?:been|\w+ed)"""
)
_HEARSAY = cue(r"told~(?:me|us)(?!~to)|(?:i|we)~heard~(?:that|from)|i~was~told~that")
_ABOUT_WHAT_WAS_SAID = cue(
    r"""told|said|stated|(?:mis)?represented|promised|assured|warned|admitted|informed|notified
    |notice|knew|aware|heard|threatened|lied|refused|agreed|repudiated"""
)
_negations_in = remembered(negations)
_guess_in = remembered(_GUESS.search)
_hearsay_in = remembered(_HEARSAY.search)
_state_of_mind_in = remembered(KNOWLEDGE_OR_PURPOSE.search)


class Statement:
    """Words that the court reads. Each reading is made when it is first needed."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def particulars(self) -> tuple[Particular, ...]:
        return particulars(self.text)

    @cached_property
    def dates(self) -> list[Particular]:
        return [each for each in self.particulars if each.kind == Kind.DATE]

    @cached_property
    def stems(self) -> frozenset[str]:
        return stems(self.text)

    @cached_property
    def negations(self) -> list[str]:
        return _negations_in(self.text)


class Exhibit(Statement):
    """One item of the record."""

    def __init__(
        self, item: RecordItem, *, pleadings_prove: bool = False, hearsay_proves: bool = False
    ) -> None:
        super().__init__(item.quote)
        self.item = item
        self.id = item.id
        self.merit = item.merit
        self.source = excerpt(item.source) or "an unnamed source"
        self.place = f"{self.source}, {excerpt(item.pin)}" if item.pin else self.source
        self.origin = item.origin or item.source
        self.source_type = _type_of(item)
        self.is_current = item.verified and not item.stale
        self.guess = None
        if self.source_type not in OPERATIVE:
            self.guess = _guess_in(self.text) or (
                None if hearsay_proves else _hearsay_in(self.text)
            )
        self.state_of_mind = _state_of_mind_in(self.text)
        self.flaw = self._flaw(pleadings_prove)

    def _flaw(self, pleadings_prove: bool) -> Flaw.ValueType | None:
        """Return the first reason why the quote cannot be taken as proof."""
        if self.item.stale:
            return FLAW_STALE_QUOTE
        if not self.item.verified:
            return FLAW_UNVERIFIED_QUOTE
        if self.item.question:
            return FLAW_QUESTION_AS_PROOF
        if self.source_type in PLEADINGS and not pleadings_prove:
            return FLAW_PLEADING_AS_PROOF
        if self.item.cautions:
            return FLAW_MISLEADING_EXCERPT
        return FLAW_UNSUPPORTED_ASSUMPTION if self.guess else None

    @property
    def is_weak(self) -> bool:
        return min(self.merit, WEIGHTS.get(self.source_type, self.merit)) < WEAK_BELOW

    def cited(self, start: int = 0) -> str:
        return f"{quoted(self.text, start)} ({self.place})"


class Record:
    """The exhibits on each side of a claim, best first."""

    def __init__(self, claim: str, items: Iterable[RecordItem]) -> None:
        self.claim = Statement(claim)
        # A pleading proves nothing that it alleges, but it does prove what was alleged.
        pleadings_prove = bool(_ABOUT_A_PLEADING.search(claim))
        # In the same way, a witness to what was said proves that it was said.
        hearsay_proves = bool(_ABOUT_WHAT_WAS_SAID.search(claim))
        exhibits = [
            Exhibit(item, pleadings_prove=pleadings_prove, hearsay_proves=hearsay_proves)
            for item in items
        ]
        exhibits.sort(key=lambda exhibit: (-exhibit.merit, exhibit.id))
        self.by_id = {exhibit.id: exhibit for exhibit in exhibits}
        self.supporting = [each for each in exhibits if each.item.stance == STANCE_SUPPORTS]
        self.contrary = [each for each in exhibits if each.item.stance != STANCE_SUPPORTS]
        self.relied_on = relied_on(self.supporting)


def relied_on(offered: list[Exhibit]) -> list[Exhibit]:
    """Return the flawless exhibits, or failing those the verified and current ones.

    So a flawed quote of high merit never lends its merit to a path that has real proof.
    """
    flawless = [exhibit for exhibit in offered if exhibit.flaw is None]
    return flawless or [exhibit for exhibit in offered if exhibit.is_current]


def by_origin(exhibits: Iterable[Exhibit]) -> list[list[Exhibit]]:
    """Group exhibits into independent sources, keeping their order."""
    groups: dict[str, list[Exhibit]] = {}
    for exhibit in exhibits:
        groups.setdefault(exhibit.origin, []).append(exhibit)
    return list(groups.values())


def _type_of(item: RecordItem) -> str:
    if item.source_type in WEIGHTS:
        return item.source_type
    try:
        return _SOURCE_TYPES.canonical(item.source_type or UNKNOWN)
    except ProofchartError:
        # A case's policy may add types of its own, which are known here only by their merit.
        return item.source_type.strip().casefold()
