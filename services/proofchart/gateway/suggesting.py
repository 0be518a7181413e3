"""Asks the matching service about a chart's claims, and proposes what it finds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from proofchart.errors import ProofchartError, Reason
from proofchart.gateway.backends import Backends
from proofchart.rpc.interceptor import Context
from proofchart.rpc.spool import Spool
from proofchart.settings.limits import Limits
from proofchart.v1.chart_pb2 import CHART_KIND_ARTICLE, Chart, EditChartRequest, GetChartRequest
from proofchart.v1.claim_pb2 import EVIDENCE_STATE_REJECTED, Claim, Selection
from proofchart.v1.edit_pb2 import AddEvidence, CheckPlan, Edit
from proofchart.v1.gateway_pb2 import SuggestEvidenceRequest, SuggestEvidenceResponse
from proofchart.v1.matching_pb2 import Candidate, FindEvidenceRequest, SoughtClaim
from proofchart.v1.store_pb2 import ReadRecordRequest
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS

MOST_A_SIDE = {STANCE_SUPPORTS: 3, STANCE_CONTRADICTS: 2}
NOTES = {
    STANCE_SUPPORTS: "Suggested as support.",
    STANCE_CONTRADICTS: "Suggested as possibly contrary. Such suggestions are often wrong.",
}
STEPS_AN_EDIT = 500


@dataclass(frozen=True)
class Findings:
    by_claim_text: Mapping[str, Sequence[Candidate]]
    # The id and the version of each source that was searched, by its name.
    sources: Mapping[str, tuple[str, int]]
    models: Sequence[str]


async def suggest(
    backends: Backends, request: SuggestEvidenceRequest, context: Context
) -> SuggestEvidenceResponse:
    """Return the response, less its chart."""
    read = GetChartRequest(case_id=request.case_id, chart_id=request.chart_id)
    chart = (await backends.charts.GetChart(read, **backends.as_caller(context))).chart
    findings = await _find(backends, chart, _chosen(chart, request.claim_ids), context)

    # Finding takes a while, so go by the chart as it is now.
    chart = (await backends.charts.GetChart(read, **backends.as_caller(context))).chart
    known = {item.id for claim in chart.claims for item in claim.evidence}
    steps = [
        step
        for claim in _chosen(chart, request.claim_ids)
        for step in _proposals(claim, findings, backends.limits)
    ]
    if chart.kind == CHART_KIND_ARTICLE and not chart.article.drafted:
        steps.append(Edit(check_plan=CheckPlan()))
    for first in range(0, len(steps), STEPS_AN_EDIT):
        edit = EditChartRequest(
            case_id=chart.case_id,
            chart_id=chart.id,
            etag=chart.etag,
            edits=steps[first : first + STEPS_AN_EDIT],
        )
        chart = (await backends.charts.EditChart(edit, **backends.as_caller(context))).chart
    added = [item.id for claim in chart.claims for item in claim.evidence if item.id not in known]
    return SuggestEvidenceResponse(proposed=added, models=findings.models)


def _chosen(chart: Chart, claim_ids: Sequence[str]) -> list[Claim]:
    wanted = {each.strip().lower() for each in claim_ids}
    if unknown := wanted - {claim.id for claim in chart.claims}:
        message = f"chart {chart.id} has no claim {min(unknown)!r}"
        raise ProofchartError(Reason.NOT_FOUND, message, "claim_ids")
    return [claim for claim in chart.claims if not wanted or claim.id in wanted]


async def _find(
    backends: Backends, chart: Chart, claims: Sequence[Claim], context: Context
) -> Findings:
    sources, found, models = {}, dict[str, Sequence[Candidate]](), list[str]()
    texts = list(dict.fromkeys(claim.text for claim in claims))
    with Spool(FindEvidenceRequest) as requests:
        record = ReadRecordRequest(case_id=chart.case_id, chart_id=chart.id)
        async for part in backends.store.ReadRecord(record, **backends.as_caller(context)):
            sources[part.source.name] = part.source_id, part.source_version
            requests.append(FindEvidenceRequest(sources=[part.source]))
        if sources and texts:
            requests.append(FindEvidenceRequest(claims=[SoughtClaim(text=each) for each in texts]))
            timeout = backends.timeout("matching", context)
            async for answer in backends.matching.FindEvidence(iter(requests), timeout=timeout):
                found |= {
                    texts[len(found) + n]: each.evidence for n, each in enumerate(answer.claims)
                }
                models = list(answer.models)
    return Findings(found, sources, models)


def _proposals(claim: Claim, findings: Findings, limits: Limits) -> Iterator[Edit]:
    """Leave out what the claim already cites, even as rejected: that was decided."""
    candidates = findings.by_claim_text.get(claim.text, ())
    for stance, most in MOST_A_SIDE.items():
        held = sum(
            e.stance == stance and e.state != EVIDENCE_STATE_REJECTED for e in claim.evidence
        )
        fresh = (
            each
            for each in candidates
            if each.stance == stance
            and len(each.quote) <= limits.max_quote_characters
            and not _cites(claim, each, findings.sources[each.source])
        )
        for each in islice(fresh, max(0, min(most, limits.max_references_per_side - held))):
            source_id, version = findings.sources[each.source]
            selection = Selection(
                source=source_id,
                source_version=version,
                start=each.start,
                end=each.end,
                note=NOTES[stance],
            )
            step = AddEvidence(claim_id=claim.id, stance=stance, selection=selection, propose=True)
            yield Edit(add_evidence=step)


def _cites(claim: Claim, candidate: Candidate, source: tuple[str, int]) -> bool:
    return any(
        (item.source_id, item.source_version) == source
        and item.start < candidate.end
        and candidate.start < item.end
        for item in claim.evidence
    )
