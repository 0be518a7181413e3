"""Makes a chart match its definition, keeping whatever the definition leaves unchanged."""

import copy
from collections.abc import Sequence

from proofchart.chart.rules.digests import digest
from proofchart.chart.rules.editing import DETAILS, Editor, place_of, selections
from proofchart.chart.rules.naming import checked_note, checked_words, name_key
from proofchart.errors import ProofchartError, Reason, at, invalid
from proofchart.v1.chart_pb2 import CHART_KIND_ELEMENTS, Chart, ChartDraft, ChartKind
from proofchart.v1.claim_pb2 import EVIDENCE_STATE_PROPOSED, Claim, ClaimDraft, Selection
from proofchart.v1.store_pb2 import StoredChart
from proofchart.v1.text_pb2 import Stance


def kind_of(draft: ChartDraft) -> ChartKind.ValueType:
    if draft.kind not in ChartKind.values():
        raise invalid("chart.kind", f"{draft.kind} is not a kind of chart")
    return draft.kind or CHART_KIND_ELEMENTS


async def match_definition(editor: Editor, draft: ChartDraft) -> None:
    with at("chart"):
        editor.limits.check("max_elements", len(draft.claims), "elements", "claims")
        editor.set_details(draft)
        earlier = _pair(draft.claims, [copy.deepcopy(claim) for claim in editor.chart.claims])
        del editor.chart.claims[:]
        for index, (wanted, old) in enumerate(zip(draft.claims, earlier, strict=True)):
            with at(f"claims[{index}]"):
                await _match_claim(editor, wanted, old)


def departs_from_definition(before: StoredChart, editor: Editor) -> bool:
    """Say whether an edit is the first that the chart's case file would undo."""
    return not before.edited_by and _definition_of(before.chart) != _definition_of(editor.chart)


def check_undoes_nothing(before: StoredChart, editor: Editor) -> None:
    if before.edited_by and _definition_of(before.chart) != _definition_of(editor.chart):
        raise ProofchartError(
            Reason.CONFLICT,
            f"chart {before.chart.id} was edited by {before.edited_by} outside its case file, which"
            " has changed too; overwrite it to use the file's",
        )


def says_the_same(before: StoredChart, editor: Editor) -> bool:
    """Say whether a definition only spells its entries differently, which is no new revision."""
    return _without_entry_keys(before.chart) == _without_entry_keys(editor.chart)


def _without_entry_keys(chart: Chart) -> Chart:
    chart = copy.deepcopy(chart)
    for claim in chart.claims:
        for item in claim.evidence:
            item.case_file_key = ""
    return chart


def _definition_of(chart: Chart) -> object:
    """Return the part of a chart that a definition dictates, to compare two states by.

    Judging evidence and accepting a new anchor leave it as it was.
    """
    return [getattr(chart, name) for name in DETAILS], [
        (
            (claim.text, claim.section, claim.analysis, [gap.text for gap in claim.gaps]),
            [
                (item.stance, item.source_id, item.quote.split(), item.note)
                for item in claim.evidence
            ],
        )
        for claim in chart.claims
    ]


async def _match_claim(editor: Editor, wanted: ClaimDraft, old: Claim) -> None:
    claim = editor.chart.claims.add(id=old.id or editor.next_id("c"), revision=old.revision)
    editor.set_wording(claim, wanted)
    by_entry = {item.case_file_key: item for item in old.evidence}
    by_place = {place_of(item): item for item in old.evidence}
    for field, stance, selection in selections(wanted):
        with at(field):
            key = _entry_key(stance, selection)
            if (evidence := by_entry.get(key)) is None:
                evidence = await editor.select(selection, stance)
                evidence = by_place.get(place_of(evidence), evidence)
                if evidence.state == EVIDENCE_STATE_PROPOSED:
                    editor.adopt(evidence)
            evidence.case_file_key = key
            evidence.note = checked_note("note", selection.note)
            editor.attach(claim, evidence)
    gap_ids = {gap.text: gap.id for gap in old.gaps}
    for index, text in enumerate(wanted.gaps):
        text = checked_words(f"gaps[{index}]", text)
        editor.record_gap(claim, text, gap_ids.get(text, ""))


def _entry_key(stance: Stance.ValueType, selection: Selection) -> str:
    words = " ".join(selection.quote.split())
    place = (selection.pin, selection.source_version, selection.start, selection.end)
    return digest(stance, name_key(selection.source), words, *place, selection.passage)[:24]


def _pair(drafts: Sequence[ClaimDraft], claims: list[Claim]) -> list[Claim]:
    """Give each draft the claim with its text, else one with some of its evidence, else a blank."""
    paired: dict[int, Claim] = {}
    for belongs in (_same_text, _shares_evidence):
        for index, draft in enumerate(drafts):
            if index not in paired and (found := [c for c in claims if belongs(draft, c)]):
                paired[index] = found[0]
                claims = [claim for claim in claims if claim is not found[0]]
    return [paired.get(index, Claim()) for index in range(len(drafts))]


def _same_text(draft: ClaimDraft, claim: Claim) -> bool:
    return draft.text.split() == claim.text.split()


def _shares_evidence(draft: ClaimDraft, claim: Claim) -> bool:
    keys = {item.case_file_key for item in claim.evidence}
    return any(_entry_key(stance, each) in keys for _, stance, each in selections(draft))
