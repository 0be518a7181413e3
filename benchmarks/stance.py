"""Stance against stock `transformers`, and the memory that the three models take."""

import itertools
import json
import multiprocessing
import os
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from proofchart.matching.models import Models
from proofchart.matching.models.catalog import ENTAILER

ENVIRONMENT = Path(__file__).resolve().parents[1] / ".venv-peers-stance"
PEER = Path(__file__).with_name("stance_peer.py")
STANCES = ("entailment", "neutral", "contradiction")

PASSAGES = (
    "The Recipient shall hold the Confidential Information in strict confidence, and shall not "
    "disclose it to any third party without the prior written consent of the Discloser.",
    "The Recipient may share the Confidential Information with those of its employees and "
    "advisers who need it for the Purpose, provided that each is bound by duties no less strict "
    "than these, and the Recipient answers for any breach by them as if it were its own.",
    "Within ten (10) days of a written request, the Recipient shall return or destroy all copies "
    "of the Confidential Information, save one that its counsel may keep for the record.",
    "This Agreement ends two years after the Effective Date, but the duties in Sections 2 and 3 "
    "survive for five years more.",
    "Nothing in this Agreement grants the Recipient any licence, title or other right in the "
    "Confidential Information, or obliges either party to enter into any further transaction.",
    "If a court or regulator compels disclosure, the Recipient shall, where the law allows, give "
    "the Discloser prompt notice, so that it may seek a protective order at its own expense, and "
    "shall disclose only the part that its counsel advises is required.",
)
CLAIMS = (
    "The Recipient must keep the information secret.",
    "The Recipient may give the information to anyone it likes.",
    "Some employees of the Recipient may be shown the information.",
    "The Recipient may keep a copy of the information.",
    "Some duties continue after the Agreement ends.",
    "The Agreement has no end date.",
    "The Recipient becomes the owner of the information.",
    "The Recipient must tell the Discloser if a court orders disclosure.",
    "The Discloser pays a fee of $5,000 a year.",
    "Disputes are settled by arbitration.",
)
PAIRS = list(itertools.product(PASSAGES, CLAIMS))


async def stance(bench):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh_process:
        ours, labels, peak = fresh_process.submit(with_proofchart).result()
    for precision, (seconds, theirs) in with_transformers().items():
        stock = precision == "stock"
        bench.report(
            f"Stance of {len(PAIRS)} pairs, against {precision} transformers",
            seconds / ours,
            "times",
            at_least=6 if stock else None,
            detail=f"{len(PAIRS) / ours:.1f} to {len(PAIRS) / seconds:.1f} pairs a CPU-second",
        )
        same = sum(mine == other for mine, other in zip(labels, theirs, strict=True))
        bench.report("The same label", 100 * same / len(PAIRS), "%", at_least=98)
    bench.report("Peak memory with all three models", peak / 1e6, "MB", at_most=1500)


def with_proofchart():
    """Loading is not timed, here or in the peer."""
    models = Models()
    models.embed(PASSAGES)
    models.rerank(PAIRS)
    models.entail(PAIRS[:1])
    began = time.process_time()
    labels = [STANCES[best] for best in models.entail(PAIRS).argmax(axis=1)]
    seconds = time.process_time() - began
    unit = 1 if sys.platform == "darwin" else 1024
    return seconds, labels, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def with_transformers():
    python = ENVIRONMENT / "bin/python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    pins = PEER.with_suffix(".txt")
    subprocess.run([python, "-m", "pip", "install", "--quiet", "-r", pins], check=True)
    done = subprocess.run(
        [python, "-P", PEER],
        input=json.dumps([ENTAILER.name, PAIRS]),
        # Otherwise PyTorch's idle threads spin, and their waiting would count as its work.
        env=os.environ | {"OMP_WAIT_POLICY": "PASSIVE"},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return json.loads(done.stdout.splitlines()[-1])
