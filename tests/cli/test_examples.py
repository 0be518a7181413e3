import shlex
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
OUTAGE = str(EXAMPLES / "checkout-outage/case.yaml")


def flowing(output):
    return " ".join(output.split())


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*/case.yaml")), ids=lambda p: p.parent.name)
def test_every_example_case_is_assessed(cli, path):
    assert "not probabilities" in flowing(cli("assess", str(path), "--full"))


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("requests/*")), ids=lambda path: path.stem)
def test_every_example_request_is_answered_with_the_notice(cli, path):
    assert "does not generate or validate law" in flowing(cli(path.stem, str(path)))


def test_the_majority_is_wrong_about_the_outage(cli):
    verdict = cli("assess", OUTAGE, "--json")["charts"][0]["verdict"]
    assert verdict["rootCause"].startswith("Release 4.18")
    assert verdict["patterns"] == ["wrong_consensus", "minority_correct"]
    assert verdict["hypotheses"][-1]["supporting"][0]["mentions"] == 3
    assert "timed out" in verdict["nonSeparatingFacts"][0]["finding"]
    assert "West ran release 4.18" in verdict["nextTest"]


def test_the_readmes_walk_through_lifts_the_cap_on_the_outages_cause(cli):
    Path("examples").symlink_to(EXAMPLES)
    lines = (EXAMPLES / "README.md").read_text().partition("## The harbor")[0].splitlines()
    first, *_, last = (cli(*shlex.split(x)[1:]) for x in lines if x.startswith("proofchart "))
    assert "0.69 moderate" in first
    assert "0.89 strong" in last
