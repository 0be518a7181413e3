import pytest

from proofchart.errors import ProofchartError, Reason
from proofchart.settings.environment import Settings
from proofchart.v1 import check_pb2 as pb
from proofchart.v1.claim_pb2 import CLAIM_STATUS_SUPPORTED
from proofchart.v1.draft_pb2 import (
    CITATION_KIND_CASE_LAW,
    CITATION_KIND_NAME,
    RISK_HIGH,
    RISK_LOW,
    Draft,
    DraftCitation,
    DraftClaim,
    Quotation,
)
from proofchart.v1.extraction_pb2 import InlineSource
from proofchart.v1.quote_pb2 import QUOTE_VERDICT_UNCHECKED
from proofchart.wiring.local import local_engines

OPENED = "The museum opened in 1984."
FROZE = "The lake froze in 2021."
SOURCES = [InlineSource(name="history.txt", text=OPENED), InlineSource(name="lake.txt", text=FROZE)]
CASE_LAW = DraftCitation(kind=CITATION_KIND_CASE_LAW, target="Elm v. Fir", text="Elm v. Fir")


def cite(target, pin=""):
    return DraftCitation(kind=CITATION_KIND_NAME, target=target, text=f"[{target}]", pin=pin)


def claim(text, *citations, risk=RISK_HIGH, quoting=None):
    quotations = [Quotation(text=quoting)] if quoting else []
    return DraftClaim(text=text, risk=risk, citations=citations, quotations=quotations)


def blockers(report):
    return [finding.code for finding in report.findings if finding.blocks]


@pytest.fixture
async def check(stack):
    client = await stack.enter_async_context(local_engines(["matching"], Settings(models=False)))

    async def run(*claims, strict=False, sources=SOURCES, partly_read=False):
        draft = Draft(claims=claims, partly_read=partly_read)
        return await client.check(sources, draft, strict=strict)

    return run


async def test_a_faithful_draft_passes_and_says_how_it_was_judged(check):
    report = await check(claim(OPENED, cite("history"), quoting="opened in 1984"))
    assert report.passes
    assert not report.findings
    assert (report.summary.passing_quotes, report.summary.resolved_citations) == (1, 1)
    assert "Models were off" in report.summary.judged_by
    assert not report.models


async def test_a_claim_is_judged_against_the_source_that_it_cites(check):
    report = await check(claim(OPENED, cite("lake")))
    assert not report.passes
    assert report.claims[0].sources == ["lake.txt"]
    assert report.claims[0].status != CLAIM_STATUS_SUPPORTED


async def test_a_finding_has_its_place_evidence_and_repair(check):
    changed = DraftClaim(
        text="The museum opened in 1991.", section="Origins", start=9, end=35, pin="line 3"
    )
    [finding] = (await check(changed)).findings
    assert (finding.code, finding.blocks) == (pb.FINDING_CODE_CLAIM_DIFFERS, True)
    assert (finding.section, finding.start, finding.end, finding.pin) == (
        "Origins",
        9,
        35,
        "line 3",
    )
    assert "1984" in finding.evidence[0].quote
    assert finding.hint


async def test_a_low_risk_claim_blocks_only_a_strict_check(check):
    claims = claim(OPENED), claim("The garden is quiet.", risk=RISK_LOW)
    lenient = await check(*claims)
    assert lenient.passes
    assert len(lenient.findings) == 1
    assert not (await check(*claims, strict=True)).passes


async def test_a_bad_citation_blocks_whatever_the_risk(check):
    report = await check(
        claim(OPENED, cite("yearbook"), risk=RISK_LOW), claim(FROZE, cite("lake", "p. 9"))
    )
    assert blockers(report) == [
        pb.FINDING_CODE_CITATION_UNRESOLVED,
        pb.FINDING_CODE_CITATION_NO_SUCH_PIN,
    ]
    assert report.claims[0].status != CLAIM_STATUS_SUPPORTED


async def test_case_law_that_was_not_supplied_is_listed(check):
    report = await check(claim(OPENED), claim("Notice is needed.", CASE_LAW, risk=RISK_LOW))
    assert report.passes
    assert report.summary.not_checked == ["Elm v. Fir: the opinion was not supplied."]


async def test_a_quotation_from_it_is_unchecked_though_the_record_has_the_words(check):
    report = await check(claim(OPENED), claim(FROZE, CASE_LAW, quoting="The lake froze"))
    assert report.quotes[0].verdict == QUOTE_VERDICT_UNCHECKED
    assert pb.FINDING_CODE_QUOTE_UNCHECKED in blockers(report)


async def test_a_quotation_may_be_in_any_source_that_its_claim_cites(check):
    report = await check(claim(FROZE, cite("history"), cite("lake"), quoting="The lake froze"))
    assert report.passes


async def test_nothing_checked_is_no_pass(check):
    unread = [InlineSource(name="scan.pdf", partly_read=True)]
    for report in (
        await check(),
        await check(claim("Notice is needed.", CASE_LAW, risk=RISK_LOW)),
        await check(claim("The garden is quiet.", risk=RISK_LOW), sources=unread),
    ):
        assert not report.passes
        assert blockers(report) == [pb.FINDING_CODE_NOTHING_CHECKED]


async def test_a_partly_read_draft_is_no_pass(check):
    report = await check(claim(OPENED), partly_read=True)
    assert (report.passes, blockers(report)) == (False, [pb.FINDING_CODE_DRAFT_PARTLY_READ])


async def test_one_early_fault_fails_a_long_draft(check):
    report = await check(claim("The lake froze in 1999."), *[claim(OPENED)] * 120)
    assert not report.passes
    assert (len(report.claims), report.summary.supported_claims) == (121, 120)


async def test_a_draft_past_the_limit_is_refused(check):
    with pytest.raises(ProofchartError) as refused:
        await check(*[claim(OPENED)] * 2_001)
    assert refused.value.reason is Reason.LIMIT_EXCEEDED
