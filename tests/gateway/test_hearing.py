from dataclasses import replace

from proofchart.errors import Reason
from proofchart.v1.access_pb2 import ROLE_PARALEGAL
from proofchart.v1.case_pb2 import ACCESS_VIEW
from proofchart.v1.chart_pb2 import REVIEW_STATE_CURRENT
from proofchart.v1.deliberation_pb2 import AGENTS_LLM, TURN_KIND_PROPOSAL
from proofchart.v1.gateway_pb2 import DeliberateClaimRequest
from proofchart.wiring.folder import Folder
from proofchart.wiring.roles import serve
from tests.chart.steps import cite, edit, restrict
from tests.support.office import Office, claim, refused
from tests.support.scripted_model import NAME, failure, scripted_model

BILL = "The invoice for crane hire came to $27,000, and Quayside paid it."


async def short_of_an_amount(office):
    await office.upload("affidavit.txt", "Quayside paid for crane hire.")
    await office.upload("ledger_report.txt", f"It rained in March.\n\n{BILL}")
    support = [("affidavit.txt", "Quayside paid for crane hire.")]
    await office.create(claim("Quayside paid $27,000 for crane hire", supports=support))


async def hear(office, **fields):
    request = DeliberateClaimRequest(
        case_id=office.case_id, chart_id="breach", claim_id="c1", **fields
    )
    *turns, last = [each async for each in office.client.gateway.DeliberateClaim(request)]
    assert [each.turn for each in turns] == list(last.claim.exchange)
    return last


def proposals(claim):
    return [turn.proposal for turn in claim.exchange if turn.kind == TURN_KIND_PROPOSAL]


async def test_the_defender_proposes_an_uncited_passage_that_can_be_cited_as_it_is(office):
    await short_of_an_amount(office)
    before = await office.review()
    heard = await hear(office)
    found = proposals(heard.claim)[0]
    assert (found.source, found.quote) == ("ledger_report.txt", BILL)
    assert heard.claim.paths == before.claims[0].paths

    stored = await office.read()
    assert heard.stored
    assert stored.claims[0] == heard.claim
    assert (stored.revision, stored.review.state) == (before.revision, REVIEW_STATE_CURRENT)

    span = {"source_version": found.source_version, "start": found.start, "end": found.end}
    await edit(office, cite(found.source_id, **span))
    [paid] = (await office.assess()).claims
    assert paid.evidence[1].quote == BILL
    assert paid.paths[0].solidity_score > heard.claim.paths[0].solidity_score


async def test_a_stored_proposal_goes_when_its_source_changes(office):
    await short_of_an_amount(office)
    assert proposals((await hear(office)).claim)
    await office.upload("ledger_report.txt", "Nothing was paid.")
    [paid] = (await office.read()).claims
    assert paid.exchange
    assert not proposals(paid)


async def test_a_restricted_source_is_never_proposed_or_shown_to_others(office):
    await short_of_an_amount(office)
    other = await office.colleague("paralegal", ROLE_PARALEGAL)
    await hear(office)
    await restrict(office, "ledger_report.txt", "owner")
    assert proposals((await office.read()).claims[0])
    for seen in (await other.read(), await edit(other), await hear(other)):
        assert "ledger" not in str(seen)
        assert "invoice for" not in str(seen)


async def test_a_viewer_is_heard_but_stores_nothing_and_cannot_send_the_case_to_a_model(office):
    await short_of_an_amount(office)
    viewer = await office.colleague("viewer", ROLE_PARALEGAL, access=ACCESS_VIEW)
    heard = await hear(viewer)
    assert proposals(heard.claim)
    assert not heard.stored
    assert not proposals((await office.read()).claims[0])
    with refused(Reason.PERMISSION_DENIED, "language model"):
        await hear(viewer, agents=AGENTS_LLM)
    with refused(Reason.MODEL_NOT_CONFIGURED):
        await hear(office, agents=AGENTS_LLM)


async def test_a_models_hearing_is_stored_under_its_name_and_its_failure_is_not(stack, tmp_path):
    argument = {"path": "literal", "source_id": "R1", "quote": "paid for crane hire"}
    invented = {"path": "procedural", "source_id": "R1", "quote": "paid on time"}
    arguments = [each | {"argument": "The witness says so."} for each in (argument, invented)]
    replies = {"arguments": arguments}, {"critiques": []}, {"defenses": []}, failure()
    script = await stack.enter_async_context(scripted_model(*replies))
    settings = replace(script.settings, listen="127.0.0.1:0")
    running = await stack.enter_async_context(serve("all", settings, data=tmp_path))
    office = await Office.open(
        stack, running.address, Folder(tmp_path).door().owner_token, tmp_path
    )
    await short_of_an_amount(office)
    await office.assess()
    assert not script.requests

    await hear(office, agents=AGENTS_LLM)
    [paid] = (await office.read()).claims
    assert (paid.model, paid.exchange[0].author, len(paid.dropped)) == (NAME, NAME, 1)
    with refused(Reason.MODEL_FAILED, NAME):
        await hear(office, agents=AGENTS_LLM)
    assert (await office.read()).claims[0] == paid

    # The model was shown the ledger, so it may have repeated it.
    other = await office.colleague("paralegal", ROLE_PARALEGAL)
    await restrict(office, "ledger_report.txt", "owner")
    assert not (await other.read()).claims[0].model
