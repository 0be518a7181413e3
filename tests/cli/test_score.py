import json
import subprocess
import sys

ITEMS = [
    {"claim": f"c{n % 4}", "sourceDoc": f"{kind}_{n}.pdf", "stance": "supports", "verified": n < 9}
    for n, kind in enumerate(["contract", "email", "draft"] * 4)
]


def test_a_split_file_scores_as_a_whole_one(cli, monkeypatch):
    whole = cli("score", "-", "--reliable", "--json", stdin=json.dumps(ITEMS))
    monkeypatch.setenv("PROOFCHART_MAX_SCORING_ITEMS", "5")
    assert cli("score", "-", "--reliable", "--json", stdin=json.dumps(ITEMS)) == whole
    assert 0 < len(whole["items"]) < whole["summary"]["total"] == 12


def test_an_error_in_a_later_batch_has_the_files_item_number(cli, monkeypatch):
    monkeypatch.setenv("PROOFCHART_MAX_SCORING_ITEMS", "5")
    items = json.dumps([*ITEMS, {"specificity": 7}])
    assert "item 13, specificity" in cli("score", "-", stdin=items, status=2)


def test_users_text_is_never_markup_or_a_control_sequence(cli):
    output = cli("score", "-", stdin=json.dumps([{"id": "[red]\x1b[2J"}]))
    assert "[red]\ufffd[2J" in output


def test_help_loads_neither_grpc_nor_rich():
    command = [sys.executable, "-X", "importtime", "-m", "proofchart.cli", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "assess" in done.stdout
    assert "grpc" not in done.stderr
    assert "rich" not in done.stderr
