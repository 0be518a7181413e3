import asyncio
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from tests.support.scripted_model import NAME, garbage, scripted_model

REQUESTS = Path(__file__).parents[2] / "examples/requests"


@pytest.fixture
def with_model(cli, monkeypatch):
    """A command needs the main thread and its own loop, so the model's loop stands aside."""
    aside, stack = asyncio.Runner(loop_factory=asyncio.new_event_loop), AsyncExitStack()

    def run(command, replies, status=0):
        script = aside.run(stack.enter_async_context(scripted_model(*replies)))
        for name, value in script.environment.items():
            monkeypatch.setenv(name, value)
        return cli(command, str(REQUESTS / f"{command}.yaml"), "--agents", "llm", status=status)

    with aside:
        yield run
        aside.run(stack.aclose())


def test_a_models_words_carry_its_name_and_what_was_dropped_is_listed(with_model):
    critique = {
        "path": "literal",
        "source_id": "R1",
        "quote": "on account",
        "weakness": "That is a part payment.",
        "remedy": "Cite the rest.",
        "severity": "material",
    }
    critiques = {"critiques": [critique, critique | {"quote": "never paid"}]}
    output = with_model("deliberate", [{"arguments": []}, critiques, {"defenses": []}])
    assert f"by {NAME} · severity" in output
    assert "on ledger" in output
    assert "Dropped     The model's critique" in output


def test_a_model_that_fails_midway_leaves_no_result(with_model):
    output = with_model("deliberate", [{"arguments": []}, garbage(), garbage()], status=2)
    assert "Literal path" in output
    assert "Best path" not in output


def test_a_dropped_alternative_is_shown_with_the_verdict(with_model):
    invented = [{"fact": "F1", "quote": "swap is full"}]
    draft = {"hypothesis": "Memory runs out", "supported_by": invented, "contradicted_by": []}
    assert "Dropped     “Memory runs out”" in with_model("adjudicate", [draft])
