import pytest

from proofchart.errors import Reason
from proofchart.v1.access_pb2 import ROLE_PARALEGAL
from proofchart.v1.claim_pb2 import (
    CLAIM_STATUS_SUPPORTED,
    CLAIM_STATUS_UNSUPPORTED,
    EVIDENCE_STATE_APPROVED,
    EVIDENCE_STATE_PROPOSED,
    EVIDENCE_STATE_REJECTED,
)
from proofchart.v1.gateway_pb2 import ImportResearchRequest, SuggestEvidenceRequest
from proofchart.v1.quote_pb2 import QUOTE_VERDICT_NOT_FOUND
from proofchart.v1.source_pb2 import (
    UPLOAD_OUTCOME_CHANGED,
    UPLOAD_OUTCOME_UNCHANGED,
    ListSourcesRequest,
)
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS
from tests.chart.steps import edit, judge, restrict
from tests.gateway.test_quotes import stored
from tests.support.office import CONTRACT, PROMISE, claim, refused

OPENED = "The harbor museum opened in 1984."
ITEM = {"url": "https://example.org/museum", "title": "A history", "type": "Report"}


async def suggest(office, *claim_ids):
    request = SuggestEvidenceRequest(case_id=office.case_id, chart_id="breach", claim_ids=claim_ids)
    return await office.client.gateway.SuggestEvidence(request)


async def research(office, *items):
    request = ImportResearchRequest(case_id=office.case_id, items=items)
    return (await office.client.gateway.ImportResearch(request)).uploads


async def test_a_suggestion_counts_only_once_a_person_approves_it(office):
    await office.upload("contract.txt", CONTRACT)
    await office.create(claim(PROMISE), claim("Penguins audit ledgers"))
    response = await suggest(office)
    promised, penguins = response.chart.claims
    assert response.proposed == ["e1"]
    assert (promised.evidence[0].quote, promised.evidence[0].state) == (
        PROMISE,
        EVIDENCE_STATE_PROPOSED,
    )
    assert promised.status == penguins.status == CLAIM_STATUS_UNSUPPORTED
    await edit(office, judge("e1", EVIDENCE_STATE_APPROVED))
    assert (await office.assess()).claims[0].status == CLAIM_STATUS_SUPPORTED


async def test_a_contrary_passage_is_only_proposed(office):
    await office.upload("report.txt", OPENED)
    await office.create(claim(OPENED.replace("1984", "1991")))
    [opened] = (await suggest(office)).chart.claims
    assert [(item.stance, item.counted) for item in opened.evidence] == [
        (STANCE_CONTRADICTS, False)
    ]
    assert opened.status == CLAIM_STATUS_UNSUPPORTED


async def test_what_was_rejected_is_not_suggested_again(office):
    await office.upload("contract.txt", CONTRACT)
    await office.create(claim(PROMISE))
    await suggest(office)
    before = await edit(office, judge("e1", EVIDENCE_STATE_REJECTED))
    again = await suggest(office, "C1")
    assert (again.proposed, again.chart.revision) == ([], before.revision)
    with refused(Reason.NOT_FOUND, "c9"):
        await suggest(office, "c9")


async def test_a_restricted_source_is_not_suggested_even_to_one_who_may_read_it(office):
    await office.upload("contract.txt", CONTRACT)
    await office.create(claim(PROMISE))
    await restrict(office, "contract.txt", "owner")
    other = await office.colleague("paralegal", ROLE_PARALEGAL)
    for asking in (office, other):
        assert not (await suggest(asking)).proposed


async def test_research_keeps_its_details_and_its_url_names_its_versions(office):
    item = {**ITEM, "quality_score": 80, "manifest_reference": "run-7", "text": OPENED}
    await research(office, item)
    await office.create(claim(OPENED))
    details = (await suggest(office)).chart.claims[0].evidence[0].source_details
    assert (details.url, details.type, details.quality_score) == (ITEM["url"], "report", 80)
    assert (await office.read()).claims[0].evidence[0].citation == "A history, line 1"
    item["manifest_reference"] = "run-8"
    assert (await research(office, item))[0].outcome == UPLOAD_OUTCOME_UNCHANGED
    assert (await research(office, {**item, "text": "Closed."}))[
        0
    ].outcome == UPLOAD_OUTCOME_CHANGED


async def test_research_without_its_text_is_kept_and_verifies_nothing(office):
    await office.upload("contract.txt", CONTRACT)
    await research(office, {**ITEM, "summary": OPENED})
    await office.create(claim(OPENED))
    [item] = (await suggest(office)).chart.claims[0].evidence
    assert (item.verified, item.acceptable) == (False, False)
    assert "text that was retrieved" in item.cautions[0]
    assert (await stored(office, {"quote": OPENED}))[0].verdict == QUOTE_VERDICT_NOT_FOUND


@pytest.mark.parametrize(
    ("bad", "field"),
    [({"title": "B", "quality_score": 850}, "quality_score"), ({}, "url"), (ITEM, "url")],
)
async def test_one_bad_item_of_research_stores_none(office, bad, field):
    with refused(Reason.INVALID_FIELD, rf"items\[1\].{field}"):
        await research(office, ITEM, bad)
    listed = await office.client.sources.ListSources(ListSourcesRequest(case_id=office.case_id))
    assert not listed.sources
