"""One matcher serves stored and inline sources alike."""

import pytest

from proofchart.errors import Reason
from proofchart.v1 import quote_pb2 as pb
from proofchart.v1.access_pb2 import ROLE_PARALEGAL
from proofchart.v1.extraction_pb2 import CheckInlineQuotesRequest, InlineSource
from proofchart.v1.source_pb2 import CheckQuotesRequest
from tests.chart.steps import restrict
from tests.chart.test_enclosed import zipped
from tests.support.office import CONTRACT, PROMISE, refused

RECORD = {"a/contract.txt": CONTRACT, "report.txt": "No beams came.\fThe crane stood idle."}
CASES = [
    ({"quote": PROMISE}, pb.QUOTE_VERDICT_EXACT),
    ({"quote": "Northmill shall deliver . . . by March 3"}, pb.QUOTE_VERDICT_ALTERED),
    ({"quote": PROMISE.replace("400", "500")}, pb.QUOTE_VERDICT_NEAR_MISS),
    ({"quote": "beams came"}, pb.QUOTE_VERDICT_NEEDS_REVIEW),
    ({"quote": "The crane stood idle", "source": "Contract.TXT"}, pb.QUOTE_VERDICT_WRONG_SOURCE),
    ({"quote": "The crane stood idle", "pin": "p. 1"}, pb.QUOTE_VERDICT_WRONG_PIN),
    ({"quote": "Penguins audit ledgers"}, pb.QUOTE_VERDICT_NOT_FOUND),
]


async def stored(office, *quotes, **fields):
    request = CheckQuotesRequest(case_id=office.case_id, quotes=quotes, **fields)
    return list((await office.client.sources.CheckQuotes(request)).quotes)


async def inline(office, sources, *quotes):
    requests = [CheckInlineQuotesRequest(sources=sources), CheckInlineQuotesRequest(quotes=quotes)]
    responses = office.client.extraction.CheckInlineQuotes(iter(requests))
    return [check async for response in responses for check in response.quotes]


async def test_stored_and_inline_sources_give_the_same_checks(office):
    for name, text in RECORD.items():
        await office.upload(name, text)
    quotes, verdicts = zip(*CASES, strict=True)
    checks = await stored(office, *quotes)
    assert tuple(check.verdict for check in checks) == verdicts
    sources = [InlineSource(name=name, text=text) for name, text in RECORD.items()]
    assert await inline(office, sources, *quotes) == checks


async def test_a_quote_is_checked_against_the_current_version_only(office):
    await office.upload("contract.txt", CONTRACT)
    assert (await stored(office, {"quote": PROMISE}))[0].passes
    await office.upload("contract.txt", CONTRACT.replace("March", "April"))
    assert not (await stored(office, {"quote": PROMISE}))[0].passes


async def test_a_restricted_source_neither_passes_a_quote_nor_shows_as_a_near_miss(office):
    for name, text in RECORD.items():
        await office.upload(name, text)
    other = await office.colleague("paralegal", ROLE_PARALEGAL)
    assert (await stored(other, {"quote": PROMISE}))[0].passes
    await restrict(office, "contract.txt", "owner")
    checks = await stored(other, {"quote": PROMISE}, {"quote": PROMISE.replace("400", "500")})
    assert [check.verdict for check in checks] == [pb.QUOTE_VERDICT_NOT_FOUND] * 2
    with refused(Reason.NOT_FOUND):
        await stored(other, {"quote": PROMISE}, sources=["contract.txt"])


async def test_words_absent_from_a_record_with_an_unread_file_are_only_unchecked(office):
    await office.upload("set.zip", zipped({"contract.txt": CONTRACT, "broken.pdf": "%PDF-1.7"}))
    quotes = {"quote": PROMISE}, {"quote": "Penguins audit ledgers"}
    sources = [InlineSource(name="a", text=CONTRACT), InlineSource(name="b", partly_read=True)]
    for checks in (
        await stored(office, *quotes, sources=["set.zip"]),
        await inline(office, sources, *quotes),
    ):
        assert [each.verdict for each in checks] == [
            pb.QUOTE_VERDICT_EXACT,
            pb.QUOTE_VERDICT_UNCHECKED,
        ]


@pytest.mark.parametrize(
    ("source", "quote", "field"),
    [
        ({"text": "Text."}, {"source": "b.txt"}, r"quotes\[0\].source"),
        ({"text": "Text."}, {"pin": "?!"}, r"quotes\[0\].pin"),
        (
            {"passages": [{"text": "One. "}, {"start": 9, "text": "Two."}]},
            {},
            r"passages\[1\].start",
        ),
    ],
)
async def test_bad_input_is_refused_by_its_field(office, source, quote, field):
    with refused(Reason.INVALID_FIELD, field):
        await inline(office, [InlineSource(name="a.txt", **source)], {"quote": "Text", **quote})
