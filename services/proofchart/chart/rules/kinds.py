"""How the kinds of chart differ."""

from dataclasses import dataclass

from proofchart.errors import invalid
from proofchart.v1.chart_pb2 import (
    CHART_KIND_ARTICLE,
    CHART_KIND_ELEMENTS,
    CHART_KIND_INQUIRY,
    Chart,
    ChartDraft,
    ChartKind,
)


@dataclass(frozen=True)
class Kind:
    claims: str
    claims_limit: str
    side_limit: str
    # An inquiry's investigators are often agents, so its evidence counts unless it is rejected.
    is_inquiry: bool = False
    is_article: bool = False


KINDS = {
    CHART_KIND_ELEMENTS: Kind("elements", "max_elements", "max_references_per_side"),
    CHART_KIND_INQUIRY: Kind(
        "hypotheses", "max_hypotheses", "max_findings_per_side", is_inquiry=True
    ),
    CHART_KIND_ARTICLE: Kind(
        "claims", "max_article_claims", "max_references_per_side", is_article=True
    ),
}


def kind_of(draft: ChartDraft) -> ChartKind.ValueType:
    kind = draft.kind or CHART_KIND_ELEMENTS
    if kind not in KINDS:
        raise invalid("chart.kind", f"{kind} is not a kind of chart")
    if kind == CHART_KIND_ARTICLE:
        raise invalid("chart.kind", "an article's claims come from its text, so submit its plan")
    return kind


def require_article(chart: Chart) -> None:
    if chart.kind != CHART_KIND_ARTICLE:
        raise invalid("chart_id", f"{chart.id} is not an article")
