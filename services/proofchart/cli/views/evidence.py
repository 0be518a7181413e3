"""A piece of evidence: its words, citation, score and anything that is wrong with it."""

from rich.console import Group
from rich.text import Text

from proofchart.cli.enums import words
from proofchart.cli.lookups import is_inquiry
from proofchart.cli.views.terminal import (
    ALARM,
    CAUTION,
    GOOD,
    QUIET,
    Row,
    joined,
    quoted,
    say,
    say_table,
    text,
)
from proofchart.cli.views.verdicts import how_found
from proofchart.v1.chart_pb2 import Chart
from proofchart.v1.claim_pb2 import (
    EVIDENCE_STATE_PROPOSED,
    EVIDENCE_STATE_REJECTED,
    Evidence,
    EvidenceState,
    FindingKind,
)
from proofchart.v1.scoring_pb2 import (
    STRENGTH_LEVEL_MODERATE,
    STRENGTH_LEVEL_STRONG,
    StrengthLevel,
)
from proofchart.v1.text_pb2 import STANCE_SUPPORTS

LEVEL_STYLES = {STRENGTH_LEVEL_STRONG: GOOD, STRENGTH_LEVEL_MODERATE: "cyan"}


def row(item: Evidence, *, inquiry: bool, full: bool = False) -> Row:
    flags = _flags(item, inquiry=inquiry)
    lines = [quoted(item.quote), joined([_citation(item), _weight(item, inquiry=inquiry), *flags])]
    if inquiry:
        lines += filter(None, _rating(item))
    if item.strength_level and (full or not inquiry):
        lines.append(text(_factors(item), QUIET))
    lines += _warnings(item)
    if item.note:
        lines.append(text(f"Note: {item.note}"))
    if full:
        lines += [text(line, QUIET) for line in _provenance(item)]
    return _label(item), Group(*lines)


def brief_row(item: Evidence) -> Row:
    """Leave out the working of the score, and give the source's stated quality."""
    details = item.source_details
    quality = f"quality {details.quality_score:g}" if details.HasField("quality_score") else ""
    score = joined(["score", _score(item)], " ") if item.strength_level else ""
    standing = _flags(item, inquiry=False) or [_state(item)]
    lines = [quoted(item.quote), joined([_citation(item), quality, score, *standing])]
    return _label(item), Group(*lines, *_warnings(item))


def listing(chart: Chart) -> None:
    inquiry = is_inquiry(chart)
    rows = [
        (
            item.id,
            claim.id,
            _side(item),
            joined(
                [
                    _weight(item, inquiry=inquiry) or "pending",
                    *(_flags(item, inquiry=inquiry) or [_state(item)]),
                ],
                "\n",
            ),
            joined([quoted(item.quote, 160), text(_citation(item), QUIET)], "\n"),
        )
        for claim in chart.claims
        for item in claim.evidence
    ]
    headings = ["Id", "Claim", "Side", "Standing", "Quote"]
    say_table(headings, rows, empty=f"{chart.id} has no evidence yet.")
    say("", text(chart.notice, QUIET))


def _label(item: Evidence) -> Text:
    return joined([_side(item), text(item.id, QUIET)], " ")


def _side(item: Evidence) -> Text:
    if item.stance == STANCE_SUPPORTS:
        return text("For", "bold")
    return text("Against?" if item.state == EVIDENCE_STATE_PROPOSED else "Against", "bold magenta")


def _warnings(item: Evidence) -> list[Text]:
    confirmed = " (wording confirmed)" if item.wording_confirmed else ""
    return [text(f"Caution{confirmed}: {caution}", CAUTION) for caution in item.cautions]


def _state(item: Evidence) -> Text:
    return text(words(EvidenceState, item.state))


def _citation(item: Evidence) -> str:
    citation = item.citation or item.source
    return f"{citation} ({item.speaker})" if item.speaker else citation


def _weight(item: Evidence, *, inquiry: bool) -> Text:
    if not inquiry:
        return _score(item)
    if item.rating.HasField("confidence"):
        return text(f"confidence {item.rating.confidence:.2f}")
    return text(f"merit {item.merit:.2f}" if item.strength_level else "")


def _rating(item: Evidence) -> list[Text]:
    rating = item.rating
    kind = words(FindingKind, rating.kind) if rating.kind else ""
    details = [
        how_found(kind, supports=item.stance == STANCE_SUPPORTS),
        rating.timestamp,
        rating.fact and f"fact {rating.fact}",
        rating.investigator and f"found by {rating.investigator}",
    ]
    return [
        text(joined(details), QUIET),
        text(rating.addressed and f"Addressed: {rating.addressed}"),
    ]


def _score(item: Evidence) -> Text:
    if not item.strength_level:
        return Text()
    level = words(StrengthLevel, item.strength_level)
    return text(f"{item.strength_score:g} {level}", LEVEL_STYLES.get(item.strength_level, CAUTION))


def _factors(item: Evidence) -> str:
    factors = item.factors
    terms = [
        (factors.verification, "verified" if item.verified else "unverified"),
        (factors.specificity, "specificity"),
        (factors.corroboration, "corroborated"),
        (factors.contradictions, "contradicted"),
    ]
    rest = (
        f"{'+' if points > 0 else '−'} {name} {abs(points):g}" for points, name in terms if points
    )
    return " ".join([f"{item.source_type.replace('_', ' ')} {factors.source_type:g}", *rest])


def _flags(item: Evidence, *, inquiry: bool) -> list[Text]:
    rejected = item.state == EVIDENCE_STATE_REJECTED
    too_weak = bool(item.strength_level) and item.verified and not (item.acceptable or rejected)
    flags = [
        (item.stale, "STALE", ALARM),
        (not item.verified and not item.stale, "UNVERIFIED", ALARM),
        (rejected, "REJECTED", CAUTION),
        (item.state == EVIDENCE_STATE_PROPOSED, "PROPOSED", CAUTION),
        (too_weak and not inquiry, "under the minimum", CAUTION),
        (item.question, "counsel's question", CAUTION),
        (item.ocr, "read by OCR", CAUTION),
    ]
    return [text(label, style) for holds, label, style in flags if holds]


def _provenance(item: Evidence) -> list[str]:
    judged = f"{_state(item)} by {item.judged_by or item.added_by}"
    lines = [
        f"{item.source}, version {item.source_version}, span {item.start}-{item.end}; {judged}"
    ]
    if item.corroborating_sources:
        lines.append(f"Corroborated by {', '.join(item.corroborating_sources)}")
    if item.contradicting_sources:
        lines.append(f"Contradicted by {', '.join(item.contradicting_sources)}")
    return lines
