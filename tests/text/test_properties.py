import re
import textwrap

from hypothesis import assume, given
from hypothesis import strategies as st

from proofchart.errors import ProofchartError
from proofchart.text.anchors import reanchor
from proofchart.text.excerpts import check_span
from proofchart.text.quotes import Record
from proofchart.text.skeleton import Skeleton, skeleton_of
from tests.text.documents import check, document

PLAIN_WORDS = re.findall(
    r"\S+",
    "the supplier shall may refund valve staff certified effluent Acme's $15,000 1.5 -5 30 10³"
    ' third-party re-sign resign "Goods" (net) days, café Maße деньги σφραγίδα 4(b) 5%',
)
WORDS = [*PLAIN_WORDS, "not", "no", "never", "unless"]
words = st.lists(st.sampled_from(WORDS), min_size=3, max_size=40)
awkward_text = st.text("ab Aé\u0301ﬁ15.,-–\n\u00ad'’\"[]…?$³中一𝒜\u200b\0", max_size=60)


@given(st.text(max_size=400) | awkward_text.map(lambda text: text * 9))
def test_every_letter_of_a_skeleton_maps_back_to_its_character(text):
    skeleton = Skeleton(text)
    expected = [at for at, character in enumerate(text) for _ in skeleton_of(character)]
    assert [skeleton.offset(n) for n in range(len(skeleton.letters))] == expected


@given(awkward_text, awkward_text, awkward_text, st.booleans())
def test_a_match_is_always_the_sources_own_characters(before, quote, after, is_planted):
    text = before + quote * is_planted + after
    result = check(quote, text)
    for match in result.matches:
        assert match.quote == text[match.start : match.end] != ""
    if result.passes and result.matches[0].verbatim:
        assert skeleton_of(result.matches[0].quote) == skeleton_of(quote)


@given(words, st.data())
def test_no_change_of_a_word_digit_or_negation_passes(source, data):
    changed = list(source)
    at = data.draw(st.integers(1, len(source) - 2))
    changed[at : at + 1] = data.draw(
        st.sampled_from(WORDS).map(lambda other: [other])
        | st.sampled_from([[], ["not", source[at]], [re.sub(r"\d", "7", source[at], count=1)]])
    )
    assume(changed != source)
    assert not check(f"Start {' '.join(changed)} end", f"Start {' '.join(source)} end.").passes


@given(words, st.data())
def test_no_ellipsis_over_a_negation_passes(source, data):
    at = data.draw(st.integers(0, len(source)))
    text = " ".join(["Start here", *source[:at], "not", *source[at:], "then end."])
    assert not check("Start here . . . then end", text).passes


@given(words, st.integers(8, 80), st.integers(8, 80))
def test_rewrapping_and_retyping_always_pass(source, width, typed_width):
    def wrapped(text, width):
        return textwrap.fill(text, width, break_long_words=False)

    sentence = f"Then {' '.join(source)} ended."
    typeset = re.sub(r'"(\w+)"', r"“\1”", wrapped(sentence, width)).replace("'", "’")
    typeset = typeset.replace("ff", "ﬀ").replace("supplier", "sup-\nplier").replace("-5", "−5")
    result = check(wrapped(sentence, typed_width), f"First.\n\n{typeset} Last.")
    assert result.passes
    assert result.matches[0].quote == typeset


@given(words, st.data())
def test_a_span_that_may_be_selected_is_found_when_it_is_typed(source, data):
    source = document(" ".join(source))
    start = data.draw(st.sampled_from([word.start() for word in re.finditer(r"\S+", source.text)]))
    try:
        excerpt = check_span(source, start, data.draw(st.integers(start + 1, source.end)))
    except ProofchartError:
        return
    typed = source.slice(excerpt.start, excerpt.end)
    assume(skeleton_of(typed))
    found = Record([source]).check(typed)
    assert (excerpt.start, excerpt.end) in [(match.start, match.end) for match in found.matches]


sentences = st.lists(
    st.builds(
        "The {} of pump {} {}.".format,
        st.sampled_from(["seal", "valve"]),
        st.sampled_from(["one", "two"]),
        st.sampled_from(["held", "never held", "held if cold"]),
    ),
    min_size=1,
    max_size=8,
)


@given(sentences, sentences, st.data())
def test_an_anchor_never_lands_on_other_words(old, inserted, data):
    number = data.draw(st.integers(0, len(old) - 1))
    cut, resume = sorted(data.draw(st.integers(0, len(old))) for _ in range(2))
    new = document(textwrap.fill(" ".join(old[:cut] + inserted + old[resume:]), 30))
    start = sum(len(sentence) + 1 for sentence in old[:number])
    end = start + old[number].index("held") + len("held")
    if moved := reanchor(document(" ".join(old)), start, end, new):
        sentence = new.text[moved[0] : new.text.index(".", moved[1]) + 1]
        assert sentence.split() == old[number].split()
        assert new.slice(*moved).split() == " ".join(old)[start:end].split()
