import asyncio

import pytest

from proofchart.errors import ProofchartError, Reason
from proofchart.v1 import chart_pb2 as pb
from proofchart.v1.access_pb2 import ROLE_EDITOR, ROLE_PARALEGAL
from proofchart.v1.article_pb2 import GetArticleTextRequest, GetMatrixRequest
from proofchart.v1.case_pb2 import Policy
from proofchart.v1.claim_pb2 import (
    CLAIM_STATUS_SUPPORTED,
    CLAIM_STATUS_UNSUPPORTED,
    EVIDENCE_STATE_APPROVED,
    EVIDENCE_STATE_PROPOSED,
    EVIDENCE_STATE_REJECTED,
)
from proofchart.v1.draft_pb2 import RISK_HIGH, RISK_LOW
from proofchart.v1.edit_pb2 import Edit, RemoveClaim, SetRisk, UpdateClaim
from proofchart.v1.source_pb2 import SourceDetails
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS
from tests.chart.articles import CHECK_PLAN, HISTORY, OPENED, STAFF, approve, says, submit
from tests.chart.steps import (
    activity,
    cite,
    edit,
    judge,
    list_charts,
    on_shared_server,
    update_case,
)
from tests.support.office import refused

pytestmark = on_shared_server


def blockers(chart):
    return [(each.kind, each.claim_id or each.section) for each in chart.article.blockers]


def risk(level, reason="It is common knowledge"):
    return Edit(set_risk=SetRisk(claim_id="c2", risk=level, reason=reason))


async def planned(server, office, **details):
    await office.upload("history_report.txt", HISTORY, details=SourceDetails(**details))
    return await submit(server, office, says(OPENED), says(STAFF, "Today"), plan=True, etag="")


async def in_review(server, office, *claims):
    """Only the first claim is supported."""
    await office.upload("history_report.txt", HISTORY)
    await submit(server, office, says(OPENED), plan=True, etag="")
    await edit(office, cite("history_report.txt", quote=OPENED), CHECK_PLAN)
    return await submit(server, office, says(OPENED), *claims)


async def test_insufficient_evidence_sends_an_article_to_plan_revision(server, office):
    assert (await planned(server, office)).article.state == pb.ARTICLE_STATE_PLANNED
    await edit(office, cite("history_report.txt", quote=OPENED), CHECK_PLAN)
    chart = await office.assess()
    assert chart.article.state == pb.ARTICLE_STATE_PLAN_REVISION_REQUIRED
    assert blockers(chart) == [(pb.BLOCKER_KIND_SECTION_LACKS_EVIDENCE, "Today")]
    with refused(Reason.PLAN_NOT_READY, "Today"):
        await submit(server, office, says(OPENED))
    revised = await submit(server, office, says(OPENED), plan=True)
    assert revised.article.state == pb.ARTICLE_STATE_READY_TO_DRAFT


async def test_proposed_evidence_passes_a_plan_and_supports_no_claim(server, office):
    await planned(server, office)
    agent = await office.colleague("writer", ROLE_EDITOR, agent=True)
    both = cite("history_report.txt", quote=OPENED), cite("history_report.txt", "c2", quote=STAFF)
    await edit(agent, *both, CHECK_PLAN)
    assert (await office.assess()).article.state == pb.ARTICLE_STATE_READY_TO_DRAFT
    chart = await submit(server, office, says(OPENED), says(STAFF), by="writer")
    assert chart.article.state == pb.ARTICLE_STATE_IN_REVIEW
    with refused(Reason.GATE_CLOSED, "c1.*c2"):
        await approve(office)
    await update_case(office, policy=Policy(evidence_per_section=3))
    replanned = await submit(server, office, says(OPENED), says(STAFF), plan=True)
    assert "2 of the 3" in replanned.article.blockers[0].reason


@pytest.mark.parametrize("details", [{"quality_score": 20}, {"summary_only": True}])
async def test_a_poor_source_or_a_mere_summary_gives_no_acceptable_evidence(
    server, office, details
):
    await planned(server, office, **details)
    confirmed = judge("e1", EVIDENCE_STATE_APPROVED, confirm_wording=True)
    await edit(office, cite("history_report.txt", quote=OPENED), confirmed, CHECK_PLAN)
    chart = await office.assess()
    assert len(chart.article.blockers) == 2
    assert chart.claims[0].status != CLAIM_STATUS_SUPPORTED


async def test_only_claims_of_high_risk_block_and_each_is_listed(server, office):
    chart = await in_review(server, office, says(STAFF), says("It is popular.", risk=RISK_LOW))
    assert blockers(chart) == [(pb.BLOCKER_KIND_UNSUPPORTED_CLAIM, "c2")]
    await edit(office, cite("history_report.txt", "c2", quote=STAFF))
    editor = await office.colleague("editor", ROLE_EDITOR)
    approved = await approve(editor)
    assert (approved.article.state, approved.review.reviewer) == (
        pb.ARTICLE_STATE_APPROVED,
        "editor",
    )
    assert [each.article.state for each in await list_charts(editor)] == [pb.ARTICLE_STATE_APPROVED]


@pytest.mark.parametrize("change", ["evidence", "source", "draft"])
async def test_any_change_withdraws_an_approval_on_the_next_read(server, office, change):
    await in_review(server, office)
    await approve(office)
    assert (await submit(server, office, says(OPENED))).article.state == pb.ARTICLE_STATE_APPROVED
    if change == "evidence":
        await edit(office, judge("e1", EVIDENCE_STATE_REJECTED))
    elif change == "source":
        await office.upload("history_report.txt", HISTORY + " It closed in 2001.")
    else:
        await submit(server, office, says(OPENED), says("Go.", risk=RISK_LOW))
    assert (await office.read()).article.state == pb.ARTICLE_STATE_IN_REVIEW


async def test_a_quotation_must_be_in_a_source_that_supports_its_claim(server, office):
    words = "The director called it a gift to the town."
    await in_review(server, office, says(words, quotes=["a gift to the city"]))
    await edit(office, cite("history_report.txt", "c2", quote=words))
    chart = await office.assess()
    assert blockers(chart) == [(pb.BLOCKER_KIND_FAILED_QUOTATION, "c2")]
    assert "town" in chart.article.blockers[0].reason
    await submit(server, office, says(OPENED), says(f"So: {words}", quotes=["a gift to the town"]))
    await edit(office, judge("e2", EVIDENCE_STATE_APPROVED))
    assert not (await office.assess()).article.blockers


async def test_a_revision_keeps_decisions_and_a_reworded_claim_loses_its_approval(server, office):
    await in_review(server, office, says(STAFF))
    against = cite("history_report.txt", "c2", STANCE_CONTRADICTS, quote=OPENED)
    await edit(office, cite("history_report.txt", "c2", quote=STAFF), against)
    await office.colleague("writer", ROLE_EDITOR, agent=True)
    new = says("Entry is free."), says("It employs 400 people."), says(OPENED, "Later")
    chart = await submit(server, office, *new, by="writer")
    free, staff, opened = chart.claims
    assert (free.id, staff.id, opened.id) == ("c3", "c2", "c1")
    assert (opened.status, opened.section) == (CLAIM_STATUS_SUPPORTED, "Later")
    assert [item.state for item in staff.evidence] == [
        EVIDENCE_STATE_PROPOSED,
        EVIDENCE_STATE_APPROVED,
    ]
    request = GetArticleTextRequest(case_id=office.case_id, chart_id="breach")
    text = (await office.client.articles.GetArticleText(request)).text
    assert [text[each.start : each.end] for each in chart.claims] == [each.text for each in new]


async def test_corrections_need_a_reason_are_logged_and_outlast_a_revision(server, office):
    claims = says(STAFF), says("Who knew?")
    await in_review(server, office, *claims)
    with refused(Reason.INVALID_FIELD, "reason"):
        await edit(office, risk(RISK_LOW, ""))
    await edit(
        office, risk(RISK_LOW), Edit(remove_claim=RemoveClaim(claim_id="c3", reason="A question"))
    )
    assert "It is common knowledge" in (await activity(office))[0].summary
    chart = await submit(server, office, says("New.", risk=RISK_LOW), says(OPENED), *claims)
    assert [(each.id, each.risk) for each in chart.claims[1:]] == [
        ("c1", RISK_HIGH),
        ("c2", RISK_LOW),
    ]
    correction = UpdateClaim(claim_id="c1", text="It opened in 1948.", reason="Clearer")
    assert (await edit(office, Edit(update_claim=correction))).claims[
        1
    ].status == CLAIM_STATUS_UNSUPPORTED


async def test_an_agent_clears_no_blocker_and_a_paralegal_approves_nothing(server, office):
    await in_review(server, office, says(STAFF))
    agent = await office.colleague("writer", ROLE_EDITOR, agent=True)
    reworded = UpdateClaim(claim_id="c2", text=OPENED, reason="Easier")
    removed = RemoveClaim(claim_id="c2", reason="Easier")
    for step in (risk(RISK_LOW), Edit(update_claim=reworded), Edit(remove_claim=removed)):
        with refused(Reason.PERSON_REQUIRED):
            await edit(agent, step)
    await edit(office, risk(RISK_LOW))
    with refused(Reason.PERSON_REQUIRED):
        await approve(agent)
    with refused(Reason.PERMISSION_DENIED):
        await approve(await office.colleague("paralegal", ROLE_PARALEGAL))
    assert (await edit(agent, risk(RISK_HIGH))).claims[1].risk == RISK_HIGH


async def test_the_matrix_is_filtered_by_section_status_and_risk(server, office):
    await in_review(server, office, says(STAFF, "Today"), says("It is liked.", "Today", RISK_LOW))

    async def ids(**filters):
        request = GetMatrixRequest(case_id=office.case_id, chart_id="breach", **filters)
        matrix = await office.client.articles.GetMatrix(request)
        assert (matrix.total_claims, len(matrix.chart.article.blockers)) == (3, 1)
        return [claim.id for claim in matrix.chart.claims]

    assert await ids(sections=["today"]) == ["c2", "c3"]
    assert await ids(statuses=[CLAIM_STATUS_UNSUPPORTED], risks=[RISK_HIGH]) == ["c2"]
    with refused(Reason.INVALID_FIELD, "Origins"):
        await ids(sections=["Orgins"])


async def test_an_approval_that_races_a_rejection_never_stands_on_an_unsupported_claim(
    server, office
):
    await in_review(server, office)

    async def attempt(call):
        try:
            return await call
        except ProofchartError as error:
            assert error.reason in (Reason.CONFLICT, Reason.GATE_CLOSED)
            return await office.read()

    approvals = 0
    for turn in range(30):
        chart = await edit(office, judge("e1", EVIDENCE_STATE_APPROVED))
        chart = await office.assess() if turn % 3 else chart
        rejecting = office.client.edit(chart, judge("e1", EVIDENCE_STATE_REJECTED))
        calls = [approve(office, chart.etag), rejecting, office.read()][:: 1 if turn % 2 else -1]
        for seen in [*await asyncio.gather(*map(attempt, calls)), await office.read()]:
            if seen.article.state == pb.ARTICLE_STATE_APPROVED:
                approvals += 1
                assert seen.claims[0].status == CLAIM_STATUS_SUPPORTED
        assert seen.article.state == pb.ARTICLE_STATE_IN_REVIEW
    assert 0 < approvals < 60
