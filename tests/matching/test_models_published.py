"""The published models. Exact figures are those that their model cards print."""

import subprocess
import sys

import numpy as np
import pytest

from proofchart.matching.models import Models

pytestmark = pytest.mark.models

LEASE = "The tenant shall pay the rent on the first day of each month."
CLAIMS = ("Rent is paid monthly.", "The flat has a garden.", "The tenant never has to pay rent.")


@pytest.fixture(scope="module")
def models():
    return Models()


def test_a_paraphrase_lies_nearer_than_another_subject(models):
    lease, paraphrase, other = models.embed([LEASE, *CLAIMS[:2]])
    assert lease @ lease == pytest.approx(1, abs=1e-5)
    assert lease @ paraphrase > lease @ other + 0.3


def test_the_reranker_gives_its_published_logit(models):
    pair = ("How many people live in Berlin?", "Berlin is well known for its museums.")
    assert models.rerank([pair])[0] == pytest.approx(-4.320078, abs=1e-3)


def test_stances_come_as_entailment_neutral_contradiction(models):
    assert models.entail([(LEASE, claim) for claim in CLAIMS]).argmax(axis=1).tolist() == [0, 1, 2]


def test_a_stance_does_not_depend_on_its_batch(models):
    pairs = [(LEASE, f"Rent is due on day {day}.") for day in range(1, 7)]
    alone = np.concatenate([models.entail([pair]) for pair in pairs])
    np.testing.assert_allclose(models.entail(pairs), alone, atol=1e-6)


def test_a_built_model_loads_without_the_hub(models):
    models.embed([LEASE])
    program = (
        "import sys; from proofchart.matching.models import Models; Models().embed(['a']); "
        "print({'onnx', 'huggingface_hub'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
