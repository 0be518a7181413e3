import pytest

from proofchart.errors import Reason
from proofchart.v1.access_pb2 import ROLE_PARALEGAL
from proofchart.v1.adjudication_pb2 import (
    HYPOTHESIS_FLAG_UNASSESSED,
    VERDICT_PATTERN_MINORITY_CORRECT,
    VERDICT_PATTERN_WRONG_CONSENSUS,
)
from proofchart.v1.chart_pb2 import SyncChartRequest
from proofchart.v1.claim_pb2 import (
    CLAIM_STATUS_UNSUPPORTED,
    EVIDENCE_STATE_APPROVED,
    EVIDENCE_STATE_REJECTED,
    FINDING_KIND_REPRODUCTION,
    Backing,
    ClaimDraft,
    Rating,
    Selection,
)
from proofchart.v1.edit_pb2 import Edit, RateEvidence, SetBacking
from proofchart.v1.gateway_pb2 import AdjudicateInquiryRequest
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS
from tests.chart.steps import cite, edit, judge, on_shared_server, reselect
from tests.support.office import INQUIRY, claim, draft, refused

pytestmark = on_shared_server

DISK, INDEX = "The disk is full", "An index was dropped"
ALERT = "Disk usage reached 91%."
FILLED = "Filling the disk slowed nothing."
DROPPED = "Dropping the index gave the same stall."
MIGRATION = "Migration 88 removes the index."


def hypotheses(backers=("ops", "storage", "paging"), confidence=0.95):
    reproduced = {"source": "staging.log", "kind": FINDING_KIND_REPRODUCTION}
    return [
        ClaimDraft(
            text=DISK,
            supports=[
                Selection(source="alerts.log", quote=ALERT, investigator=name, confidence=0.6)
                for name in backers
            ],
            contradicts=[Selection(quote=FILLED, confidence=0.5, **reproduced)],
        ),
        ClaimDraft(
            text=INDEX,
            investigators=[Backing(investigator="database", confidence=0.3)],
            supports=[
                Selection(quote=DROPPED, confidence=confidence, **reproduced),
                Selection(source="deploy.log", quote=MIGRATION, confidence=0.8),
            ],
        ),
    ]


@pytest.fixture
def record():
    return {"alerts.log": ALERT, "staging.log": f"{FILLED}\n{DROPPED}", "deploy.log": MIGRATION}


async def inquire(office, record, *claims):
    for name, text in record.items():
        await office.upload(name, text)
    await office.create(*(claims or hypotheses()), kind=INQUIRY)
    return await office.assess()


async def sync(office, *claims):
    request = SyncChartRequest(case_id=office.case_id, chart=draft(*claims, kind=INQUIRY))
    return (await office.client.charts.SyncChart(request)).chart


def nets(chart):
    return {each.statement: round(each.net, 6) for each in chart.verdict.hypotheses}


async def test_three_investigators_with_one_fact_lose_to_one_with_a_reproduction(office, record):
    chart = await inquire(office, record)
    assert chart.verdict.root_cause == INDEX
    assert nets(chart) == {INDEX: 1.75, DISK: 0.1}
    patterns = {VERDICT_PATTERN_MINORITY_CORRECT, VERDICT_PATTERN_WRONG_CONSENSUS}
    assert patterns <= set(chart.verdict.patterns)
    assert [each.branch_ids for each in chart.verdict.hypotheses] == [["c2"], ["c1"]]
    assert not any(each.HasField("verdict") for each in chart.claims)


async def test_a_verdict_is_withheld_from_the_moment_that_a_source_changes(office, record):
    await inquire(office, record)
    await office.upload("staging.log", "The runs were lost.")
    assert not (await office.read()).HasField("verdict")
    chart = await office.assess()
    assert nets(chart) == {INDEX: 0.8, DISK: 0.1}
    assert any("left out" in gap and "e5" in gap for gap in chart.verdict.gaps)


async def test_an_agents_evidence_counts_until_rejected_and_is_not_called_approved(office, record):
    await inquire(office, record, claim(INDEX))
    assert HYPOTHESIS_FLAG_UNASSESSED in (await office.read()).verdict.hypotheses[0].flags
    agent = await office.colleague("robot", ROLE_PARALEGAL, agent=True)
    await edit(agent, cite("deploy.log", quote=MIGRATION))
    chart = await office.assess()
    assert nets(chart)[INDEX] == pytest.approx(chart.claims[0].evidence[0].merit, abs=1e-6)
    assert (chart.verdict.fact_count, chart.verdict.approved_fact_count) == (1, 0)
    assert chart.claims[0].status == CLAIM_STATUS_UNSUPPORTED
    await edit(office, judge("e1", EVIDENCE_STATE_APPROVED))
    assert (await office.assess()).verdict.approved_fact_count == 1
    await edit(office, judge("e1", EVIDENCE_STATE_REJECTED))
    assert (await office.assess()).verdict.fact_count == 0


async def test_only_a_person_can_rate_evidence_again(office, record):
    for name, text in record.items():
        await office.upload(name, text)
    await sync(office, *hypotheses())
    agent = await office.colleague("robot", ROLE_PARALEGAL, agent=True)
    doubt = Edit(rate_evidence=RateEvidence(evidence_id="e4", rating=Rating(confidence=0)))
    with refused(Reason.PERSON_REQUIRED):
        await edit(agent, doubt)
    with refused(Reason.PERSON_REQUIRED):
        await sync(agent, *hypotheses(confidence=0.1))
    await edit(office, doubt)
    assert nets(await office.assess())[DISK] == 0.6
    with refused(Reason.CONFLICT, "edited by"):
        await sync(office, *hypotheses(confidence=0.9))


async def test_a_rating_survives_reselection(office, record):
    await inquire(office, record)
    await office.upload("deploy.log", f"Deployed at noon.\n{MIGRATION}")
    await edit(office, reselect("e6", quote=MIGRATION))
    assert nets(await office.assess())[INDEX] == 1.75


async def test_more_backers_change_no_score(office, record):
    before = await inquire(office, record)
    backings = [SetBacking(claim_id="c1", backing=Backing(investigator=f"x{n}")) for n in range(9)]
    await edit(office, *(Edit(set_backing=each) for each in backings))
    after = await office.assess()
    assert (nets(after), after.verdict.confidence) == (nets(before), before.verdict.confidence)
    assert len(after.verdict.hypotheses[1].investigators) == 12


@pytest.mark.parametrize(
    ("rating", "field"),
    [
        ({"confidence": 85}, "confidence"),
        ({"confidence": float("nan")}, "confidence"),
        ({"kind": 9}, "kind"),
        ({"addressed": "It is support"}, "addressed"),
    ],
)
async def test_a_bad_rating_is_refused_by_its_field(office, record, rating, field):
    await inquire(office, record, claim(INDEX))
    with refused(Reason.INVALID_FIELD, f"selection.{field}: "):
        await edit(office, cite("deploy.log", quote=MIGRATION, **rating))


async def test_a_chart_of_elements_takes_no_rating_and_an_inquiry_no_review(office, record):
    await inquire(office, record)
    with refused(Reason.INVALID_FIELD, "is an inquiry"):
        await office.review()
    chart = await office.create(claim("The index was removed"), chart_id="elements")
    with refused(Reason.INVALID_FIELD, "confidence: belongs in a chart of kind inquiry"):
        await office.client.edit(chart, cite("deploy.log", quote=MIGRATION, confidence=1))
    request = AdjudicateInquiryRequest(case_id=office.case_id, chart_id="elements")
    with refused(Reason.INVALID_FIELD, "not an inquiry"):
        await office.client.gateway.AdjudicateInquiry(request)


async def test_an_inquiry_holds_more_than_a_chart_of_elements_up_to_its_own_limit(office):
    lines = [f"Probe {number} timed out." for number in range(12)]
    many = [claim(f"Cause {number}") for number in range(199)]
    await inquire(office, {"probe.log": "\n".join(lines)}, claim(DISK), *many)
    await edit(office, *(cite("probe.log", stance=STANCE_CONTRADICTS, quote=q) for q in lines))
    chart = await office.assess()
    assert (len(chart.verdict.hypotheses), chart.verdict.fact_count) == (200, 12)
    with refused(Reason.LIMIT_EXCEEDED, "PROOFCHART_MAX_HYPOTHESES"):
        await office.create(*many, claim("One"), claim("Two"), chart_id="more", kind=INQUIRY)
