import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofchart.errors import ProofchartError, Reason
from proofchart.extraction.drafts.reading import read_draft
from proofchart.settings.limits import Limits
from proofchart.text.pins import parse_pin
from proofchart.text.typography import one_line
from proofchart.v1.draft_pb2 import CitationKind, Risk
from proofchart.v1.extraction_pb2 import ExtractClaimsRequest
from tests.extraction.files import lines, pdf
from tests.extraction.office_files import docx, paragraph, run
from tests.extraction.test_servicer import extraction, workers


def draft(content, name="draft.md", plan=False):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_draft(name, path, Limits(), plan=plan)


def texts(content, **options):
    return [claim.text for claim in draft(content, **options).claims]


def quotations(content):
    return [each for claim in draft(content).claims for each in claim.quotations]


def summary(read):
    return [
        (
            c.section,
            c.text,
            [q.text for q in c.quotations],
            [(x.target, x.pin) for x in c.citations],
        )
        for c in read.claims
    ]


def test_headings_items_rows_and_notes_hold_claims():
    content = (
        "# Visits tripled in 2020\n\n- Entry costs $12\n1. It has 40 staff[^a]\n\n## Origins\n\n"
        "| Year | Visits |\n|-|-|\n| 2020 | 400 |\n\n[^a]: The count excludes volunteers."
    )
    assert [(c.section, c.text, c.pin) for c in draft(content).claims] == [
        ("Visits tripled in 2020", "Visits tripled in 2020", "line 1"),
        ("Visits tripled in 2020", "Entry costs $12", "line 3"),
        ("Visits tripled in 2020", "It has 40 staff", "line 4"),
        ("Origins", "Year: 2020; Visits: 400", "line 10"),
        ("Visits tripled in 2020", "The count excludes volunteers.", "line 12"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "",
        "# Origins",
        "## 2. Lessons learned",
        "## The museum in 2020",
        "## Operating Costs",
        "---\ntitle: The harbor\ndate: 2024-01-02\n---",
        "Who runs the ferry?",
        "Visit the museum when you can.",
        "The view is lovely.",
        "Foreman Dep. 12:3.",
        "[^1]",
    ],
)
def test_what_states_no_fact_is_no_claim(content):
    assert texts(content) == []


@pytest.mark.parametrize(
    "content",
    [
        "The museum opened in 1991",
        "In my view the firm is insolvent.",
        "Take the 40 mg dose twice a day.",
        "In my view the mayor took a bribe.",
        "Why did Acme hide that the pier had collapsed?",
        "Remember that the ferry stops in winter.",
        "The pier closed [the mayor was paid to close it].",
    ],
)
def test_a_fact_is_a_claim_however_it_is_dressed(content):
    assert texts(content) == [content]


def test_sentences_are_split_at_stops_but_not_at_abbreviations_or_in_quotations():
    sentences = [
        "Gov. Lee met Dr. J. Ray of Acme Inc. at 9 a.m. on Jan. 5.",
        "He left the U.S.",
        "The memo said “Stop. Go home. Now.”",
        "“Is it safe?” Lee asked.",
        "It sank.",
    ]
    assert texts(" ".join(sentences)) == sentences


def test_lines_without_stops_are_separate_claims():
    content = "Origins\nThe museum opened in 1991\nIt has 40 staff\n- Entry costs $12"
    read = draft(content, "draft.txt")
    assert [claim.text for claim in read.claims] == [
        "The museum opened in 1991",
        "It has 40 staff",
        "Entry costs $12",
    ]
    assert {claim.section for claim in read.claims} == {"Origins"}


def test_a_plan_claims_every_point_and_every_empty_heading_but_not_its_title():
    content = "# The harbor\n\n## Origins\n\n- Founders\n- Who paid?\n\n## Funding\n\n## Legacy"
    assert texts(content, plan=True) == ["Founders", "Who paid?", "Funding", "Legacy"]


@pytest.mark.parametrize(
    ("content", "risk", "reason"),
    [
        ("It employs forty people.", Risk.RISK_HIGH, "figure"),
        ("It opened in March 1984.", Risk.RISK_HIGH, "date"),
        ("He called it “a gift”.", Risk.RISK_HIGH, "quotation"),
        ("The company hid the report.", Risk.RISK_HIGH, "allegation"),
        ("Garlic cures colds.", Risk.RISK_HIGH, "medical"),
        ("The court dismissed it.", Risk.RISK_HIGH, "legal"),
        ("The firm is insolvent.", Risk.RISK_HIGH, "financial"),
        ("The pier is safe.", Risk.RISK_HIGH, "safety"),
        ("The ferry sails to Oslo.", Risk.RISK_MEDIUM, "names"),
        ("Gulls nest on the roof.", Risk.RISK_LOW, "general"),
    ],
)
def test_risk_comes_with_its_reason(content, risk, reason):
    [claim] = draft(content).claims
    assert claim.risk == risk
    assert reason in claim.risk_reason


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("He said \"go on\" and 'stay put'.", ["go on", "stay put"]),
        (
            "He said „gut so“, « très bien » and »nein danke«.",
            ["gut so", "très bien", "nein danke"],
        ),
        ("He said ‘the workers’ union isn’t here’.", ["the workers’ union isn’t here"]),
        ("The workers' 12\" pipe and Lee's 3\" valve date from the '90s.", []),
        ('He said "the 12" pipe burst".', ['the 12" pipe burst']),
        ("He said “she cried ‘stop’ **twice**”.", ["she cried ‘stop’ twice"]),
        ("He said “it is unsafe. She said “it is fine”.", ["it is unsafe.", "it is fine"]),
        ('He said "it is unsafe. She said "it is fine".', ["it is unsafe.", "it is fine"]),
        ("He said, “It fell. We ran.\n\n“It sank.”", ["It fell. We ran. It sank."]),
        ("He said, “It fell.\n\nWe ran.\n\nIt sank.”", ["It fell. We ran. It sank."]),
        ("He wrote:\n\n> It fell.\n>\n> [W]e ran. [memo]\n> — Lee", ["It fell. [W]e ran."]),
        ("Acme Inc. (the “Company”) signed. “Goods” means pipes.", []),
        ("Her book “The Long Tide” sold well.", []),
        ("He said the pier was “Unsafe”.", ["Unsafe"]),
        ("“No,” he said.", ["No,"]),
        ("The sign warned of “Toxic Waste Ahead” [photo].", ["Toxic Waste Ahead"]),
    ],
)
def test_quotations_are_found_in_any_marks(content, expected):
    assert [each.text for each in quotations(content)] == expected


@pytest.mark.parametrize(
    ("content", "kind", "target", "pin"),
    [
        ("It sank [lake].", "NAME", "lake", ""),
        ("It sank. [lake report, p. 3]", "NAME", "lake report", "p. 3"),
        ("It sank ([report](https://example.org/a)).", "URL", "https://example.org/a", ""),
        ("It [sank](lake%20log.txt).", "NAME", "lake log.txt", ""),
        ("It sank.[^1]\n\n[^1]: Annual Report, pp. 4–5.", "NAME", "Annual Report", "pp. 4-5"),
        ("It sank [1].\n\n[1] Harbor log, p. 2\n[2] Diary", "NAME", "Harbor log", "p. 2"),
        ("It sank (see [lake]).", "NAME", "lake", ""),
        ("It sank (ACME-000123).", "BATES", "ACME-000123", "ACME-000123"),
        ("It sank. ACME_000123-25.", "BATES", "ACME_000123", "ACME_000123-25"),
        ("It sank. See Foreman Dep. 12:3–13:1.", "NAME", "Foreman Dep.", "12:3-13:1"),
        ("It sank. (Compl. ¶¶ 4, 9.)", "NAME", "Compl.", "¶¶ 4, 9"),
        ("It sank. Ex. 3 at 2 (emphasis added).", "NAME", "Ex. 3", "p. 2"),
        ("It sank (Annual Report, p. 7).", "NAME", "Annual Report", "p. 7"),
        (
            "It sank. Smith v. Jones, 123 F.3d 456, 460 (9th Cir. 1999).",
            "CASE_LAW",
            "Smith v. Jones, 123 F.3d 456",
            "p. 460",
        ),
    ],
)
def test_a_citation_is_read_and_taken_out_of_its_claim(content, kind, target, pin):
    first, second = draft(f"It rained. {content}").claims
    [citation] = second.citations
    assert (first.text, second.text, len(first.citations)) == ("It rained.", "It sank.", 0)
    assert CitationKind.Name(citation.kind) == f"CITATION_KIND_{kind}"
    assert (citation.target, citation.pin) == (target, pin)


def test_editorial_brackets_task_boxes_and_codes_cite_nothing():
    content = "- [x] [T]he invoice INV-204100 was paid [sic], and he said “it [the pier] fell”."
    [claim] = draft(content).claims
    assert not claim.citations


def test_short_forms_follow_the_citation_before():
    content = (
        "He said “I signed.” Foreman Dep. 12:2. He added “We ran it.” Id. at 12:4. It held. *Id.* "
        "Notice is due. Smith v. Jones, 123 F.3d 456 (9th Cir. 1999). "
        "It is “a duty.” Smith, 123 F.3d at 461."
    )
    assert [cited for *_, cited in summary(draft(content))] == [
        [("Foreman Dep.", "12:2")],
        [("Foreman Dep.", "12:4")],
        [("Foreman Dep.", "12:4")],
        [("Smith v. Jones, 123 F.3d 456", "")],
        [("Smith v. Jones, 123 F.3d 456", "p. 461")],
    ]


def test_a_case_name_takes_no_word_from_the_sentence_before():
    [claim] = draft("Acme paid in May. Jones v. Acme Ins. Co., 12 F. Supp. 2d 34 (2001).").claims
    assert claim.citations[0].target == "Jones v. Acme Ins. Co., 12 F. Supp. 2d 34"


def test_each_quotation_takes_the_citation_that_follows_it():
    found = quotations("One said “it rose” [river], another “it froze” [lake].")
    assert [each.citation.target for each in found] == ["river", "lake"]


@pytest.mark.parametrize(
    ("content", "targets"),
    [
        ("It sank. Ex. 3 at 2 (“it fell”); Ex. 4 at 1 (“we ran”).", ["Ex. 3", "Ex. 4"]),
        ("[“The pier is unsafe”](memo.txt)", ["memo.txt"]),
        ("It sank.[^1]\n\n[^1]: “We ran it twice.” Lee Dep. 12:4.", ["Lee Dep."]),
    ],
)
def test_a_quotation_within_a_citation_is_kept(content, targets):
    assert [each.citation.target for each in quotations(content)] == targets


def test_word_links_are_citations():
    link = f'<w:hyperlink xmlns:r="urn:r" r:id="hyperlink">{run("sank")}</w:hyperlink>'
    content = docx(paragraph("It ", link, "."), hyperlink="")
    assert summary(draft(content, "a.docx")) == [("", "It sank.", [], [("hyperlink.xml", "")])]


SAME_IN_EVERY_FORMAT = [
    ("Origins", "The museum opened in 1984.", [], [("Annual Report", "p. 4")]),
    ("Origins", "He wrote: Nobody should walk there.", ["Nobody should walk there."], []),
]


def test_html_gives_its_structure():
    content = (
        '<h2>Origins</h2><p>The museum opened in 1984.<sup><a href="#fn1">1</a></sup> He wrote:'
        "<blockquote><p>Nobody should walk there.</blockquote>"
        '<p>It <a href="https://example.org">is <q>shut</q></a>.<p id="fn1">Annual Report, p. 4.'
    )
    assert summary(draft(content, "draft.html")) == [
        *SAME_IN_EVERY_FORMAT,
        ("Origins", "It is “shut”.", ["shut"], [("https://example.org", "")]),
    ]


def test_word_gives_its_structure():
    mark = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    content = docx(
        paragraph("Origins", properties='<w:pStyle w:val="Heading1"/>')
        + paragraph("The museum opened in 1984.", mark, " He wrote:")
        + paragraph("Nobody should walk there.", properties='<w:pStyle w:val="Quote"/>'),
        footnotes=f'<w:footnote w:id="2">{paragraph("Annual Report, p. 4.")}</w:footnote>',
    )
    assert summary(draft(content, "draft.docx")) == SAME_IN_EVERY_FORMAT


async def test_a_pdf_is_read_in_a_worker_and_small_markdown_in_none():
    page = [
        lines("Origins", y=720, size=18),
        lines("The museum opened in 1984.^1^ He wrote:", y=680),
        lines("Nobody should walk there.", x=120, y=650),
        lines("^1^Annual Report, p. 4.", y=100, size=9),
    ]
    async with extraction() as stub:
        small = await stub.ExtractClaims(ExtractClaimsRequest(name="a.md", content=b"It sank."))
        assert (len(small.draft.claims), workers()) == (1, [])
        read = await stub.ExtractClaims(ExtractClaimsRequest(name="a.pdf", content=pdf(page)))
        assert workers()
    assert summary(read.draft) == SAME_IN_EVERY_FORMAT
    assert read.draft.claims[0].pin == "p. 1"


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("", b"It sank.", Reason.INVALID_FIELD),
        ("a.csv", b"It sank.", Reason.UNREADABLE_FILE),
        ("a.docx", b"It sank.", Reason.UNREADABLE_FILE),
        ("a.md", b"It sank. " * 3, Reason.LIMIT_EXCEEDED),
        ("a.md", b"x" * 101, Reason.LIMIT_EXCEEDED),
    ],
)
async def test_a_draft_that_cannot_be_taken_is_refused(name, content, reason):
    async with extraction(max_article_claims=2, max_draft_bytes=100) as stub:
        with pytest.raises(ProofchartError) as caught:
            await stub.ExtractClaims(ExtractClaimsRequest(name=name, content=content))
    assert caught.value.reason is reason


PIECES = [
    *"“”‘’\"'«»„[]().,;:?\t\n ",
    *("\n\n", "\n\n> ", "\n# ", "\n- ", "[^1]", "\n\n[^1]: ", "[a](b.txt)", "<blockquote>", "<h1>"),
    *("He said ", "It sank. ", "1984", " Id. at 3", " Lee Dep. 1:2", "A v. B, 1 U.S. 2", "[lake]"),
    *("ACME-000123", "\ufdd00\ufdd1", "<a href='x'>", "</a>", "<sup>1</sup>"),
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join),
    st.sampled_from(["a.md", "a.txt", "a.html"]),
    st.booleans(),
)
def test_any_text_is_refused_or_gives_spans_that_map_back(content, name, plan):
    try:
        read = draft(content, name, plan)
    except ProofchartError as error:
        assert error.reason is Reason.UNREADABLE_FILE
        return
    previous = 0
    for claim in read.claims:
        assert claim.text
        assert previous <= claim.start < claim.end <= len(read.text)
        previous = claim.end
        for quotation in claim.quotations:
            assert claim.start <= quotation.start < quotation.end <= claim.end
            written = read.text[quotation.start : quotation.end]
            assert "\n\n" in written or one_line(written) == quotation.text
        for citation in claim.citations:
            assert read.text[citation.start : citation.end] == citation.text
            assert not citation.pin or parse_pin(citation.pin)
