"""An article's evidence matrix: section by section, each claim beside its evidence."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from proofchart.cli.enums import words
from proofchart.cli.printable import counted
from proofchart.cli.views import articles, claims, evidence
from proofchart.cli.views.terminal import (
    ALARM,
    GOOD,
    QUIET,
    Row,
    joined,
    labelled,
    quoted,
    say,
    section,
    text,
)
from proofchart.v1.article_pb2 import GetMatrixResponse
from proofchart.v1.chart_pb2 import Chart
from proofchart.v1.claim_pb2 import Claim, ClaimQuotation
from proofchart.v1.quote_pb2 import QuoteVerdict


def report(response: GetMatrixResponse, command: articles.Command) -> None:
    chart, total = response.chart, counted(response.total_claims, "claim")
    shown = len(chart.claims)
    tally = total if shown == response.total_claims else f"{shown:,} of {total} pass the filters"
    say(*heading(chart, tally), *sections(chart, full=False))
    closing(chart, command)


def heading(chart: Chart, tally: str) -> Iterator[RenderableType]:
    yield text(chart.title or chart.id, "bold underline")
    kind = "Draft" if chart.article.drafted else "Plan"
    yield labelled(
        [
            ("Article", joined([chart.id, f"revision {chart.revision}", f"etag {chart.etag}"])),
            (kind, joined([chart.article.name, tally])),
            ("State", articles.state(chart)),
        ]
    )


def sections(chart: Chart, *, full: bool) -> Iterator[RenderableType]:
    blocked = {blocker.claim_id for blocker in chart.article.blockers}
    for name, within in groupby(chart.claims, lambda claim: claim.section):
        yield from ("", section(name or "The opening"))
        for claim in within:
            yield ""
            yield labelled(_rows(claim, blocked=claim.id in blocked, full=full), width=11)


def closing(chart: Chart, command: articles.Command) -> None:
    say("", Rule(style=QUIET), text(chart.notice, QUIET), "")
    articles.standing(chart, command, read=True)


def _rows(claim: Claim, *, blocked: bool, full: bool) -> Iterator[Row]:
    standing = [
        claims.status(claim),
        articles.risk(claim),
        text(claim.risk_reason, QUIET),
        text(claim.pin, QUIET),
        text("BLOCKS APPROVAL" if blocked else "", ALARM),
    ]
    yield claim.id, Group(text(claim.text, "bold"), joined(standing))
    yield from (("Quotation", _quotation(each)) for each in claim.quotations)
    if full:
        yield from claims.record(claim, inquiry=False, full=True)
        return
    yield from map(evidence.brief_row, claim.evidence)
    if not claim.evidence:
        yield "Evidence", "None is cited."
    yield from map(claims.gap_row, claim.gaps)


def _quotation(quotation: ClaimQuotation) -> Text:
    if quotation.passes:
        outcome = text(words(QuoteVerdict, quotation.verdict), GOOD)
    else:
        why = "its source changed" if quotation.evidence_id else quotation.explanation
        outcome = joined([text("FAILS:", ALARM), why], " ")
    return joined([quoted(quotation.text, 80), outcome])
