"""Makes a chart match its definition, keeping whatever the definition leaves unchanged."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Sequence

from proofchart.chart.rules.digests import digest
from proofchart.chart.rules.editor import DETAILS, Editor, place_of, selections
from proofchart.chart.rules.kinds import kind_of
from proofchart.chart.rules.naming import checked_words, name_key
from proofchart.errors import ProofchartError, Reason, at, invalid
from proofchart.v1.chart_pb2 import Chart, ChartDraft
from proofchart.v1.claim_pb2 import EVIDENCE_STATE_PROPOSED, Claim, ClaimDraft, Selection
from proofchart.v1.text_pb2 import Stance


async def match_definition(editor: Editor, draft: ChartDraft) -> None:
    with at("chart"):
        if kind_of(draft) != editor.chart.kind:
            raise invalid("kind", "cannot change; give the new chart another id")
        editor.check_count(len(draft.claims), "claims")
        editor.set_details(draft)
        earlier = _pair(draft.claims, [copy.deepcopy(claim) for claim in editor.chart.claims])
        del editor.chart.claims[:]
        for index, (wanted, old) in enumerate(zip(draft.claims, earlier, strict=True)):
            with at(f"claims[{index}]"):
                await _match_claim(editor, wanted, old)


def departs_from_definition(editor: Editor) -> bool:
    """Say whether an edit is the first that the chart's case file would undo."""
    return not editor.before.stored.edited_by and _changes_definition(editor)


def check_undoes_nothing(editor: Editor) -> None:
    before, kept = editor.before.stored, {claim.id for claim in editor.chart.claims}
    if before.edited_by and _changes_definition(editor):
        raise ProofchartError(
            Reason.CONFLICT,
            f"chart {before.chart.id} was edited by {before.edited_by} outside its case file, which"
            " has changed too; overwrite it to use the file's",
        )
    if lost := [each.id for each in before.chart.claims if each.filings and each.id not in kept]:
        raise ProofchartError(
            Reason.CONFLICT,
            f"the case file no longer has {', '.join(lost)} of chart {before.chart.id}, on which"
            " arguments were filed; overwrite it to drop them",
        )


def says_the_same(editor: Editor) -> bool:
    """Say whether a definition only spells its entries differently, which is no new revision."""
    return _without_entry_keys(editor.before.chart) == _without_entry_keys(editor.chart)


def _changes_definition(editor: Editor) -> bool:
    return _definition_of(editor.before.chart) != _definition_of(editor.chart)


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
            list(claim.investigators),
            [
                (item.stance, item.source_id, item.quote.split(), item.note, item.rating)
                for item in claim.evidence
            ],
        )
        for claim in chart.claims
    ]


async def _match_claim(editor: Editor, wanted: ClaimDraft, old: Claim) -> None:
    claim = editor.chart.claims.add(id=old.id or editor.next_id("c"), revision=old.revision)
    editor.set_wording(claim, wanted)
    editor.back_all(claim, wanted)
    claim.filings.extend(old.filings)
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
            editor.annotate(evidence, selection)
            editor.attach(claim, evidence)
    gap_ids = {gap.text: gap.id for gap in old.gaps}
    for index, text in enumerate(wanted.gaps):
        text = checked_words(f"gaps[{index}]", text)
        editor.record_gap(claim, text, gap_ids.get(text, ""))


def _entry_key(stance: Stance.ValueType, selection: Selection) -> str:
    words = " ".join(selection.quote.split())
    place = (selection.pin, selection.source_version, selection.start, selection.end)
    names = name_key(selection.source), name_key(selection.investigator)
    return digest(stance, *names, words, *place, selection.passage)[:24]


def _pair(drafts: Sequence[ClaimDraft], claims: Sequence[Claim]) -> list[Claim]:
    """Give each draft the claim with its text, else one with some of its evidence, else a blank."""
    by_text: defaultdict[str, list[Claim]] = defaultdict(list)
    by_entry: defaultdict[str, list[Claim]] = defaultdict(list)
    for claim in claims:
        by_text[" ".join(claim.text.split())].append(claim)
        for item in claim.evidence:
            by_entry[item.case_file_key].append(claim)
    free = {claim.id for claim in claims}

    def take(candidates: Iterable[Claim]) -> Claim | None:
        claim = next((each for each in candidates if each.id in free), None)
        free.discard(claim.id if claim else "")
        return claim

    def sharing_evidence(draft: ClaimDraft) -> Iterable[Claim]:
        for _, stance, selection in selections(draft):
            yield from by_entry[_entry_key(stance, selection)]

    same_text = [take(by_text[" ".join(draft.text.split())]) for draft in drafts]
    return [
        claim or take(sharing_evidence(draft)) or Claim()
        for draft, claim in zip(drafts, same_text, strict=True)
    ]
