"""One-shot commands, against an interpreter that only imports grpc."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.bench import ms
from benchmarks.prose import Prose, text_of

ROUNDS = 9
PROOFCHART = Path(sys.executable).with_name("proofchart")


async def starting(bench):
    paragraphs, source = Prose(8).paragraphs(30), bench.lobby.folder / "letter.txt"
    source.write_text(text_of(paragraphs))
    commands = [
        [sys.executable, "-c", "import grpc"],
        [PROOFCHART, "--help"],
        [PROOFCHART, "quote", paragraphs[10][0], "--source", source],
    ]
    environment = with_bytecode(bench.lobby.folder / "bytecode")
    _first, *rounds = (
        [seconds_to_run(command, environment) for command in commands] for _ in range(1 + ROUNDS)
    )
    floor, helping, quoting = map(statistics.median, zip(*rounds, strict=True))
    for name, seconds, target in (("--help", helping, None), ("quote", quoting, 5)):
        bench.report(
            f"Run `proofchart {name}`, against `import grpc`",
            seconds / floor,
            "times",
            at_most=target,
            detail=f"{ms(seconds)} to {ms(floor)}",
        )


def with_bytecode(cache):
    """An installed program is compiled once, even where this shell has turned that off."""
    kept = {name: value for name, value in os.environ.items() if "PROOFCHART" not in name}
    return kept | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(cache)}


def seconds_to_run(command, environment):
    began = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, env=environment, check=True)
    return time.perf_counter() - began
