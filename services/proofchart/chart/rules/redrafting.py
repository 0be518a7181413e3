"""Makes an article's claims follow a new text, keeping the decisions on unchanged ones."""

import copy
from collections import defaultdict
from collections.abc import Sequence

from proofchart.chart.rules.digests import digest
from proofchart.chart.rules.editor import Editor
from proofchart.chart.rules.naming import MAX_NOTE_CHARACTERS
from proofchart.v1.claim_pb2 import (
    EVIDENCE_STATE_APPROVED,
    EVIDENCE_STATE_PROPOSED,
    Claim,
    ClaimQuotation,
)
from proofchart.v1.draft_pb2 import RISK_HIGH, Draft, DraftClaim
from proofchart.v1.store_pb2 import ClaimPlace
from proofchart.v1.text_pb2 import STANCE_SUPPORTS

# Out of 100. Less alike than this, a claim is another one rather than the same one reworded.
LEAST_LIKENESS = 60


def follow_text(editor: Editor, draft: Draft, *, plan: bool) -> None:
    editor.check_count(len(draft.claims))
    editor.follows_text = True
    chart, places = editor.chart, editor.stored.places
    earlier = {claim.id: copy.deepcopy(claim) for claim in chart.claims}
    by_hand = [claim for claim in earlier.values() if claim.id not in places]
    digests = [_digest_of(found) for found in draft.claims]
    unchanged = _unchanged(digests, editor)
    left = {id_: earlier[id_].text for id_ in earlier if id_ in places and id_ not in unchanged}

    del chart.claims[:]
    places.clear()
    for found, own_digest, claim_id in zip(draft.claims, digests, unchanged, strict=True):
        if not claim_id:
            claim = earlier.get(_take_likest(found, left)) or Claim(id=editor.next_id("c"))
            claim_id = claim.id
            _reword(claim, found)
            chart.claims.append(claim)
        # A claim that an editor removed has a place and no claim, and stays removed.
        elif claim_id in earlier:
            earlier[claim_id].section = found.section
            chart.claims.append(earlier[claim_id])
        place = ClaimPlace(start=found.start, end=found.end, pin=found.pin, digest=own_digest)
        places[claim_id].CopyFrom(place)
    chart.claims.extend(by_hand)
    editor.check_count(len(chart.claims))

    chart.title = draft.title[:MAX_NOTE_CHARACTERS] or chart.id
    chart.article.drafted, chart.article.name = not plan, draft.name
    chart.article.text_sha256 = digest(draft.text, *digests)
    editor.summary.append(f"submitted a {'plan' if plan else 'draft'}")


def withdraw_support(claim: Claim) -> None:
    """Support was approved for other words. What stands against the claim goes on standing."""
    for item in claim.evidence:
        if item.stance == STANCE_SUPPORTS and item.state == EVIDENCE_STATE_APPROVED:
            item.state = EVIDENCE_STATE_PROPOSED
            item.ClearField("judged_by")
            item.ClearField("judge_time")


def _digest_of(found: DraftClaim) -> str:
    return digest(*found.text.split(), "", *(each.text for each in found.quotations))[:24]


def _unchanged(digests: Sequence[str], editor: Editor) -> list[str]:
    """Return the id of the earlier claim that each new one repeats, or nothing."""
    ids: defaultdict[str, list[str]] = defaultdict(list)
    for claim_id, place in sorted(editor.stored.places.items(), key=lambda each: -each[1].start):
        ids[place.digest].append(claim_id)
    return [ids[each].pop() if ids[each] else "" for each in digests]


def _take_likest(found: DraftClaim, left: dict[str, str]) -> str:
    from rapidfuzz import fuzz, process  # slow to import, and needed only for a revised text

    best = process.extractOne(found.text, left, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS)
    if best is None:
        return ""
    del left[best[2]]
    return best[2]


def _reword(claim: Claim, found: DraftClaim) -> None:
    withdraw_support(claim)
    claim.text, claim.section = found.text, found.section
    if not (claim.risk_set_by and claim.risk > found.risk):
        claim.risk, claim.risk_reason = found.risk or RISK_HIGH, found.risk_reason
        claim.risk_set_by = ""
    del claim.quotations[:]
    claim.quotations.extend(ClaimQuotation(text=each.text) for each in found.quotations)
