"""Which of a claim's quotes come from what is really one source."""

from collections.abc import Sequence
from itertools import combinations

from proofchart.text.skeleton import skeleton_of
from proofchart.text.sketches import overlap
from proofchart.v1.claim_pb2 import EVIDENCE_STATE_REJECTED, Claim, Evidence, Likeness

# The share of its three-word runs that a text has in common with a copy of it. Changing one word
# in ten, as very poor OCR does, leaves about this much.
LEAST_SHARE = 0.7
FEWEST_SHARED_RUNS = 2
ORIGIN_LENGTH = 16


def assign_origins(claim: Claim) -> None:
    """Give one origin to items that are linked by any chain of copies, whatever their order."""
    items = [item for item in claim.evidence if item.state != EVIDENCE_STATE_REJECTED]
    origins = {_own_origin(item): _own_origin(item) for item in claim.evidence}
    for one, other in combinations(_distinct(items), 2):
        joined = origins[_own_origin(one)], origins[_own_origin(other)]
        if joined[0] != joined[1] and _depend(one, other):
            origins = {own: min(joined) if now in joined else now for own, now in origins.items()}
    for item in claim.evidence:
        item.origin = origins[_own_origin(item)]


def origin_among(claim: Claim, likeness: Likeness) -> str:
    """Return the origin that an uncited passage would have as evidence for a stored claim."""
    copies = (item.origin for item in claim.evidence if _are_copies(item.likeness, likeness))
    return next(copies, likeness.text_sha256[:ORIGIN_LENGTH])


def _are_copies(one: Likeness, other: Likeness) -> bool:
    """A reply may quote only part of a message, so there the smaller text is the measure."""
    if one.text_sha256 == other.text_sha256:
        return True
    shared, smaller, larger = overlap(one.sketch, other.sketch)
    whole = smaller if one.quoted or other.quoted else larger
    return shared >= max(FEWEST_SHARED_RUNS, LEAST_SHARE * whole)


def _depend(one: Evidence, other: Evidence) -> bool:
    if one.source_id == other.source_id or _are_copies(one.likeness, other.likeness):
        return True
    if not (one.likeness.quoted or other.likeness.quoted):
        return False
    shorter, longer = sorted((skeleton_of(one.quote), skeleton_of(other.quote)), key=len)
    return shorter in longer


def _distinct(items: Sequence[Evidence]) -> Sequence[Evidence]:
    """Outside quoted mail, one item stands for all from its version of its source."""
    if any(item.likeness.quoted for item in items):
        return items
    return list({(item.source_id, item.source_version): item for item in items}.values())


def _own_origin(item: Evidence) -> str:
    return item.likeness.text_sha256[:ORIGIN_LENGTH]
