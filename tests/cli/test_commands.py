import json
import shlex
import signal
from pathlib import Path

REVIEW = ("review", "breach", "--acknowledge-authority")


def replace(path, old, new):
    Path(path).write_text(Path(path).read_text().replace(old, new))


def test_assessing_again_keeps_the_review(cli, case):
    assert "current" in cli(*REVIEW)
    result = cli("assess", "case.yaml", "--json")
    assert result["charts"][0]["review"]["state"] == "current"
    assert {upload["outcome"] for upload in result["uploads"]} == {"unchanged"}


def test_a_bad_file_is_reported_and_a_missing_one_removed(cli, case):
    Path("record/report.txt").rename("record/report.xyz")
    output = cli("assess", "case.yaml", status=2)
    assert "report.txt, no longer listed" in output
    assert "Error: record/report.xyz" in output
    assert "Breach of contract" in output


def test_a_false_quote_is_placed_in_the_case_file(cli, case):
    replace("case.yaml", "400", "500")
    assert "case.yaml, chart breach, claim 1, supports 1" in cli("assess", "case.yaml", status=1)


def test_stale_evidence_comes_with_the_command_that_accepts_its_anchor(cli, case):
    cli(*REVIEW)
    replace("record/contract.txt", "30 days", "60 days")
    output = cli("assess", "case.yaml")
    assert "STALE" in output
    assert "reanchor" in cli(*REVIEW, status=1)
    command = shlex.split(next(line for line in output.splitlines() if " reanchor " in line))
    cli(*command[command.index("evidence") :])
    assert "current" in cli(*REVIEW)


def test_a_chart_is_built_and_taken_apart_by_commands(cli, case):
    assert "--authority" in cli("chart", "create", "loss", "--title", "T", status=2)
    cli("chart", "create", "loss", "--title", "T", "--jurisdiction", "J", "--authority", "A")
    assert "revision 2" in cli("chart", "update", "loss", "--title", "[b]Loss")
    assert "[b]Loss" in cli("chart", "list")
    cli("claim", "add", "loss", "Work stopped")
    cli("claim", "add", "loss", "It cost money")
    cli("claim", "update", "loss", "c1", "--analysis", "The log shows it")
    assert "c2, c1" in cli("claim", "move", "loss", "c2", "1")
    assert "GAP g1" in cli("gap", "add", "loss", "c2", "No invoice")
    cite = ("evidence", "add", "loss", "c1", "--source")
    assert "“The crane stood idle" in cli(*cite, "report.txt", "--quote", "The crane stood idle")
    assert "Payment is due" in cli(*cite, "contract.txt", "--passage", "2", "--contradicts")
    assert "Verdict" in cli("chart", "show", "loss", "--full")
    assert "“No beams came" in cli("evidence", "reselect", "loss", "e1", "--span", "0-14")
    assert "REJECTED" in cli("evidence", "reject", "loss", "e2")
    cli("evidence", "approve", "loss", "e2", "--confirm-wording")
    assert "REJECTED" not in cli("evidence", "list", "loss")
    cli("gap", "remove", "loss", "g1", "--etag", "old", status=1)
    for kind, name in (("gap", "g1"), ("evidence", "e2"), ("claim", "c2")):
        assert name in cli(kind, "remove", "loss", name)
    cli("chart", "delete", "loss")
    cli("chart", "show", "loss", status=2)


def test_a_source_is_added_read_revised_and_removed(cli, case):
    Path("memo.txt").write_text("It rained all week.\n")
    assert "1 added" in cli("source", "add", "memo.txt")
    assert "rained all week" in cli("search", "raining")
    assert cli("source", "text", "memo.txt") == "It rained all week.\n"
    cli("source", "download", "memo.txt", status=1)
    cli("source", "download", "memo.txt", "-o", "copy.txt")
    assert Path("copy.txt").read_bytes() == Path("memo.txt").read_bytes()
    assert "version 2" in cli("source", "update", "memo.txt", "--type", "letter")
    assert "letter (stated)" in cli("source", "show", "memo.txt")
    assert "everyone" in cli("source", "restrict", "memo.txt", "--lift")
    cli("source", "remove", "memo.txt")
    assert "memo.txt" not in cli("source", "list")
    assert "removed" in cli("source", "versions", "memo.txt")
    assert "memo.txt" in cli("activity", "--limit", "1")


def test_a_case_is_chosen_by_name_where_there_are_several(cli, case, monkeypatch):
    cli("case", "create", "Other", "--weight", "email=0.6")
    cli("case", "update", "--case", "other", "--minimum-score", "50")
    assert "minimum score 50, email weighs 0.6" in cli("case", "show", "--case", "OTHER")
    assert case in cli("case", "list")
    monkeypatch.delenv("PROOFCHART_CASE")
    assert "--case" in cli("chart", "list", status=2)


def test_a_token_opens_only_what_its_member_is_granted(cli, case, served):
    issued = cli("token", "create", "bot", "--role", "attorney", "--agent", "--json")
    remote = ("--server", served.address, "--token", issued["secret"])
    assert "agent" in cli("member", "whoami", *remote)
    assert "already an agent" in cli("token", "create", "bot", "--role", "attorney", status=1)
    cli("grant", "set", "bot", "edit")
    assert "bot" in cli("grant", "list")
    cli(*REVIEW, *remote, status=1)
    cli("grant", "revoke", "bot")
    cli("chart", "list", *remote, status=2)
    cli("token", "revoke", issued["token"]["id"])
    assert "revoked" in cli("token", "list")
    cli("member", "whoami", *remote, status=1)


def test_organizations_keep_their_members_apart(cli, case, served):
    cli("member", "add", "clerk", "--role", "paralegal")
    assert "disabled" in cli("member", "update", "clerk", "--disable")
    secret = cli("organization", "create", "Firm", "--admin", "boss", "--json")["secret"]
    listed = cli("member", "list", "--server", served.address, "--token", secret, "--json")
    assert [member["name"] for member in listed["members"]] == ["boss"]


def test_watch_prints_a_line_for_each_event(case, started):
    with started("watch", "--after", "0", "--json") as watcher:
        assert json.loads(watcher.stdout.readline())["kind"] == "case_created"
        watcher.terminate()
        assert watcher.wait() == 0


def test_serve_suggests_commands_that_work_and_stops_cleanly(cli, case, started):
    with started("serve", "--data", "own", "--listen", "127.0.0.1:0", "--load", "case.yaml") as up:
        for line in up.stdout:
            if "proofchart.cli" in line:
                assert cli(*shlex.split(line)[3:])
            if " activity " in line:
                break
        up.send_signal(signal.SIGINT)
        assert up.wait() == 0


def test_a_case_file_replaces_other_edits_only_when_told_to(cli, case):
    cli("claim", "update", "breach", "c1", "--text", "Edited in the store")
    Path("other").mkdir()
    Path("other/report.txt").write_text("Uploaded by hand.\n")
    cli("source", "add", "other/report.txt")
    replace("case.yaml", "promised", "agreed")
    replace("record/report.txt", "idle", "still")
    assert cli("assess", "case.yaml", status=1).count("add --overwrite") == 2
    assert "Edited in the store" in cli("chart", "show", "breach")
    assert "by hand" in cli("source", "text", "report.txt")
    assert "Northmill agreed to deliver" in cli("assess", "case.yaml", "--overwrite")
    assert "stood still" in cli("source", "text", "report.txt")


def test_serving_a_case_file_again_keeps_its_review(cli, case, started):
    serve = ("serve", "--data", "own", "--listen", "127.0.0.1:0", "--load", "case.yaml", "--json")
    charts = []
    for command in (REVIEW, ("chart", "show", "breach")):
        with started(*serve) as server:
            assert json.loads(server.stdout.readline())["address"]
            charts.append(cli(*command, "--data", "own", "--json")["chart"])
    assert charts[1]["review"]["state"] == "current"
    assert charts[1]["etag"] == charts[0]["etag"]
