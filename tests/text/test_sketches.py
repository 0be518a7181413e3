import random
import textwrap

from hypothesis import given
from hypothesis import strategies as st

from proofchart.text.sketches import SIZE, Sketcher, overlap


def sketch(*lines):
    sketcher = Sketcher()
    for line in lines:
        sketcher.add(line)
    return sketcher.finish()


def test_the_stored_form_does_not_drift():
    assert sketch("The valve failed, twice.").hex() == "5e1cf3bac431ebbb"


@given(st.integers(0, 99), st.integers(20, 200))
def test_wrapping_and_letter_case_change_no_sketch(seed, width):
    chance = random.Random(seed)
    text = " ".join(f"word{chance.randrange(9000)}" for _ in range(6000))
    assert sketch(*textwrap.wrap(text.upper(), width)) == sketch(text)
    assert len(sketch(text)) == 4 * SIZE


def test_a_part_of_a_text_shares_all_its_runs_with_the_whole():
    words = [f"w{number}" for number in range(2000)]
    shared, smaller, larger = overlap(sketch(" ".join(words[:500])), sketch(" ".join(words)))
    assert shared == smaller
    assert 0.15 < smaller / larger < 0.35


def test_text_without_spaces_is_sketched_too():
    assert overlap(sketch("阀门在五月二日失效。"), sketch("阀门在五月二日失效了"))[:2] == (7, 7)
