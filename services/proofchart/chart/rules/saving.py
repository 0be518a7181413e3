"""Decides whether an edited chart is a new revision, and whether its author may save it."""

from dataclasses import dataclass

from proofchart.chart.rules.clock import now
from proofchart.chart.rules.editor import Editor
from proofchart.chart.rules.independence import assign_origins
from proofchart.chart.rules.permissions import Caller, require_person
from proofchart.v1.chart_pb2 import Chart
from proofchart.v1.claim_pb2 import Claim
from proofchart.v1.store_pb2 import StoredChart


@dataclass(frozen=True)
class Revision:
    stored: StoredChart
    changed: list[Claim]
    removed: list[str]


def next_revision(editor: Editor) -> Revision | None:
    """Finish the editor's work and return what to save, or None if it changed nothing."""
    before = editor.before.stored
    if before.chart.revision and editor.chart == before.chart:
        return None
    stored, chart = editor.stored, editor.chart
    if editor.caller.agent and not editor.follows_text:
        _check_no_blocker_cleared(before.chart, chart, editor.caller)
    earlier = {claim.id: claim for claim in before.chart.claims}
    changed = [claim for claim in chart.claims if claim != earlier.get(claim.id)]
    chart.revision += 1
    chart.updated_by = editor.caller.name
    chart.update_time.CopyFrom(now())
    for claim in changed:
        editor.check_size(claim)
        assign_origins(claim)
        claim.revision = chart.revision
    editor.limits.check("max_chart_bytes", chart.ByteSize(), "bytes in one chart")
    stored.claim_ids[:] = [claim.id for claim in chart.claims]
    return Revision(stored, changed, sorted(earlier.keys() - set(stored.claim_ids)))


def _check_no_blocker_cleared(before: Chart, after: Chart, agent: Caller) -> None:
    """Judge the outcome rather than the steps, so that no way of editing gets around it."""
    kept = {claim.id: claim for claim in after.claims}
    for old in before.claims:
        new = kept.get(old.id)
        if new is None:
            require_person(agent, f"remove claim {old.id}")
            continue
        ratings = {item.id: item.rating for item in new.evidence}
        if any(item.id not in ratings for item in old.evidence):
            require_person(agent, f"remove evidence from {old.id}")
        if any(item.rating != ratings[item.id] for item in old.evidence):
            require_person(agent, f"change how evidence of {old.id} is rated")
        if new.risk < old.risk:
            require_person(agent, f"lower the risk of {old.id}")
        if any(gap not in new.gaps for gap in old.gaps):
            require_person(agent, f"delete a gap from {old.id}")
        if new.text != old.text and (old.evidence or old.gaps or old.filings):
            require_person(agent, f"reword {old.id}, which has evidence, a gap or a filing")
