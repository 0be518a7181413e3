import pytest

from proofchart.matching.matcher import Matcher
from proofchart.matching.models import Models
from proofchart.v1.text_pb2 import STANCE_SUPPORTS
from tests.matching.matches import deposition, is_supported, match
from tests.matching.pairs import ALTERED

pytestmark = pytest.mark.models


class CountedModels(Models):
    asked = 0

    def embed(self, texts):
        self.asked += len(texts)
        return super().embed(texts)

    def rerank(self, pairs):
        self.asked += len(pairs)
        return super().rerank(pairs)

    def entail(self, pairs):
        self.asked += len(pairs)
        return super().entail(pairs)


@pytest.fixture(scope="module")
def models():
    return CountedModels()


@pytest.fixture(scope="module")
def matcher(models):
    return Matcher(models)


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("The museum welcomed its first visitors in 1984.", "The museum opened in 1984."),
        ("Forty people work at the museum.", "The museum has 40 employees."),
        ("The town spent $1,500,000 on fixing the pier.", "The pier's repair cost $1.5 million."),
        ("Ames never put his name to the log.", "Ames did not sign the log."),
        ("The harbor museum opened to the public in 1984.", "The museum opened in 1984."),
        ("Ames said that the pier was unsafe.", "Ames called the pier unsafe."),
    ],
)
def test_a_paraphrase_is_supported(matcher, source, claim):
    assert is_supported(source, claim, matcher)


@pytest.mark.parametrize(("source", "claim"), ALTERED)
def test_an_altered_claim_is_not_supported(matcher, source, claim):
    assert not is_supported(source, claim, matcher)


def test_evidence_may_span_sentences(matcher):
    source = "The museum opened in 1984. Gulls nest nearby. The museum employs 40 people."
    matched = match(source, "The museum, which opened in 1984, employs 40 people.", matcher)
    quotes = {each.quote for each in matched.evidence if each.stance == STANCE_SUPPORTS}
    assert quotes == {"The museum opened in 1984.", "The museum employs 40 people."}


@pytest.mark.parametrize(("answer", "adopted"), [("Yes.", True), ("No.", False), ("Why?", False)])
def test_a_question_counts_only_when_the_witness_agrees(matcher, answer, adopted):
    source = deposition("The crew skipped the test, correct?", answer)
    assert is_supported(source, "The crew skipped the test.", matcher) is adopted


def test_the_models_are_not_asked_the_same_thing_twice(matcher, models):
    source, claim = "The lake froze over in 2021. Skaters came.", "Ice covered the lake in 2021."
    first = match(source, claim, matcher)
    asked = models.asked
    assert match(source, claim, matcher) == first
    assert models.asked == asked
