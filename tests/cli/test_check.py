from pathlib import Path

import pytest

from proofchart.results.notice import NOTICE
from proofchart.wiring.folder import Folder

OPENED = "The museum opened in 1984."


@pytest.fixture
def check(cli, monkeypatch):
    monkeypatch.setenv("PROOFCHART_MODELS", "false")
    Path("history.txt").write_text(f"{OPENED} The director called it “a gift to the town”.\n")

    def run(draft, *arguments, source="history.txt", **more):
        Path("draft.md").write_text(draft)
        return cli("check", "draft.md", "--source", source, *arguments, **more)

    return run


def test_a_faithful_draft_passes(check):
    report = check(f'# Origins\n\n{OPENED} The director called it "a gift to the town".', "--json")
    assert report["passes"]
    assert {(claim["section"], claim["status"]) for claim in report["claims"]} == {
        ("Origins", "supported")
    }
    assert [quote["passes"] for quote in report["quotes"]] == [True]


def test_a_person_is_told_where_the_fault_is_and_how_to_repair_it(check):
    shown = check("# Origins\n\nThe museum opened in 1991.\n", status=1)
    for words in ("BLOCKS", "Origins", OPENED, "Repair", "does not pass", NOTICE[:30]):
        assert words in shown


def test_strict_requires_every_claim(check):
    draft = f"{OPENED} The garden has a fountain."
    assert "The draft passes" in check(draft)
    assert "fountain" in check(draft, "--strict", status=1)


def test_a_draft_among_its_sources_does_not_support_itself(check):
    assert "so it is not a source" in check("The pier collapsed in 2020.", source=".", status=1)


def test_a_draft_can_be_piped(check, cli):
    assert cli("check", "-", "--source", "history.txt", "--json", stdin=OPENED)["passes"]


def test_a_missing_draft_is_named(check, cli):
    assert "gone.md" in cli("check", "gone.md", "--source", "history.txt", status=2)


def test_a_server_gives_the_same_report(check, served):
    token = Folder(Path(served.data)).door().owner_token
    remote = check(OPENED, "--server", served.address, "--token", token, "--json")
    assert remote == check(OPENED, "--json")
