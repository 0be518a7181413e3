from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofchart.matching.matcher import Matcher
from proofchart.matching.segments import LONGEST_SEGMENT, segments_of
from proofchart.v1.claim_pb2 import CLAIM_STATUS_PARTIAL, CLAIM_STATUS_UNSUPPORTED
from proofchart.v1.matching_pb2 import SoughtClaim
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS
from tests.matching.matches import deposition, document, is_supported, match
from tests.matching.pairs import ALTERED, REPEATED

PIECES = ["Ames", "paid", "not", "$5", "1984", "in", "(a)", "2.", ":", ";", ".", "?", "\n", "\n\n"]
TEXTS = st.lists(st.sampled_from([*PIECES, ",", "é", "港", "long " * 70]), max_size=40).map(
    " ".join
)


@pytest.mark.parametrize(("source", "claim"), REPEATED)
def test_a_near_verbatim_claim_is_supported_without_models(source, claim):
    matched = match(source, claim)
    assert is_supported(source, claim)
    assert matched.evidence[0].stance == STANCE_SUPPORTS


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        *ALTERED,
        ("The former director resigned.", "The director resigned."),
        ("Revenue grew 5% in the north.", "Revenue grew 5%."),
        ("Entry costs $12 for children.", "Entry costs $12."),
        ("“The pier is unsafe,” Ames said.", "The pier is unsafe."),
        ("Ames, said Bell, lied.", "Ames said Bell lied."),
        ("It is the oldest pier in the county.", "It is the oldest pier."),
        ("The tenant shall not:\n\n(a) keep pets;\n\n(b) sublet the flat.", "Sublet the flat."),
    ],
)
def test_an_altered_claim_is_not_supported(source, claim):
    assert not is_supported(source, claim)


def test_a_differing_date_is_named_and_suggested_as_contrary():
    matched = match("The museum opened to the public in 1984.", "The museum opened in 1991.")
    assert (matched.status, matched.differs) == (CLAIM_STATUS_UNSUPPORTED, True)
    assert matched.explanation == 'It has "1991" where the evidence has "1984".'
    assert matched.evidence[0].stance == STANCE_CONTRADICTS


def test_silence_is_neither_support_nor_a_difference():
    matched = match("The ferry runs in winter.", "The museum opened in 1984.")
    assert (matched.status, matched.differs) == (CLAIM_STATUS_UNSUPPORTED, False)


def test_a_compound_claim_with_one_true_part_is_partial():
    matched = match("The museum opened in 1984.", "The museum opened in 1984 and won a prize.")
    assert matched.status == CLAIM_STATUS_PARTIAL
    assert "The museum opened in 1984" in matched.explanation


def test_counsels_question_is_shown_but_is_not_support():
    matched = match(deposition("You skipped the test.", "No."), "You skipped the test.")
    assert matched.status == CLAIM_STATUS_UNSUPPORTED
    assert matched.evidence[0].quote == "You skipped the test."


def test_a_claim_is_judged_against_the_sources_it_cites():
    documents = [document("Levels fell in 2021.", "river"), document("It froze in 2021.", "lake")]
    claim = SoughtClaim(text="Levels fell in 2021.", sources=["lake"])
    [matched] = Matcher(None).match(documents, [claim])
    assert matched.status == CLAIM_STATUS_UNSUPPORTED
    assert {candidate.source for candidate in matched.evidence} == {"lake"}


def test_copies_of_one_text_are_each_cited_by_their_own_name():
    matcher = Matcher(None)
    for name in ("first", "second"):
        matched = match(document("The pier closed.", name), "The pier closed.", matcher)
        assert matched.evidence[0].source == name


def test_a_list_item_is_found_by_the_words_of_its_lead_in():
    text = "Pets are welcome. The tenant may not: (a) smoke indoors; or (b) keep pets."
    assert match(text, "The tenant may not keep pets.").evidence[0].quote == "(b) keep pets."


def test_the_ten_best_passages_come_best_first():
    text = " ".join(f"Boat {number} left the harbor." for number in range(30))
    matched = match(f"{text} Storms were closing the harbor.", "A storm closed the harbor.")
    assert len(matched.evidence) == 10
    assert matched.evidence[0].quote == "Storms were closing the harbor."


@given(TEXTS)
def test_segments_are_short_and_never_overlap(text):
    segments = segments_of(document(text))
    assert all(0 < each.end - each.start <= LONGEST_SEGMENT for each in segments)
    assert all(before.end <= after.start for before, after in pairwise(segments))


@given(TEXTS, TEXTS)
def test_evidence_is_the_sources_own_words(text, claim):
    evidence = match(text, claim).evidence
    assert all(text[each.start : each.end] == each.quote for each in evidence)
