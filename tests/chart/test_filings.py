import pytest

from proofchart.errors import Reason
from proofchart.v1.access_pb2 import ROLE_ATTORNEY, ROLE_PARALEGAL
from proofchart.v1.chart_pb2 import REVIEW_STATE_NONE
from proofchart.v1.claim_pb2 import EVIDENCE_STATE_REJECTED
from proofchart.v1.deliberation_pb2 import (
    FLAW_LONE_WEAK_SOURCE,
    PATH_STATUS_REJECTED,
    PATH_STATUS_VALIDATED,
    PATH_TYPE_LITERAL,
    TURN_KIND_CRITIQUE,
    TURN_KIND_DEFENSE,
)
from proofchart.v1.edit_pb2 import Edit, FileCritique, FileDefense, WithdrawFiling
from tests.chart.steps import cite, edit, judge, on_shared_server, promised, sync
from tests.support.office import CONTRACT, claim, refused

pytestmark = on_shared_server

SIGNED = "I watched Northmill sign the promise of delivery on January 10, 2025."


def critique(**fields):
    stated = {"target": PATH_TYPE_LITERAL, "severity": 0.9, "content": "It is unsigned", **fields}
    return Edit(file_critique=FileCritique(claim_id="c1", **stated))


def defense(response_to, *evidence_ids):
    step = FileDefense(
        claim_id="c1", response_to=response_to, defense="It was signed", evidence_ids=evidence_ids
    )
    return Edit(file_defense=step)


def withdraw(filing_id):
    return Edit(withdraw_filing=WithdrawFiling(filing_id=filing_id))


async def argued(office):
    return (await office.assess()).claims[0]


def turns(claim, kind):
    return [turn for turn in claim.exchange if turn.kind == kind]


async def test_an_outside_agents_critique_is_heard_in_every_recalculation(office):
    await office.reviewed_chart()
    agent = await office.colleague("opponent", ROLE_PARALEGAL, agent=True)
    assert (await edit(agent, critique())).review.state == REVIEW_STATE_NONE
    assert (await argued(office)).paths[0].status == PATH_STATUS_REJECTED
    await office.upload("contract.txt", CONTRACT + "\nSigned.")
    heard = turns(await argued(office), TURN_KIND_CRITIQUE)
    assert ("f1", "opponent") in [(turn.critique_id, turn.author) for turn in heard]


async def test_a_defense_is_as_strong_as_the_evidence_that_still_counts(office):
    await office.reviewed_chart()
    await office.upload("affidavit.txt", SIGNED)
    await edit(office, cite("affidavit.txt", quote=SIGNED), critique(), defense("f1"))
    assert (await argued(office)).paths[0].status == PATH_STATUS_REJECTED
    await edit(office, defense("f1", "e2"))
    answered = await argued(office)
    assert answered.paths[0].status == PATH_STATUS_VALIDATED
    assert turns(answered, TURN_KIND_DEFENSE)[0].strength == answered.evidence[1].merit
    await edit(office, judge("e2", EVIDENCE_STATE_REJECTED))
    assert (await argued(office)).paths[0].status == PATH_STATUS_REJECTED


async def test_a_defense_loses_its_strength_when_its_evidence_goes_stale(office):
    await office.reviewed_chart()
    await office.upload("affidavit.txt", SIGNED)
    await edit(office, cite("affidavit.txt", quote=SIGNED), critique(), defense("f1", "e2"))
    await office.upload("affidavit.txt", "I saw nothing.")
    assert (await argued(office)).paths[0].status == PATH_STATUS_REJECTED


async def test_a_built_in_critique_can_be_answered_and_the_answer_outlives_it(office):
    await office.upload("email.txt", "We promised delivery.")
    await office.upload("affidavit.txt", SIGNED)
    await office.create(
        claim("Delivery was promised", supports=[("email.txt", "promised delivery")])
    )
    [lone] = [
        each for each in (await argued(office)).exchange if each.flaw == FLAW_LONE_WEAK_SOURCE
    ]
    await edit(office, defense(lone.critique_id))
    assert [turn.text for turn in turns(await argued(office), TURN_KIND_DEFENSE)] == [
        "It was signed"
    ]
    await edit(office, cite("affidavit.txt", quote=SIGNED))
    mended = await argued(office)
    assert len(mended.filings) == 1
    assert not turns(mended, TURN_KIND_DEFENSE)


async def test_a_filing_is_withdrawn_by_its_author_or_an_attorney_with_its_answers(office):
    await office.reviewed_chart()
    agent = await office.colleague("opponent", ROLE_ATTORNEY, agent=True)
    paralegal = await office.colleague("paralegal", ROLE_PARALEGAL)
    await edit(office, critique())
    await edit(agent, defense("f1"), critique())
    with refused(Reason.PERSON_REQUIRED):
        await edit(agent, withdraw("f1"))
    with refused(Reason.PERMISSION_DENIED):
        await edit(paralegal, withdraw("f3"))
    assert [each.id for each in (await edit(office, withdraw("f1"))).claims[0].filings] == ["f3"]
    assert not (await edit(agent, withdraw("f3"))).claims[0].filings


async def test_a_case_file_keeps_filings_and_never_drops_them_silently(office):
    await office.upload("contract.txt", CONTRACT)
    await sync(office, promised())
    await edit(office, critique())
    await sync(office, promised(analysis="Ask for a stipulation"))
    assert len((await office.read()).claims[0].filings) == 1
    with refused(Reason.CONFLICT, "arguments were filed"):
        await sync(office, claim("Something else"))


@pytest.mark.parametrize(
    ("step", "field"),
    [
        (critique(severity=85), "severity"),
        (critique(severity=float("nan")), "severity"),
        (critique(severity=None), "severity"),
        (critique(target=7), "target"),
        (critique(content=" "), "content"),
        (critique(evidence_ids=["e9"]), "evidence_ids: .*e9"),
        (defense("f404"), "response_to: .*f404"),
    ],
)
async def test_a_bad_filing_is_refused_by_its_field(office, step, field):
    await office.reviewed_chart()
    with refused(Reason.INVALID_FIELD, field):
        await edit(office, step)
