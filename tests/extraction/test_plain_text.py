import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofchart.errors import ProofchartError, Reason
from proofchart.extraction.passages import MAX_PASSAGE_CHARACTERS
from tests.extraction.files import extract


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "The café’s boiler passed.\nIt was replaced in June.\n",
        "He paid £500 for the “valve” – twice.\n",
        "It’s at 40°C.\n",
        "Señor Muñoz paid €40 for the crème brûlée.\n",
    ],
)
def test_text_reads_the_same_however_it_is_saved(text, encoding):
    assert extract("note.TXT", text.replace("\n", "\r\n").encode(encoding)).text == text


def test_a_cyrillic_code_page_is_read():
    text = "Поставщик обязан вернуть деньги в течение тридцати дней.\n"
    assert extract("a.txt", text.encode("cp1251")).text == text


def test_a_binary_file_is_not_taken_for_text():
    with pytest.raises(ProofchartError) as refusal:
        extract("a.txt", bytes(range(256)) * 9)
    assert refusal.value.reason is Reason.UNREADABLE_FILE


def test_an_empty_file_says_so():
    assert extract("a.txt", "").summary.notices == ["The file holds no text."]


def test_the_sources_own_characters_are_kept():
    text = "The staﬀ called it “harm-\nless” at 10³ ppm.\n"
    assert extract("a.txt", text).text == text


def test_copies_share_a_digest_however_they_are_wrapped():
    copies = [extract("a.txt", "The Café’s seal\nheld."), extract("a.md", "the *café's* seal held")]
    other = extract("a.txt", "The café's seal failed.")
    assert len({each.summary.text_sha256 for each in [*copies, other]}) == 2


def test_pages_lines_and_paragraphs_are_located():
    read = extract("a.txt", "Pump A ran.\nThe seal held.\n\n\nIt was dry.\fPump B ran.\n\f")
    mark = read.mark_at("It was")
    assert (mark.page, mark.line, mark.paragraph) == (1, 5, 2)
    assert (read.mark_at("Pump B").page, read.summary.page_count) == (2, 2)


def test_a_sentence_runs_past_a_page_number_and_a_running_head():
    bodies = ["The buyer shall pay within", "thirty days of delivery.", "Nothing else is owed."]
    pages = [f"Supply Terms\n\n{body}\n\n          {n}\n" for n, body in enumerate(bodies, 4)]
    read = extract("a.txt", "\f".join(pages))
    assert read.paragraphs == ["\n".join(bodies[:2]), bodies[2]]
    assert [(mark.page, mark.printed_page) for mark in read.passages[0].marks] == [
        (1, "4"),
        (2, "5"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Status report\n\nPump A ran.\fStatus report\n\nPump B ran.",
        "\f".join(f"Pump {n} ran.\n\nThe seal held." for n in range(1, 6)),
        "\f".join(f"Invoice {n}\n\nPaid in full by cheque\n\n{n * 7}" for n in range(1, 6)),
        "\n".join(f"{n} connection opened from gate {n}" for n in range(1, 26)),
        "\n".join(f"{n % 25 + 1} retry of the upload at 10:{n:02}:00" for n in range(60)),
        "\f".join(f"10:00:0{n} heartbeat ok\n\n10:00:0{n} disk full" for n in range(5)),
        "The total was\n\n42",
    ],
)
def test_lines_that_only_look_like_furniture_are_kept(text):
    assert extract("a.log", text).text.split() == text.split()


def test_a_log_comes_a_few_entries_at_a_time():
    log = "".join(f"2025-03-01 10:00:{n:02} \x1b[31mERROR\x1b[0m pump {n}\n" for n in range(40))
    read = extract("pump.log.1", log)
    assert {passage.text.count("ERROR pump") for passage in read.passages} == {4}
    assert read.mark_at("pump 17").line == 18


def test_clauses_carry_their_numbers():
    read = extract(
        "a.txt",
        "4.2 Payment\n\nThe buyer pays.\n\n(a) in cash;\n\n(i) at once.\n\n(b) by wire.\n\n"
        "14. The seller ships.\n15. The seller insures it all.\n\nSigned today.",
    )
    found = ["The buyer", "in cash", "at once", "by wire", "ships", "insures", "Signed"]
    expected = ["4.2", "4.2(a)", "4.2(a)(i)", "4.2(b)", "14", "15", ""]
    assert [read.mark_at(words).clause for words in found] == expected


def test_a_long_paragraph_is_cut_between_sentences():
    read = extract("a.txt", "Mr. Hale of Quay Inc. tested the pump twice. " * 200)
    assert len(read.passages) > 5
    assert all(passage.text.startswith("Mr. Hale") for passage in read.passages)


PIECES = ["seal", "The", "held.", "é😀", "harm-", "7", "x" * 900, " ", "  ", "\n", "\n\n", "\r\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=150).map("".join))
def test_passages_tile_the_text_and_lose_no_word(text):
    read = extract("a.txt", text)
    assert read.text.split() == text.split()
    start = 0
    for number, passage in enumerate(read.passages, 1):
        offsets = [mark.offset for mark in passage.marks]
        assert (passage.number, passage.start, offsets[0]) == (number, start, start)
        start += len(passage.text)
        assert offsets == sorted(set(offsets)) and offsets[-1] < start
        assert passage.text.strip() and len(passage.text) <= MAX_PASSAGE_CHARACTERS + 2
    assert read.summary.length == start
