"""Full-text search over the current version of each source, on SQLite's FTS5."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import and_, bindparam, select, text, true, union_all

from proofchart.chart.rules.permissions import Caller
from proofchart.chart.rules.query import Query
from proofchart.chart.storage.contents import passage_of
from proofchart.chart.storage.database import Transaction
from proofchart.chart.storage.schema import sources
from proofchart.chart.storage.visibility import SOURCE_IS_OPEN
from proofchart.text.document import Document
from proofchart.v1.quote_pb2 import Match
from proofchart.v1.text_pb2 import Passage

# The case and the source are indexed words of the `scope` column, so that a search neither ranks
# other cases' passages nor spends its limit on ones that the reader may not see.
ENTRIES = "id, coalesce(search_text, text), :scope FROM passages WHERE content_id = :content_id"
INDEX = text(f"INSERT INTO passage_index (rowid, words, scope) SELECT {ENTRIES}")
UNINDEX = text(
    f"INSERT INTO passage_index (passage_index, rowid, words, scope) SELECT 'delete', {ENTRIES}"
)
SEARCH = text(
    """
    SELECT s.id, s.name, s.version, p.number, p.start, p.text, p.marks
    FROM (
        SELECT rowid, bm25(passage_index, 1.0, 0.0) AS score FROM passage_index
        WHERE passage_index MATCH :match ORDER BY score, rowid LIMIT :limit
    ) AS found
    JOIN passages AS p ON p.id = found.rowid
    JOIN contents AS c ON c.id = p.content_id
    JOIN sources AS s ON s.id = c.source_id
    ORDER BY found.score, p.id
    """
)
_NOTED = select(sources.c.id, sources.c.name, sources.c.partly_read, SOURCE_IS_OPEN.label("open"))
_IN_CASE = sources.c.case_id == bindparam("in_case")
RESTRICTED_OR_PARTLY_READ = union_all(
    _NOTED.where(_IN_CASE, sources.c.restricted == true()),
    _NOTED.where(_IN_CASE, and_(~sources.c.restricted, sources.c.partly_read == true())),
)


@dataclass(frozen=True)
class Hit:
    source_id: str
    source: str
    version: int
    passage: Passage

    def cited(self) -> Match:
        start, words = self.passage.start, self.passage.text.rstrip()
        return Document(self.source, [self.passage]).cite(start, start + len(words))


async def index(tx: Transaction, case_id: str, source_id: str, content_id: int) -> None:
    await tx.run(INDEX, scope=_scope([case_id, source_id], " "), content_id=content_id)


async def unindex(tx: Transaction, case_id: str, source_id: str, content_id: int) -> None:
    await tx.run(UNINDEX, scope=_scope([case_id, source_id], " "), content_id=content_id)


async def search(
    tx: Transaction, caller: Caller, case_id: str, query: Query, limit: int
) -> tuple[list[Hit], list[str]]:
    """Return the best passages, and the names of the sources that were only partly read."""
    noted = await tx.run(RESTRICTED_OR_PARTLY_READ, in_case=case_id, reader=caller.id)
    match = f"scope: {_scope([case_id], '')} AND words: ({_expression(query)})"
    if closed := [row["id"] for row in noted if not row["open"]]:
        match = f"({match}) NOT scope: ({_scope(closed, ' OR ')})"
    rows = await tx.run(SEARCH, match=match, limit=limit)
    return (
        [Hit(row["id"], row["name"], row["version"], passage_of(row)) for row in rows],
        sorted(row["name"] for row in noted if row["open"] and row["partly_read"]),
    )


def _expression(query: Query) -> str:
    """Require every phrase. Words beside one only rank, so the phrase is among the options."""
    options = " OR ".join(f'"{term}"' for term in (*query.phrases[:1], *query.words))
    return " AND ".join([*(f'"{phrase}"' for phrase in query.phrases), f"({options})"])


def _scope(ids: Iterable[str], separator: str) -> str:
    return separator.join(each.replace("_", "") for each in ids)
