"""Filters an article's claims."""

from proofchart.chart.rules.naming import name_key
from proofchart.errors import invalid
from proofchart.v1.article_pb2 import GetMatrixRequest
from proofchart.v1.chart_pb2 import Chart


def narrow(chart: Chart, filters: GetMatrixRequest) -> Chart:
    """Drop the claims that fail a filter. A mistyped section is refused, lest it look clean."""
    known = {name_key(claim.section): claim.section for claim in chart.claims}
    sections = set(map(name_key, filters.sections))
    if unknown := sections - known.keys():
        listed = ", ".join(filter(None, known.values())) or "none"
        raise invalid("sections", f"no claim is in {min(unknown)!r}; the sections are: {listed}")
    for index in reversed(range(len(chart.claims))):
        claim = chart.claims[index]
        if (
            (sections and name_key(claim.section) not in sections)
            or (filters.statuses and claim.status not in filters.statuses)
            or (filters.risks and claim.risk not in filters.risks)
        ):
            del chart.claims[index]
    return chart
