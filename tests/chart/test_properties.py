import contextlib
import sqlite3

from hypothesis import given
from hypothesis import strategies as st

from proofchart.chart.rules.query import parse_query
from proofchart.chart.rules.status import claim_status
from proofchart.chart.storage.search import _expression
from proofchart.errors import ProofchartError, Reason
from proofchart.v1.claim_pb2 import (
    CLAIM_STATUS_CONTRADICTED,
    CLAIM_STATUS_DISPUTED,
    CLAIM_STATUS_SUPPORTED,
    EVIDENCE_STATE_APPROVED,
    EVIDENCE_STATE_PROPOSED,
    EVIDENCE_STATE_REJECTED,
    Claim,
    Evidence,
    Gap,
)
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS
from tests.support.office import refused


@st.composite
def evidence(
    draw, states=(EVIDENCE_STATE_APPROVED, EVIDENCE_STATE_PROPOSED, EVIDENCE_STATE_REJECTED)
):
    soundness = draw(st.sampled_from(["acceptable", "weak", "cautioned", "stale"]))
    return Evidence(
        stance=draw(st.sampled_from([STANCE_SUPPORTS, STANCE_CONTRADICTS])),
        state=draw(st.sampled_from(states)),
        stale=soundness == "stale",
        verified=soundness in ("acceptable", "weak"),
        acceptable=soundness == "acceptable",
    )


claims = st.builds(
    Claim,
    evidence=st.lists(evidence(), max_size=4),
    gaps=st.lists(st.just(Gap(text="A gap")), max_size=1),
    assessed=st.booleans(),
)


def with_more(claim, item):
    return Claim(evidence=[item, *claim.evidence], gaps=claim.gaps, assessed=claim.assessed)


@given(claims)
def test_supported_means_scored_acceptable_support_and_nothing_against_or_missing(claim):
    approved = [item for item in claim.evidence if item.state == EVIDENCE_STATE_APPROVED]
    proved = (
        claim.assessed
        and not claim.gaps
        and {item.stance for item in approved} == {STANCE_SUPPORTS}
        and any(item.acceptable for item in approved)
    )
    assert (claim_status(claim) == CLAIM_STATUS_SUPPORTED) == proved


@given(claims, evidence(states=(EVIDENCE_STATE_PROPOSED, EVIDENCE_STATE_REJECTED)))
def test_evidence_that_is_not_approved_changes_no_status(claim, item):
    assert claim_status(with_more(claim, item)) == claim_status(claim)


@given(claims)
def test_stale_evidence_counts_only_against(claim):
    stale = Evidence(state=EVIDENCE_STATE_APPROVED, stale=True, stance=STANCE_SUPPORTS)
    assert claim_status(with_more(claim, stale)) == claim_status(claim)
    stale.stance = STANCE_CONTRADICTS
    assert claim_status(with_more(claim, stale)) in (
        CLAIM_STATUS_CONTRADICTED,
        CLAIM_STATUS_DISPUTED,
    )


syntax = st.sampled_from([*"\"“”'*^:(){}+-_, \0", " NOT ", " OR ", "NEAR(", "the", "beam"])


@given(st.lists(syntax | st.text(max_size=4), max_size=12).map("".join))
def test_any_text_is_a_valid_search_or_a_clean_refusal(typed):
    try:
        query = parse_query(typed)
    except ProofchartError:
        with refused(Reason.INVALID_FIELD, "^text: holds no word"):
            raise
        return
    assert all(term.replace(" ", "").isalnum() for term in (*query.phrases, *query.words))
    with contextlib.closing(sqlite3.connect(":memory:")) as index:
        index.execute("CREATE VIRTUAL TABLE t USING fts5(words)")
        assert index.execute("SELECT * FROM t(?)", [_expression(query)]).fetchall() == []
