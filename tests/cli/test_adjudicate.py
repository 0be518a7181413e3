import json
import re
from pathlib import Path

import pytest

INQUIRY = """\
  - id: idle
    kind: inquiry
    title: Why was the site idle?
    claims:
      - text: The steel was late
        investigators: [site agent, {investigator: buyer, confidence: 0.4}]
        supports:
          - {source: report.txt, quote: No beams came., confidence: 0.9, kind: reproduction}
"""


def branch(hypothesis, *findings, **more):
    evidence = [
        {"source": finding, "finding": finding, "confidence": 0.8, "type": "supporting"} | more
        for finding in findings
    ]
    return {"hypothesis": hypothesis, "evidence": evidence}


def adjudicate(cli, *branches, status=0):
    return cli("adjudicate", "-", stdin=json.dumps({"branches": branches}), status=status)


def in_order(output, *parts):
    return re.search(".*".join(map(re.escape, parts)), output, re.DOTALL)


def add_inquiry(text=INQUIRY):
    Path("case.yaml").write_text(Path("case.yaml").read_text() + text)


def test_a_verdict_gives_cause_fragility_and_next_test_before_the_tree(cli):
    output = adjudicate(cli, branch("A lock", "Jobs overlap", "It waits"), branch("Disk", "Slow"))
    parts = ["Cause       A lock", "Turns on", "Caps", "Challenge", "approved 0 of 3", "Next test"]
    assert in_order(output, *parts, "Reasoning tree", "+0.80", "capped at 0.79")


def test_a_verdict_with_no_cause_says_so_and_escalates(cli):
    output = adjudicate(cli, *(branch(name, "Slow", confidence=0.3) for name in "AB"), branch("C"))
    assert in_order(output, "None is named", "New evidence is needed", "unassessed", "Separates")


def test_a_compound_cause_shows_what_each_part_leaves_out(cli):
    answered = branch("Disk", "Idle", type="disconfirming", confidence=0.1, addressed="Briefly")
    output = adjudicate(cli, branch("A lock", "Jobs overlap"), branch("Disk", "Slow"), answered)
    assert "A lock, alone, leaves out “Slow”" in output


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"confidence": 85}, "confidence"),
        ({"confidence": "NaN"}, "confidence"),
        ({"id": "x"}, "id"),
    ],
)
def test_a_bad_finding_is_refused_by_file_and_field(cli, change, field):
    output = adjudicate(cli, branch("A", "One", "Two", **change), status=2)
    assert re.match(rf"Error: standard input, branch 1, evidence \d, {field}", output)


def test_an_inquiry_leads_with_its_verdict_and_asks_for_no_review(cli, case):
    add_inquiry()
    cli("assess", "case.yaml")
    output = cli("chart", "show", "idle")
    assert in_order(output, "Why was the site idle?", "Cause", "Next test", "For e1")
    assert "buyer (0.40 sure), site agent" in output
    assert not re.search("Authority|Review|reviewed", output)
    assert cli("adjudicate", "--chart", "idle", "--json")["rootCause"] == "The steel was late"
    assert "inquiry" in cli("adjudicate", "--chart", "breach", status=2)


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("0.9", "85", "supports 1, confidence"),
        ("0.9", ".nan", "supports 1, confidence"),
        ("0.4", "40", "investigator 2, confidence"),
        ("reproduction", "hunch", "supports 1, kind"),
    ],
)
def test_a_bad_rating_is_placed_in_the_case_file(cli, case, old, new, place):
    add_inquiry(INQUIRY.replace(old, new))
    assert f"case.yaml, chart idle, claim 1, {place}" in cli("assess", "case.yaml", status=2)


def test_an_inquiry_is_built_by_commands_and_rating_changes_only_what_is_given(cli, case):
    def rating(*options):
        saved = cli("evidence", "rate", "idle", "e1", *options, "--json")
        return saved["chart"]["claims"][0]["evidence"][0]["rating"]

    cli("chart", "create", "idle", "--kind", "inquiry", "--title", "Why?")
    assert "no hypotheses" in cli("chart", "show", "idle")
    cli("claim", "add", "idle", "The steel was late")
    cite = ("evidence", "add", "idle", "c1", "--source", "report.txt", "--quote", "No beams came.")
    cli(*cite, "--confidence", "85", status=2)
    cli(*cite, "--confidence", "0.9", "--kind", "reproduction", "--fact", "steel")
    before = rating("--timestamp", "noon")
    assert (before["confidence"], before["kind"], before["fact"]) == (0.9, "reproduction", "steel")
    assert rating("--confidence", "0", "--fact", "") == before | {"confidence": 0, "fact": ""}
    assert "confidence" not in rating("--by-merit")
    back = ("claim", "back", "idle", "c1", "--investigator", "buyer", "--status", "killed")
    assert "buyer (killed; Out of time)" in cli(*back, "--reason", "Out of time")
    assert "Held by buyer" in cli("adjudicate", "--chart", "idle")


def test_a_verdict_says_what_it_leaves_out_as_stale(cli, case):
    add_inquiry()
    cli("assess", "case.yaml")
    Path("record/report.txt").write_text("No beams came. It rained.\n")
    for command in (("assess", "case.yaml"), ("adjudicate", "--chart", "idle")):
        assert "since a source changed: e1" in cli(*command)


def test_a_long_list_of_facts_is_cut_and_says_so(cli):
    output = adjudicate(cli, branch("A lock", *(f"Job {number} waited" for number in range(53))))
    assert "and 3 more" in output
