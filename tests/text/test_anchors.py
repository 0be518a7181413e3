import pytest

from proofchart.text.anchors import reanchor
from proofchart.text.document import Document
from tests.text.documents import document, transcript

A, B = "Pump A was tested.", "Pump B was tested."
LONG = "The crew drained the line, fitted the gauge and ran the pump for an hour at full load."


def span(marked):
    if "|" not in marked:
        return None
    return marked.index("|"), marked.rindex("|") - 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("|The seal held|.", "A new preface.\n\n|The seal held|. More."),
        (f"{A} |The seal held.| Fine.", f"Hello.\n\n{A}\n|The seal\nheld.| Fine."),
        ("It is |harmless to “wells”|.", 'It is |harm-\nless to "wells"|.'),
        (
            f"{A}\n\n|The seal held|.\n\nPay in 30 days.",
            f"{A}\n\n|The seal held|.\n\nPay in 9 days.",
        ),
        (
            f"{A}\n\n|The seal held|.\n\nEnd.",
            f"{A}\n\nIt rained all day.\n\n|The seal held|.\n\nEnd.",
        ),
        ("1. Acme sells.\n\n2. |Bo pays|.", "1. Hello.\n\n2. Acme sells.\n\n3. |Bo pays|."),
        ("4.1 Acme sells.\n\n4.2 |Bo pays|.", "5.1 Acme sells.\n\n5.2 |Bo pays|."),
        (
            f"{A} The seal held. {B} |The seal held|.",
            f"Hi. {A} The seal held. {B} |The seal held|.",
        ),
        (
            f"{A} |The seal held|. {B} The seal held.",
            f"Hi. {A} |The seal held|. {B} The seal held.",
        ),
        (f"{A} |The seal held|. {B} The seal held.", f"{A} |The seal held|."),
        (
            "Pay in 30 days.\n\nSeals\n\n|The seal held|.",
            "Pay in 9 days.\n\nSeals\n\n|The seal held|.",
        ),
        (
            "1. Payment is due in 30 days.\n\n2. |Acme shall deliver 400 beams|.\n\n3. Bo signs.",
            "1. Payment is due in 45 days.\n\n2. |Acme shall deliver 400 beams|.\n\n3. Bo signs.",
        ),
        ("甲泵已测试。|密封完好|。", "前言。\n\n甲泵已测试。|密封完好|。"),
    ],
)
def test_an_anchor_follows_words_whose_context_survives(old, new):
    before, after = (document(text.replace("|", "")) for text in (old, new))
    assert reanchor(before, *span(old), after) == span(new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("|The seal held|.", "The seal leaked."),
        ("|The seal held|.", "The seal held only if it was cold."),
        ("The |seal held|.", "No seal held."),
        ("|It cost $15|.", "It cost $15,000."),
        ("On pump A, |the seal held|.", "On pump B, the seal held."),
        ("|The seal held|.", "The seal held?"),
        (f"{A} |The seal held|. End.", f"{B} The seal held. End."),
        (f"{A}\n\n|The seal held|.\n\nEnd.", f"{B}\n\nThe seal held.\n\nEnd."),
        (f"{A} {LONG} |The seal held|. End.", f"{B} {LONG} The seal held. End."),
        (f"{A} |The seal held|. {B} The seal held.", f"{B} The seal held."),
        (f"{A} |The seal held|. {B} The seal held.", f"{A} The seal leaked. {B} The seal held."),
        (f"{A} |The seal held|. End.", f"{A} It leaked. {B} The seal held. End."),
        (
            f"{A} |The seal held|. End.",
            f"{A} It leaked. Then we tried the spare. The seal held. End.",
        ),
        (f"Pump A\n\n{LONG}\n\n|The seal held|.", f"Pump B\n\n{LONG}\n\nThe seal held."),
        ("Pump A\n\n|The seal held|.\n\nEnd.", "Pump A\n\nPump B\n\nThe seal held.\n\nEnd."),
        ("Bo shall:\n\n(a) sing;\n\n(b) |pay|.", "Bo shall not:\n\n(a) sing;\n\n(b) pay."),
        ("|The seal held|.\n\nPump B\n\nThe seal held.", "Pump B\n\nThe seal held."),
        ("|The seal held|.\n\nThe seal held.", "The seal held."),
        ("The seal held.\n\n|The seal held|.", "The seal held."),
        (f"{A} |The seal held|.", f"{A} The seal held.\n\n{A} The seal held."),
        ("|The seal held|.", "This is false:\n\nThe seal held."),
        ("|The seal held|.", "The seal leaked.\n\nPump B\n\nThe seal held."),
        ("|The seal held|.", ""),
    ],
)
def test_no_anchor_is_offered_on_a_lookalike_or_where_the_sense_changed(old, new):
    assert reanchor(document(old.replace("|", "")), *span(old), document(new)) is None


@pytest.mark.parametrize(
    "first", ["", f"Pump A\n\n{LONG}\n\n{LONG}\n\nThe seal leaked.\n\nGood.\n\n"]
)
def test_a_copy_out_of_view_is_not_taken_for_the_original(first):
    section = "Pump {}\n\n" + f"{LONG}\n\n{LONG}\n\nThe seal held.\n\n"
    second = section.format("B") + "The end."
    whole = document(section.format("A") + "Good.\n\n" + second)
    start = whole.text.index("The seal held")
    near = Document(whole.name, whole.passages[1:6])
    assert reanchor(near, start, start + 13, document(first + second)) is None
    assert reanchor(near, start, start + 13, whole) == (start, start + 13)


def test_words_that_moved_from_the_witness_to_counsel_are_not_offered():
    old, new = (transcript("t", [(1, 1, f"{label} It leaked.")]) for label in ("A.", "Q."))
    assert reanchor(old, 3, 12, new) is None
