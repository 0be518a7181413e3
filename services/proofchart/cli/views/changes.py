"""What one save did to a chart."""

from collections.abc import Iterator

from proofchart.cli.lookups import is_article, is_inquiry
from proofchart.cli.views import articles, evidence, filings, inquiries
from proofchart.cli.views.claims import gap_row, status
from proofchart.cli.views.terminal import CAUTION, Row, joined, labelled, paragraphs, say, text
from proofchart.v1.chart_pb2 import REVIEW_STATE_CURRENT, Chart
from proofchart.v1.claim_pb2 import Claim, Evidence


def saved(before: Chart, after: Chart) -> None:
    if after.revision == before.revision:
        say(f"Nothing changed: {after.id} is still at revision {after.revision}.")
        return
    say(f"Saved {after.id} at revision {after.revision}.")
    if rows := [(label, body) for label, body in _differences(before, after) if body]:
        say(labelled(rows))
    if before.review.state == REVIEW_STATE_CURRENT:
        undone = "withdrew the approval" if is_article(before) else "cleared the review"
        say(text(f"This {undone} by {before.review.reviewer}.", CAUTION))


def _differences(before: Chart, after: Chart) -> Iterator[Row]:
    earlier = {claim.id: claim for claim in before.claims}
    inquiry = is_inquiry(after)
    for claim in after.claims:
        old = earlier.get(claim.id, Claim())
        if claim.revision != old.revision:
            yield (
                f"Claim {claim.id}",
                joined(
                    [
                        claim.text,
                        "" if inquiry else status(claim),
                        articles.risk(claim),
                        claim.section,
                    ]
                ),
            )
            yield from _within(old, claim, inquiry=inquiry)
    order = [claim.id for claim in after.claims]
    yield "Removed", ", ".join(name for name in earlier if name not in order)
    if order != list(earlier) and set(order) == set(earlier):
        yield "Order", ", ".join(order)


def _within(old: Claim, new: Claim, *, inquiry: bool) -> Iterator[Row]:
    known = set(map(_as_saved, old.evidence))
    yield from (
        evidence.row(item, inquiry=inquiry) for item in new.evidence if _as_saved(item) not in known
    )
    yield from (gap_row(gap) for gap in new.gaps if gap not in old.gaps)
    yield from (filings.row(each, new) for each in new.filings if each not in old.filings)
    stands = (stand for stand in new.investigators if stand not in old.investigators)
    yield "Held by", ", ".join(map(inquiries.backing, stands))
    if new.analysis != old.analysis:
        yield "Analysis", paragraphs(new.analysis, "cyan")
    kept = _ids(new)
    yield "Removed", ", ".join(name for name in _ids(old) if name not in kept)


def _as_saved(item: Evidence) -> tuple[object, ...]:
    rating = item.rating.SerializeToString()
    return item.id, item.fingerprint, item.state, item.wording_confirmed, item.note, rating


def _ids(claim: Claim) -> list[str]:
    return (
        [item.id for item in claim.evidence]
        + [gap.id for gap in claim.gaps]
        + [filing.id for filing in claim.filings]
    )
