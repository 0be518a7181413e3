"""The conditions that close restricted sources, and the charts that cite them, to a `reader`."""

from typing import Any

from sqlalchemy import ColumnElement, and_, bindparam, exists

from proofchart.chart.storage.schema import charts, citations, source_readers, sources


def hidden(source: Any) -> ColumnElement[bool]:
    """Hold for a row of `sources`, or of an alias of it, that is restricted to other people."""
    named = exists().where(
        source_readers.c.source_id == source.c.id, source_readers.c.member_id == bindparam("reader")
    )
    return and_(source.c.restricted, ~named.correlate(source))


_cited = sources.alias("cited")

SOURCE_IS_OPEN = ~hidden(sources)
CHART_IS_OPEN = and_(
    charts.c.kind.in_(bindparam("kinds", expanding=True)),
    ~exists()
    .where(
        citations.c.chart_key == charts.c["key"],
        citations.c.source_id == _cited.c.id,
        hidden(_cited),
    )
    .correlate(charts),
)
