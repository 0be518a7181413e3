import contextlib

from proofchart.errors import Reason
from proofchart.settings.limits import Limits
from proofchart.v1.chart_pb2 import REVIEW_STATE_CURRENT, EditChartRequest
from proofchart.v1.claim_pb2 import EVIDENCE_STATE_APPROVED, EVIDENCE_STATE_REJECTED
from proofchart.v1.edit_pb2 import Edit
from proofchart.v1.gateway_pb2 import UploadSourceRequest
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS
from tests.chart.server import running
from tests.chart.steps import cite, edit, gap, judge, on_shared_server, search
from tests.support.office import claim, refused

pytestmark = on_shared_server

QUOTE = 2_000
STRIDE = QUOTE + 2
LEDGER = "".join(f"Entry {n:02} {'béam ' * 398}x\n\n" for n in range(17))


def entry(number, claim_id="c1", stance=STANCE_SUPPORTS):
    start = number * STRIDE
    return cite("ledger.txt", claim_id, stance, source_version=1, start=start, end=start + QUOTE)


def past(setting):
    return refused(Reason.LIMIT_EXCEEDED, f"PROOFCHART_{setting}")


async def test_a_full_chart_is_reachable_by_span_edits_and_can_be_assessed_and_reviewed(office):
    await office.upload("ledger.txt", LEDGER)
    chart = await office.create()
    for number in range(1, 21):
        chart = await office.client.edit(
            chart,
            Edit(add_claim={"claim": claim(f"Element {number}", gaps=["Disputed"])}),
            *(entry(n, f"c{number}") for n in range(8)),
            *(entry(n, f"c{number}", STANCE_CONTRADICTS) for n in range(8, 16)),
        )
    with past("MAX_ELEMENTS"):
        await office.client.edit(chart, Edit(add_claim={"claim": claim("One more")}))
    for stance in (STANCE_SUPPORTS, STANCE_CONTRADICTS):
        with past("MAX_REFERENCES_PER_SIDE"):
            await office.client.edit(chart, entry(16, stance=stance))
    chart = await office.assess()
    assert [len(item.quote) for each in chart.claims for item in each.evidence] == [QUOTE] * 320
    assert all(each.assessed and each.HasField("verdict") for each in chart.claims)
    assert (await office.review()).review.state == REVIEW_STATE_CURRENT


async def test_a_new_chart_holds_twenty_elements(office):
    claims = [claim(f"Element {number}") for number in range(21)]
    with past("MAX_ELEMENTS"):
        await office.create(*claims)
    assert len((await office.create(*claims[:20])).claims) == 20


async def test_a_rejected_reference_frees_its_place_until_it_is_approved_again(office):
    await office.upload("ledger.txt", LEDGER)
    await office.create(claim("One"))
    await edit(office, *map(entry, range(8)), judge("e1", EVIDENCE_STATE_REJECTED), entry(8))
    for step in (judge("e1", EVIDENCE_STATE_APPROVED), entry(0)):
        with past("MAX_REFERENCES_PER_SIDE"):
            await edit(office, step)


async def test_a_quote_holds_two_thousand_characters_however_it_is_selected(office):
    text = "beam " * 399 + "steel a"
    await office.upload("a.txt", text)
    await office.upload("b.txt", text.replace("steel a", "girder"))
    await office.create(claim("One"))
    await edit(office, cite("a.txt", quote=text[:QUOTE]))
    for step in (
        cite("b.txt", source_version=1, start=0, end=QUOTE + 1),
        cite("b.txt", quote="beam " * 399 + "girder"),
    ):
        with past("MAX_QUOTE_CHARACTERS"):
            await edit(office, step)


async def test_an_edit_request_holds_128_kib(office):
    chart = await office.create(claim("One"))
    request = EditChartRequest(case_id=chart.case_id, chart_id=chart.id, etag=chart.etag)
    step = request.edits.add(
        update_claim={"claim_id": "c1", "analysis": "a" * 100_000}
    ).update_claim
    step.analysis += "a" * (128 * 1024 + 1 - request.ByteSize())
    with past("MAX_EDIT_BYTES"):
        await office.client.charts.EditChart(request)
    step.analysis = step.analysis[1:]
    assert (await office.client.charts.EditChart(request)).chart.revision == 2


async def test_a_claim_holds_fifty_gaps(office):
    await office.create(claim("One", gaps=[f"Gap {number}" for number in range(50)]))
    with past("MAX_GAPS"):
        await edit(office, gap())


async def test_a_search_holds_two_thousand_characters(office):
    await office.upload("a.txt", "丁 stood here.")
    text = "".join(f"{chr(0x4E00 + number)} " for number in range(1000))
    assert await search(office, text)
    with past("MAX_QUERY_CHARACTERS"):
        await search(office, text + "a")


async def test_a_file_of_more_than_250_megabytes_is_refused_before_it_is_sent(office):
    header = {"case_id": office.case_id, "name": "a.txt", "size": 250_000_001}
    with past("MAX_FILE_BYTES"):
        await office.client.gateway.UploadSource(iter([UploadSourceRequest(header=header)]))


async def test_limits_are_settings(tmp_path):
    limits = Limits(max_file_bytes=10, max_elements=21)
    async with (
        running(tmp_path / "store", limits=limits) as server,
        contextlib.AsyncExitStack() as stack,
    ):
        office = await server.new_organization(stack, tmp_path)
        assert (await office.upload("a.txt", "Ten bytes.")).source.size == 10
        with past("MAX_FILE_BYTES"):
            await office.upload("a.txt", "Ten bytes..")
        assert len((await office.create(*[claim("Element")] * 21)).claims) == 21
