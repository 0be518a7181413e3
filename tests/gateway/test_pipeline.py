import pytest

from proofchart.v1.access_pb2 import ROLE_PARALEGAL
from proofchart.v1.case_pb2 import GetCaseRequest, Policy, UpdateCaseRequest
from proofchart.v1.claim_pb2 import CLAIM_STATUS_DISPUTED, CLAIM_STATUS_SUPPORTED, Selection
from proofchart.v1.edit_pb2 import AddEvidence, Edit
from proofchart.v1.scoring_pb2 import ScoringPolicy
from proofchart.v1.source_pb2 import SourceDetails
from proofchart.v1.text_pb2 import STANCE_SUPPORTS
from tests.support.office import claim

FAILED, HELD = "The valve failed on May 2.", "The valve held on May 2."


async def set_weights(office, **weights):
    case = (await office.client.cases.GetCase(GetCaseRequest(case_id=office.case_id))).case
    policy = Policy(scoring=ScoringPolicy(weights=weights))
    await office.client.cases.UpdateCase(
        UpdateCaseRequest(case_id=case.id, etag=case.etag, policy=policy)
    )


async def test_a_copy_of_a_document_corroborates_nothing(office):
    await office.upload("report.txt", FAILED)
    await office.upload("copy of report.txt", FAILED.replace(" on", "\r\non"))
    both = [("report.txt", FAILED), ("copy of report.txt", FAILED)]
    await office.create(claim("The valve failed", supports=both))
    [valve] = (await office.assess()).claims
    assert [item.factors.corroboration for item in valve.evidence] == [0, 0]


async def test_proposed_evidence_is_scored_and_corroborates_nothing(office):
    await office.upload("report.txt", FAILED)
    await office.upload("affidavit.txt", "I saw the valve fail.")
    chart = await office.create(claim("The valve failed", supports=[("report.txt", FAILED)]))
    agent = await office.colleague("robot", ROLE_PARALEGAL, agent=True)
    selection = Selection(source="affidavit.txt", quote="I saw the valve fail.")
    step = AddEvidence(claim_id="c1", stance=STANCE_SUPPORTS, selection=selection)
    await agent.client.edit(chart, Edit(add_evidence=step))
    [valve] = (await office.assess()).claims
    assert [item.factors.corroboration for item in valve.evidence] == [0, 8]
    assert not any("e2" in path.item_ids for path in valve.paths)


async def test_stale_contrary_evidence_still_lowers_scores_and_is_still_adjudicated(office):
    await office.upload("report.txt", FAILED)
    await office.upload("email.txt", HELD)
    sides = {"supports": [("report.txt", FAILED)], "contradicts": [("email.txt", HELD)]}
    await office.create(claim("The valve failed", **sides))
    [before] = (await office.assess()).claims
    await office.upload("email.txt", "Nothing to report.")
    [valve] = (await office.assess()).claims
    assert valve.verdict.confidence == pytest.approx(before.verdict.confidence)
    assert valve.paths[0].solidity_score <= before.paths[0].solidity_score
    assert valve.status == CLAIM_STATUS_DISPUTED
    assert valve.evidence[0].contradicting_sources == ["email.txt"]
    assert len(valve.verdict.hypotheses) == 2
    assert valve.verdict.hypotheses[0].disconfirming[0].finding == HELD


async def test_a_new_policy_rescores_even_a_type_that_it_no_longer_has(office):
    await set_weights(office, sensor_reading=0.9)
    await office.upload("report.txt", FAILED, details=SourceDetails(type="Sensor reading"))
    await office.create(claim("The valve failed", supports=[("report.txt", FAILED)]))
    assert (await office.assess()).claims[0].evidence[0].factors.source_type == 27
    await set_weights(office, report=0.5)
    [valve] = (await office.assess()).claims
    assert (valve.status, valve.evidence[0].factors.source_type) == (CLAIM_STATUS_SUPPORTED, 15)
