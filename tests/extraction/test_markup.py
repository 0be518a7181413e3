import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.extraction.files import extract


@pytest.mark.parametrize(
    ("html", "paragraphs"),
    [
        (
            "<p>re<b>fund</b>  <i> the</i>\n fee</p><div>Next<br>line</div>",
            ["refund the fee", "Next\nline"],
        ),
        ("<p>one<br><br>two &amp; &ldquo;three&rdquo;", ["one", "two & “three”"]),
        ("<pre>a  b\nc</pre>", ["a  b\nc"]),
        (
            "<table><tr><td><p>Pump</p><td> <td>7<tr><td>Seal<td>9</table>Then",
            ["Pump\t7", "Seal\t9", "Then"],
        ),
        (
            "<ol start=4><li><p>Pay<ol type=a><li>now</ol><li>Ship</ol>",
            ["4. Pay", "a. now", "5. Ship"],
        ),
        (
            "<p>10<sup>3</sup> m<sup>2</sup> on the 1<sup>st</sup>, CO<sub>2</sub>",
            ["10³ m² on the 1st, CO2"],
        ),
        ("<p>It was <del>not</del> paid", ["It was ~~not~~ paid"]),
        ("<div>" * 5_000 + "deep", ["deep"]),
    ],
    ids=range(8),
)
def test_html_reads_as_a_browser_shows_it(html, paragraphs):
    assert extract("a.HTM", html).paragraphs == paragraphs


@pytest.mark.parametrize(
    "hidden",
    [
        "<script>not</script>",
        "<!-- not -->",
        "<span hidden>not</span>",
        "<span style='DISPLAY: none'><b>not</b></span>",
        "<span style='font-size:0px'>not</span>",
        "<style>.x, .y {color: red; display: none}</style><span class=y>not</span>",
        "<template>not</template>",
    ],
)
def test_hidden_text_cannot_be_quoted(hidden):
    assert extract("a.html", f"<p>It was {hidden} paid.").text == "It was paid.\n"


def test_text_that_is_hidden_only_in_print_or_shown_again_is_kept():
    style = "@media print {.a {display: none}} .b {display: none} .b.open {display: block}"
    html = f"<style>{style}</style><p class=a>One<p class='b open'>Two<p class=b>Three"
    assert extract("a.html", html).paragraphs == ["One", "Two"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<p>It held<sup>3</sup> at 10<sup>3</sup> bar.<p><sup>3</sup> See the log."),
        (
            "a.html",
            "<p>It held<sup><a id=r href='#n'>[3]</a></sup> at 10<sup>3</sup> bar."
            "<ol><li id=n>See the log. <a href='#r'>↩</a></ol>",
        ),
        ("a.md", "It held[^3] at 10<sup>3</sup> bar.\n\n[^3]: See the log."),
    ],
)
def test_a_footnote_is_kept_and_its_mark_is_not(name, content):
    read = extract(name, content)
    assert read.paragraphs == ["It held at 10³ bar.", "See the log."]
    assert [read.mark_at(words).footnote for words in ("It held", "See")] == ["", "3"]


def test_a_sentence_runs_over_a_printed_page_break():
    html = "<p>The buyer shall<p>7</p><hr style='page-break-after:always'><p>pay in June."
    assert extract("a.html", html).paragraphs == ["The buyer shall\npay in June."]


def test_markdown_reads_as_rendered_and_is_located_by_line():
    read = extract(
        "a.md",
        "# Pump *test*\n\nThe [seal](x) of <Buyer> was ~~not~~\n**held**.\n\n7. Pay `now`.\n\n"
        "| Part | Count |\n|---|---|\n| Seal | 9 |\n\n```\nrun  it\n```\n<script>x</script>",
    )
    assert read.paragraphs == [
        "Pump test",
        "The seal of <Buyer> was ~~not~~\nheld.",
        "7. Pay now.",
        "Part\tCount",
        "Seal\t9",
        "run  it",
    ]
    assert [read.mark_at(words).line for words in ("held", "Seal", "run")] == [4, 10, 13]
    assert (read.summary.title, read.mark_at("Pay").clause) == ("Pump test", "7")


TAGS = ["p", "b", "ol", "li", "table", "tr", "td", "sup", "sub", "pre", "br", "div", "del"]
MARKUP = [f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")] + [" ", "\n\n", "1", "- "]


@pytest.mark.parametrize("name", ["a.html", "a.md"])
@given(pieces=st.lists(st.sampled_from([*MARKUP, *["seal"] * 6]), max_size=60))
def test_no_tangle_of_tags_loses_a_word(name, pieces):
    assert extract(name, "".join(pieces)).text.count("seal") == pieces.count("seal")
