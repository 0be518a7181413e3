"""Turns the segments that were ranked and judged into the passages that a reader is shown."""

from collections.abc import Iterable

from proofchart.matching.index import Place
from proofchart.matching.judging import Judgment
from proofchart.v1.matching_pb2 import Candidate
from proofchart.v1.quote_pb2 import Match
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS

MOST_CANDIDATES = 10


def candidates(judgment: Judgment, ranking: Iterable[Place]) -> list[Candidate]:
    """Support comes first, and never without its lead-in: "Yes" alone supports nothing."""
    supporting = dict.fromkeys(
        each for place in judgment.supporting for each in (place, _lead_in(place)) if each
    )
    # A lead-in that comes just before its item is quoted with it.
    openings = {
        place: lead_in
        for place in judgment.supporting
        if (lead_in := _lead_in(place))
        and lead_in == place.neighbor(-1)
        and lead_in not in judgment.supporting
    }
    places = dict.fromkeys([*supporting, *judgment.contrary, *ranking])
    shown = []
    for place in [each for each in places if each not in openings.values()][:MOST_CANDIDATES]:
        candidate = _quoted(openings.get(place, place), place)
        if place in supporting:
            candidate.stance = STANCE_SUPPORTS
        elif place in judgment.contrary:
            candidate.stance = STANCE_CONTRADICTS
        shown.append(candidate)
    return shown


def _lead_in(place: Place) -> Place | None:
    number = place.segment.lead_in
    return None if number is None else Place(place.source, number)


def _quoted(first: Place, last: Place) -> Candidate:
    document = first.source.document
    start, end = document.start + first.segment.start, document.start + last.segment.end
    return candidate_at(document.cite(start, end))


def candidate_at(match: Match) -> Candidate:
    return Candidate(
        source=match.source,
        quote=match.quote,
        start=match.start,
        end=match.end,
        page=match.page,
        pin=match.pin,
        citation=match.citation,
    )
