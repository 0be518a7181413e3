import json
import shlex
import shutil
import uuid
from pathlib import Path

import pytest

HARBOR = Path(__file__).parents[2] / "examples/harbor-article"


def flowing(output):
    return " ".join(output.split())


def offered(output, *words):
    """The arguments of the next command that has these words."""
    [line] = [line for line in output.splitlines() if f" {' '.join(words)} " in line]
    arguments = shlex.split(line)
    return arguments[arguments.index(words[0]) :]


def chart_of(cli):
    return cli("article", "matrix", "harbor", "--json")["chart"]


def claim_with(chart, words):
    [claim] = [claim for claim in chart["claims"] if words in claim["text"]]
    return claim


@pytest.fixture
def planned(cli, served, tmp_path, monkeypatch):
    shutil.copytree(HARBOR, tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("PROOFCHART_DATA", served.data)
    monkeypatch.setenv("PROOFCHART_CASE", name := f"Case {uuid.uuid4().hex}")
    cli("case", "create", name)
    return cli("article", "plan", "harbor", "plan.md")


@pytest.fixture
def drafted(cli, planned):
    cli("article", "research", "research-sufficient.yaml", "--article", "harbor")
    cli("article", "draft", "harbor", "draft.md")
    cli("suggest", "harbor")


def test_both_sets_of_research_go_through_the_workflow(cli, planned):
    assert "PLANNED" in planned
    assert "has not been checked" in cli("article", "draft", "harbor", "draft.md", status=1)

    thin = cli("article", "research", "research-insufficient.yaml", "--article", "harbor", status=1)
    assert "PLAN_REVISION_REQUIRED" in thin
    assert "skerry-ferry” lacks the text" in flowing(thin)
    blockers = chart_of(cli)["article"]["blockers"]
    assert [blocker["section"] for blocker in blockers] == ["The contract", "The island"]
    assert "under the case's minimum" in blockers[0]["reason"]
    refused = flowing(cli("article", "draft", "harbor", "draft.md", status=1))
    assert all(blocker["reason"] in refused for blocker in blockers)

    enough = cli("article", "research", "research-sufficient.yaml", "--article", "harbor")
    assert "READY_TO_DRAFT" in enough
    draft = cli("article", "draft", "harbor", "draft.md")
    assert "IN_REVIEW" in draft
    cli(*offered(draft, "suggest", "harbor"))

    blockers = chart_of(cli)["article"]["blockers"]
    assert {blocker["kind"] for blocker in blockers} == {"unsupported_claim", "failed_quotation"}
    refused = flowing(cli("article", "approve", "harbor", status=1))
    assert all(blocker["reason"] in refused for blocker in blockers)

    cli(*offered(cli("article", "matrix", "harbor"), "evidence", "approve"))
    gossip, audited = claim_with(chart_of(cli), "104,000")["evidence"]
    assert (gossip["state"], audited["state"]) == ("proposed", "approved")
    assert "APPROVED" in cli(*offered(cli("article", "matrix", "harbor"), "article", "approve"))
    assert "APPROVED" in cli("chart", "list")

    audit = Path("retrieved/audit.txt")
    audit.write_text(audit.read_text().replace("104,000", "174,000"))
    assert "now stale" in flowing(cli("article", "research", "research-sufficient.yaml"))
    shown = cli("chart", "show", "harbor")
    assert "IN_REVIEW" in shown
    assert "WITHDRAWN" in shown
    assert "Authority" not in shown
    assert "cites a source that changed" in cli("article", "approve", "harbor", status=1)


def test_a_refusal_gives_a_program_every_blocker(cli, drafted):
    output = cli("article", "approve", "harbor", "--json", status=1)
    assert json.loads(output.splitlines()[0])["chart"]["article"] == chart_of(cli)["article"]


def test_filters_narrow_the_matrix_but_hide_no_blocker(cli, drafted):
    shown = flowing(cli("article", "matrix", "harbor", "--section", "the island", "--risk", "high"))
    assert "212 sailings" in shown
    assert "quality 75" in shown
    assert "$4.2 million" not in shown
    assert shown.count("BLOCKER") == len(chart_of(cli)["article"]["blockers"])
    assert "0 of " in cli("article", "matrix", "harbor", "--status", "supported")


def test_approving_by_claim_leaves_the_other_claims_alone(cli, drafted):
    ferry = claim_with(chart_of(cli), "212")["id"]
    cli("evidence", "approve", "harbor", "--claim", ferry)
    assert [c["id"] for c in chart_of(cli)["claims"] if c["status"] == "supported"] == [ferry]
    assert "no proposed support" in cli("evidence", "approve", "harbor", "--claim", ferry, status=2)


def test_a_command_from_the_matrix_is_refused_once_the_article_has_changed(cli, drafted):
    approving = offered(cli("article", "matrix", "harbor"), "evidence", "approve")
    cli("claim", "add", "harbor", "The harbor has 40 berths.")
    assert "changed" in cli(*approving, status=1)


def test_corrections_to_claims_log_their_reasons(cli, drafted):
    chart = chart_of(cli)
    ferry, clinic = (claim_with(chart, words)["id"] for words in ("212", "clinic"))
    assert "low risk" in cli("claim", "risk", "harbor", ferry, "low", "--reason", "Widely known")
    assert "reason" in cli("claim", "remove", "harbor", clinic, status=2)
    cli("claim", "update", "harbor", clinic, "--text", "Patients waited.", "--reason", "Too exact")
    cli("claim", "remove", "harbor", clinic, "--reason", "Cut for length")
    activity = flowing(cli("activity"))
    assert all(why in activity for why in ("Widely known", "Too exact", "Cut for length"))


def test_the_policy_says_how_much_evidence_a_section_needs(cli, planned):
    cli("article", "research", "research-sufficient.yaml", "--article", "harbor")
    assert "READY_TO_DRAFT" in cli("article", "check-plan", "harbor")
    assert "evidence per section 2" in cli("case", "update", "--evidence-per-section", "2")
    assert "The island has 1 of the 2" in cli("article", "check-plan", "harbor", status=1)


def test_a_plan_cut_to_its_evidence_passes(cli, planned):
    cli("article", "research", "research-insufficient.yaml", "--article", "harbor", status=1)
    Path("plan.md").write_text(Path("plan.md").read_text().partition("## The contract")[0])
    cli("article", "plan", "harbor", "plan.md")
    assert "READY_TO_DRAFT" in cli("article", "check-plan", "harbor")


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ("{title: B, file: absent.txt}", "no such file"),
        ("{title: B, file: ../outside.txt}", "must be in the research file's folder"),
        ("{title: B, file: page.html}", "must be a .txt or .md file"),
        ("{title: B, file: plan.md, text: Words}", "not both"),
        ("{title: B, quality_score: 140}", "quality_score"),
        ("{summary: Nameless}", "is required"),
    ],
)
def test_a_bad_item_is_placed_and_nothing_is_stored(cli, planned, item, cause):
    Path("bad.yaml").write_text(f"- {{title: A, text: Fine}}\n- {item}\n")
    output = cli("article", "research", "bad.yaml", status=2)
    assert "bad.yaml, item 2" in output
    assert cause in output
    assert cli("source", "list", "--json")["sources"] == []


def test_suggestions_on_an_element_count_only_once_approved(cli, case):
    cli("claim", "add", "breach", "Payment is due in 30 days.")
    output = flowing(cli("suggest", "breach", "--claim", "c2"))
    assert "PROPOSED" in output
    assert "No model judged" in output
    assert "only once a person approves it" in output
    assert cli("chart", "show", "breach", "--json")["chart"]["claims"][1]["status"] == "unsupported"
    assert "Nothing new was found" in cli("suggest", "breach", "--claim", "c2")


def test_only_a_plan_makes_an_article(cli, case):
    creating = ("chart", "create", "story", "--title", "Story", "--kind", "article")
    assert "is not one of" in cli(*creating, status=2)
    assert "not an article" in cli("article", "plan", "breach", "record/report.txt", status=2)
