import json
import os
import subprocess
import sys
import uuid
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from proofchart.cli.main import main

PROGRAM = [sys.executable, "-m", "proofchart.cli"]
CASE_FILE = """\
case: {name}
sources: record/
charts:
  - id: breach
    title: Breach of contract
    jurisdiction: Example State
    authority: 1.10
    claims:
      - text: Northmill promised to deliver
        supports:
          - source: contract.txt
            quote: shall deliver 400 steel beams to Quayside
"""
CONTRACT = "Northmill shall deliver 400 steel beams to Quayside.\n\nPayment is due in 30 days.\n"


@pytest.fixture(scope="session")
def started():
    @contextmanager
    def start(*arguments):
        with subprocess.Popen([*PROGRAM, *arguments], stdout=subprocess.PIPE, text=True) as process:
            try:
                yield process
            finally:
                process.terminate()

    return start


@pytest.fixture(scope="session")
def served(tmp_path_factory, started):
    data = str(tmp_path_factory.mktemp("store"))
    with started("serve", "--data", data, "--listen", "127.0.0.1:0", "--json") as server:
        yield SimpleNamespace(data=data, address=json.loads(server.stdout.readline())["address"])


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run a command in a fresh folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("PROOFCHART_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PROOFCHART_MODELS", "false")

    def run(*arguments, status=0, stdin=None):
        result = CliRunner().invoke(main, arguments, input=stdin, env={"COLUMNS": "120"})
        assert result.exit_code == status, result.output
        assert "a fault in Proofchart" not in result.output
        return json.loads(result.stdout) if "--json" in arguments and not status else result.output

    return run


@pytest.fixture
def case(cli, served, tmp_path, monkeypatch):
    """A loaded case of its own in the served store, chosen through the environment."""
    name = f"Case {uuid.uuid4().hex}"
    (tmp_path / "record").mkdir()
    (tmp_path / "record/contract.txt").write_text(CONTRACT)
    (tmp_path / "record/report.txt").write_text("No beams came. The crane stood idle.\n")
    (tmp_path / "case.yaml").write_text(CASE_FILE.format(name=name))
    monkeypatch.setenv("PROOFCHART_DATA", served.data)
    monkeypatch.setenv("PROOFCHART_CASE", name.upper())
    cli("assess", "case.yaml")
    return name
