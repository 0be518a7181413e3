import json
from pathlib import Path

import pytest

OPENED = "The museum opened in 1984."


@pytest.fixture
def find(cli, monkeypatch):
    monkeypatch.setenv("PROOFCHART_MODELS", "false")
    Path("record").mkdir()
    Path("record/history.txt").write_text(f"{OPENED}\n\nIt employs 40 people.\n")
    return lambda *arguments, **more: cli("find", *arguments, "--source", "record", **more)


def test_a_supported_claim_comes_with_its_passage(find):
    answer = find(OPENED, "--json")
    [claim] = answer["claims"]
    assert (claim["status"], answer["models"]) == ("supported", [])
    assert OPENED in claim["evidence"][0]["quote"]


def test_one_unsupported_claim_fails_the_command(find):
    shown = find(OPENED, "It employs 400 people.", status=1)
    assert "1 of 2 claims supported" in shown
    assert "It employs 40 people." in shown
    assert "Models were off" in shown


def test_claims_are_read_one_a_line_as_editors_save_them(find):
    Path("claims.txt").write_text(f"{OPENED}\r\n\r\nIt employs 40 people.\r\n", "utf-16")
    claims = find("--from", "claims.txt", "--json")["claims"]
    assert [claim["text"] for claim in claims] == [OPENED, "It employs 40 people."]
    assert "1 of 1 claim" in find("--from", "-", stdin=OPENED)


def test_the_list_of_claims_is_not_its_own_evidence(find):
    Path("record/claims.txt").write_text("The pier collapsed in 2020.\n")
    assert "0 of 1 claim" in find("--from", "record/claims.txt", status=1)


def test_bad_input_is_named(find):
    Path("empty.txt").write_text("\n")
    Path("claims.json").write_text(json.dumps([OPENED]))
    assert "empty.txt: holds no claims" in find("--from", "empty.txt", status=2)
    assert "one claim a line" in find("--from", "claims.json", status=2)
    assert "claim 2" in find(OPENED, " ", status=2)
    assert "--from" in find(status=2)


def test_a_record_that_cannot_be_read_is_an_error(find):
    Path("record/history.txt").unlink()
    Path("record/broken.pdf").write_text("%PDF-1.7 and then nothing")
    assert "no source could be read" in find(OPENED, status=2)
