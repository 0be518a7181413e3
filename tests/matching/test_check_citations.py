import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofchart.matching.check.catalog import Catalog
from proofchart.matching.check.resolving import Resolver
from proofchart.settings.limits import Limits
from proofchart.text.citations import short_name
from proofchart.text.inline import InlineRecord
from proofchart.v1 import check_pb2 as pb
from proofchart.v1.draft_pb2 import CITATION_KIND_BATES as BATES
from proofchart.v1.draft_pb2 import CITATION_KIND_CASE_LAW as CASE
from proofchart.v1.draft_pb2 import CITATION_KIND_NAME as NAME
from proofchart.v1.draft_pb2 import CITATION_KIND_URL as URL
from proofchart.v1.draft_pb2 import DraftCitation
from proofchart.v1.extraction_pb2 import InlineSource
from proofchart.v1.text_pb2 import Mark, Passage


def source(name, text="Some words.", mark=None, **details):
    passage = Passage(number=1, text=text, marks=[mark or Mark(paragraph=1)])
    return InlineSource(name=name, passages=[passage], **details)


RECORD = [
    source("depos/foreman_deposition.pdf", mark=Mark(page=1, printed_page="12", margin_line=3)),
    source("2024-03-01 Declaration of the Controller.docx"),
    source("Exhibit B - a map.pdf"),
    source("Café Survey.md", title="Eating Out by the Harbor"),
    source("saved.txt", url="https://www.example.org/news/pier/?id=7"),
    source("tides.html"),
    source("2020/report.txt"),
    source("2021/report.txt"),
    source("table 1.2.csv"),
    source("production.pdf", mark=Mark(page=1, bates="NM-000123")),
    source("QS_0042.pdf"),
    source("Alder Atlantic Corp v Birch (2007).pdf"),
    source("Cedar v Dunn complaint.pdf"),
    source("opinion.txt", "Elm v. Fir\n12 F.4th 345\n\nWe affirm."),
    source("memo.txt", "As was held in Gum v. Holly, 9 F.3d 10, the claim fails."),
]


def resolve(kind, target, pin="", sources=RECORD):
    record = InlineRecord(Limits())
    record.add(sources)
    resolver = Resolver(Catalog(record.library().documents, record.entries))
    return resolver.resolve(DraftCitation(kind=kind, target=target, pin=pin))


@pytest.mark.parametrize(
    ("kind", "target", "meant"),
    [
        (NAME, "FOREMAN_DEPOSITION.PDF", 0),
        (NAME, "foreman deposition", 0),
        (NAME, "Foreman Dep.", 0),
        (NAME, "../record/depos/foreman_deposition.pdf", 0),
        (NAME, "Controller Decl.", 1),
        (NAME, "Ex. B", 2),
        (NAME, "cafe-survey", 3),
        (NAME, "Caf%C3%A9%20Survey.md", 3),
        (NAME, "eating out by the harbor", 3),
        (NAME, "Town Council, Eating Out by the Harbor (2020)", 3),
        (URL, "http://example.org/news/pier?utm_source=mail&id=7#top", 4),
        (URL, "https://example.org/2020/tides", 5),
        (NAME, "2021/report", 7),
        (BATES, "NM 123", 9),
        (BATES, "NM-000123-25", 9),
        (NAME, "NM-000123", 9),
        (BATES, "QS-000042", 10),
        (CASE, "Alder Atl. Corp. v. Birch, 550 U.S. 1", 11),
        (CASE, "Elm v. Fir", 13),
        (CASE, "Elm, 12 F.4th 345", 13),
    ],
)
def test_a_source_is_found_as_people_cite_it(kind, target, meant):
    resolution = resolve(kind, target)
    assert resolution.status == pb.CITATION_STATUS_RESOLVED
    assert resolution.source == RECORD[meant].name


@pytest.mark.parametrize(
    ("kind", "target"),
    [
        (NAME, "yearbook"),
        (NAME, ""),
        (NAME, "survey"),
        (NAME, "Foreman Decl."),
        (NAME, "Ex. A"),
        (NAME, "table 12"),
        (NAME, "2019/report.txt"),
        (URL, "https://example.org/news/pier?id=8"),
        (URL, "https://example.com/saved.txt"),
        (URL, "https://example.com/memo"),
        (BATES, "NM-000124"),
        (BATES, "XY-000123"),
    ],
)
def test_a_likeness_does_not_resolve_a_citation(kind, target):
    assert resolve(kind, target).status == pb.CITATION_STATUS_UNRESOLVED


@pytest.mark.parametrize("case", ["Cedar v. Dunn", "Gum v. Holly, 9 F.3d 10", "Elm v. Oak"])
def test_a_filing_or_a_mention_is_not_the_opinion(case):
    assert resolve(CASE, case).status == pb.CITATION_STATUS_NOT_CHECKED


def test_a_name_that_fits_two_sources_means_neither():
    resolution = resolve(NAME, "report")
    assert resolution.status == pb.CITATION_STATUS_AMBIGUOUS
    assert (resolution.source, resolution.sources) == (None, ("2020/report.txt", "2021/report.txt"))


def test_a_mistyped_name_gets_a_hint():
    assert resolve(NAME, "prodution").closest == "production.pdf"


def test_a_pin_must_exist():
    assert resolve(NAME, "Foreman Dep.", "12:3").status == pb.CITATION_STATUS_RESOLVED
    for pin in ("12:4", "13:3", "somewhere"):
        assert resolve(NAME, "Foreman Dep.", pin).status == pb.CITATION_STATUS_NO_SUCH_PIN


def test_a_bates_number_is_its_own_pin():
    assert resolve(BATES, "NM-000123").pin == "NM-000123"


def test_what_a_source_cannot_confirm_is_said():
    unpaged = resolve(CASE, "Elm v. Fir", "350")
    assert (unpaged.status, unpaged.pin) == (pb.CITATION_STATUS_RESOLVED, "")
    assert "350" in unpaged.unconfirmed
    assert "name alone" in resolve(URL, "https://example.org/tides.html").unconfirmed


@given(st.lists(st.text("abcXYZé019", min_size=1, max_size=8), min_size=1, max_size=4))
def test_the_short_name_that_is_printed_can_be_cited(words):
    name = "_".join(words) + ".pdf"
    assert resolve(NAME, short_name(name), sources=[source(name)]).source == name


@given(st.sampled_from([NAME, URL, BATES, CASE]), st.text(), st.text())
def test_any_citation_gets_an_answer(kind, target, pin):
    assert resolve(kind, target, pin).status != pb.CITATION_STATUS_UNSPECIFIED
