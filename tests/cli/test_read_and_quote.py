import io
import json
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from proofchart.cli.main import main
from proofchart.cli.views.account import page_list

LEASE = "The tenant shall pay $1,500 within 30 days. The café’s boiler, old as it was, passed.\n"
REPORT = "The crane stood idle for the whole of March.\n"
BROKEN = "%PDF-1.7 and then nothing"


def zipped(**files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name.replace("_", "."), data)
    return content.getvalue()


def answer(*arguments, status=0, stdin=None):
    """Return a command's JSON and its standard error."""
    result = CliRunner().invoke(main, [*arguments, "--json"], input=stdin)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout), result.stderr


def verdicts(*arguments, **more):
    return [check["verdict"] for check in answer("quote", *arguments, **more)[0]["quotes"]]


@pytest.fixture
def files(cli):
    Path("files").mkdir()
    Path("files/lease.txt").write_text(LEASE)
    Path("files/report.txt").write_text(REPORT)
    return Path("files")


def test_a_bad_file_is_named_and_the_rest_are_read(cli, files):
    (files / "broken.pdf").write_text(BROKEN)
    (files / ".DS_Store").write_text("")
    (files / "gone.txt").symlink_to("nowhere")
    read, errors = answer("read", "files", status=1)
    assert [source["name"] for source in read["sources"]] == ["lease.txt", "report.txt"]
    assert {each["name"]: each["skipped"] for each in read["omissions"]} == {
        "files/.DS_Store": True,
        "broken.pdf": False,
        "gone.txt": False,
    }
    assert "broken.pdf" in errors and "gone.txt" in errors
    account = cli("read", "files", status=1)
    assert all(part in account for part in ("2 documents", "Skipped", "2 files: broken.pdf"))


def test_reading_nothing_is_a_failure(cli):
    Path("empty").mkdir()
    Path("broken.pdf").write_text(BROKEN)
    assert "nothing could be read" in cli("read", "empty", status=2)
    assert "broken.pdf" in cli("read", "broken.pdf", status=2)
    assert "nothing to read" in cli("quote", "any words", "--source", "empty", status=2)


def test_a_mail_comes_before_its_attachment_and_an_archive_is_left_out(cli):
    mail = (
        "From: a@example.com\nSubject: Terms\nContent-Type: multipart/mixed; boundary=b\n\n"
        "--b\n\nSee these.\n--b\nContent-Disposition: attachment; filename=terms.txt\n\n"
        "Net 30.\n--b--\n"
    )
    Path("all.zip").write_bytes(zipped(a_txt=REPORT, offer_eml=mail, z_zip=zipped(b_txt=LEASE)))
    assert [source["name"] for source in cli("read", "all.zip", "--json")["sources"]] == [
        "all.zip/a.txt",
        "all.zip/offer.eml",
        "all.zip/offer.eml/terms.txt",
        "all.zip/z.zip/b.txt",
    ]


def test_passages_are_shown_with_their_pins(cli):
    Path("memo.txt").write_text("It rained.\n\nWork \x1b[2J stopped.\n")
    [source] = cli("read", "memo.txt", "--text", "--json")["sources"]
    assert [passage["pin"] for passage in source["passages"]] == ["line 1", "line 3"]
    shown = cli("read", "memo.txt", "--text")
    assert "[line 1]\nIt rained." in shown and "\x1b" not in shown


def test_files_of_one_name_stay_apart(cli, files):
    Path("lease.txt").write_text(REPORT)
    sources = ("--source", "lease.txt", "--source", "files/lease.txt")
    [check] = cli("quote", "The tenant shall pay $1,500", *sources, "--json")["quotes"]
    assert check["matches"][0]["source"] == "files/lease.txt"


def test_a_near_miss_shows_its_difference_and_an_omission_its_words(cli, files):
    quotes = ("The tenant may pay $1,500 within 30 days", "The café’s boiler . . . passed")
    shown = cli("quote", *quotes, "--source", "files", status=1)
    assert "The tenant [-may-] {+shall+} pay" in shown
    assert "Left out" in shown and "Lease, line 1" in shown
    assert "1 of 2 quotes passed" in shown


@pytest.mark.parametrize("name", ["broken.pdf", "some.zip"])
def test_an_unread_file_makes_absent_words_unchecked(files, name):
    quotes = ("Penguins audit ledgers", "The crane stood idle", "--source", "files")
    assert verdicts(*quotes, status=1) == ["not_found", "exact"]
    (files / name).write_bytes(zipped(bad_pdf=BROKEN) if name == "some.zip" else BROKEN.encode())
    assert verdicts(*quotes, status=1) == ["unchecked", "exact"]


def test_a_quote_is_held_to_its_citation(cli, files):
    idle = ("The crane stood idle", "--source", "files")
    assert verdicts(*idle, "--cited-to", "lease.txt", status=1) == ["wrong_source"]
    assert verdicts(*idle, "--pin", "line 9", status=1) == ["wrong_pin"]
    Path("cited.yaml").write_text(
        "- {quote: The crane stood idle, source: report.txt, pin: line 1}\n"
        "- {quote: The crane stood idle}\n"
    )
    listed = ("--from", "cited.yaml", "--source", "files", "--cited-to")
    assert verdicts(*listed, "lease.txt", status=1) == ["exact", "wrong_source"]
    assert "cited.yaml, quote 2, source" in cli("quote", *listed, "other.txt", status=2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_list_of_quotes_is_read_however_it_was_saved(files, encoding, ending):
    typed = ending.join(["The café’s boiler", "", " \xa0", "The crane stood idle ", ""])
    arguments = ("--from", "-", "--source", "files")
    assert verdicts(*arguments, stdin=typed.encode(encoding)) == ["exact", "exact"]


def test_a_list_past_the_limit_is_split_and_keeps_its_lines(cli, files, monkeypatch):
    monkeypatch.setenv("PROOFCHART_MAX_QUOTES", "2")
    arguments = ("--from", "-", "--source", "files")
    typed = "The crane\n\nstood idle\nPenguins audit ledgers\n"
    assert verdicts(*arguments, stdin=typed, status=1) == ["exact", "exact", "not_found"]
    assert "standard input, line 2, pin" in cli(
        "quote", *arguments, "--pin", "nowhere", stdin="\nThe crane", status=2
    )
    assert "holds no quotes" in cli("quote", *arguments, stdin="\n", status=2)


@pytest.mark.parametrize(
    "arguments",
    [["--source", "files"], ["words"], ["words", "--source", "files", "--data", "store"]],
)
def test_quoting_needs_quotes_and_one_record(cli, files, arguments):
    assert "Usage:" in cli("quote", *arguments, status=2)


def test_quotes_are_checked_against_a_case(case):
    assert verdicts("The crane stood idle") == ["exact"]
    assert verdicts("The crane stood idle", "--cited-to", "contract.txt", status=1) == [
        "wrong_source"
    ]


def test_enclosed_sources_come_and_go_with_their_archive(cli, case):
    def names():
        return {source["name"] for source in cli("source", "list", "--json")["sources"]}

    archive = Path("record/more.zip")
    archive.write_bytes(zipped(a_txt=LEASE, b_txt=REPORT, bad_pdf=BROKEN))
    for _ in range(2):
        assert "Error: more.zip/bad.pdf" in cli("assess", "case.yaml", status=1)
        assert {"more.zip/a.txt", "more.zip/b.txt"} <= names()
    archive.write_bytes(zipped(a_txt=LEASE))
    assert "more.zip/b.txt, no longer enclosed" in cli("assess", "case.yaml")
    archive.unlink()
    assert "more.zip, no longer listed" in cli("assess", "case.yaml")
    assert names() == {"contract.txt", "report.txt"}


def test_reading_a_source_again_makes_no_version_for_the_same_text(cli, case):
    Path("memo.txt").write_text(REPORT)
    cli("source", "add", "memo.txt")
    assert "1 unchanged" in cli("source", "add", "memo.txt", "--reread")


@given(st.sets(st.integers(1, 30), min_size=1))
def test_a_list_of_pages_names_just_those_pages(pages):
    ranges = [part.split("–") for part in page_list(sorted(pages)).split(" ", 1)[1].split(", ")]
    assert {page for ends in ranges for page in range(int(ends[0]), int(ends[-1]) + 1)} == pages
