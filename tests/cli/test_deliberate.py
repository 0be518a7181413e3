import json
import re
import shlex

import pytest

REQUEST = {
    "question": "Notice was given",
    "paths": [{"type": "literal", "argument": "The letter says so", "baseScore": 1}],
    "critiques": [
        {"id": "k", "target": "literal", "severity": 0.8, "content": "Never sent", "remedy": "Ask"}
    ],
    "defenses": [{"responseTo": "k", "defense": "Logged", "evidence": "Receipt", "strength": 0.5}],
}
CRITIQUE = ("critique", "add", "breach", "c1", "It was never signed", "--severity")


def deliberate(cli, *options, status=0, **changes):
    return cli("deliberate", "-", *options, stdin=json.dumps(REQUEST | changes), status=status)


def test_a_hearing_reads_in_order_and_ends_with_the_best_path(cli):
    output = deliberate(cli, "--agents", "none")
    said = ["The letter says so", "Never sent", "Remedy: Ask", "severity 0.80", "id k", "Logged"]
    said += ["stands at 0.40", "−0.10", "literal · conditional · solidity 0.90"]
    assert re.search(".*".join(map(re.escape, said)), output, re.DOTALL)


def test_the_agents_option_beats_the_file(cli):
    def authors(*options):
        result = deliberate(cli, "--json", *options, config={"agents": "none"})
        return {turn["author"] for turn in result["exchange"]}

    assert "builtin" in authors("--agents", "builtin") - authors()


def test_a_model_that_is_not_configured_is_an_error_and_no_result(cli):
    output = deliberate(cli, "--agents", "llm", status=2)
    assert "PROOFCHART_LLM_URL" in output
    assert "Best path" not in output


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"target": "moral"}, "critique 2, target"),
        ({"target": "procedural"}, "critique 2, target"),
        ({"severity": 85}, "critique 2, severity"),
        ({"severity": float("nan")}, "critique 2, severity"),
        ({"id": "k"}, "critique 2, id"),
    ],
)
def test_a_bad_critique_is_refused_by_file_and_field(cli, change, place):
    sound = REQUEST["critiques"][0]
    output = deliberate(cli, status=2, critiques=[sound, sound | {"id": "other"} | change])
    assert output.startswith(f"Error: standard input, {place}")


@pytest.mark.parametrize(
    "options",
    [(), ("a", "--chart", "b"), ("a", "--claim", "c1"), ("a", "--json", "--mermaid")],
)
def test_options_that_do_not_go_together_are_refused(cli, options):
    assert "Usage:" in cli("deliberate", *options, status=2)


def test_a_server_hears_a_file_as_the_engine_alone_does(cli, case, served):
    secret = cli("token", "create", "advocate", "--role", "attorney", "--json")["secret"]
    assert deliberate(cli, "--server", served.address, "--token", secret) == deliberate(cli)


def test_a_proposal_comes_with_the_command_that_cites_it(cli, case):
    cli("claim", "add", "breach", "The crane stood idle")
    output = cli("deliberate", "--chart", "breach", "--claim", "C2")
    assert "Northmill promised" not in output
    command = shlex.split(next(line for line in output.splitlines() if " --span " in line))
    assert "The crane stood idle.”" in cli(*command[command.index("evidence") :])
    results = cli("deliberate", "--chart", "breach", "--json")["results"]
    assert [(each["claim"]["id"], each["stored"]) for each in results] == [
        ("c1", True),
        ("c2", True),
    ]
    assert "no claim c9" in cli("deliberate", "--chart", "breach", "--claim", "c9", status=2)


def test_filings_are_heard_listed_and_withdrawn(cli, case):
    assert "severity" in cli(*CRITIQUE, "85", status=2)
    assert "severity" in cli(*CRITIQUE, "nan", status=2)
    assert "Critique f1" in cli(*CRITIQUE, "0.9", "--remedy", "Find the signed copy")
    assert "every path is rejected" in cli("deliberate", "--chart", "breach")
    cli("defense", "add", "breach", "c1", "f1", "Both sides performed it", "--evidence", "e1")
    assert "Best path   literal" in cli("deliberate", "--chart", "breach")
    shown = cli("chart", "show", "breach")
    assert "It was never signed" in shown
    assert "answers f1 · cites e1" in shown
    assert "no filed defense f1" in cli("defense", "withdraw", "breach", "f1", status=2)
    assert "f1, f2" in cli("critique", "withdraw", "breach", "f1")


def test_a_built_in_critique_is_answered_straight_after_an_edit(cli, case):
    store = ("--data", "own")
    cli("assess", "case.yaml", *store)
    cli("gap", "add", "breach", "c1", "The signature page", *store)
    raised = re.search(r"id (builtin:\S+)", cli("deliberate", "--chart", "breach", *store))[1]
    cli("claim", "update", "breach", "c1", "--analysis", "See clause 1", *store)
    assert "no strength" in cli("defense", "add", "breach", "c1", raised, "It is moot", *store)
    assert "f1" in cli("defense", "withdraw", "breach", "f1", *store)
