"""From a model's published weights to a graph that gives the answer to its task."""

import json
from pathlib import Path

from safetensors import safe_open

from proofchart.matching.models.bert import Bert
from proofchart.matching.models.catalog import CONFIG, GRAPH, WEIGHTS, Model
from proofchart.matching.models.deberta import Deberta
from proofchart.matching.models.graph import Array, Graph, Value, ints
from proofchart.matching.models.products import FloatProducts

ARCHITECTURES = {"bert": Bert, "deberta-v2": Deberta}
STANCES = ("entailment", "neutral", "contradiction")


def write_network(model: Model, source: Path, built: Path) -> None:
    config = json.loads((source / CONFIG).read_bytes())
    with (built / "weights.bin").open("wb") as weights:
        graph = Graph(weights)
        network = ARCHITECTURES[config["model_type"]](
            graph,
            config,
            lambda name: _read_weight(source / WEIGHTS, name),
            FloatProducts(graph),
        )
        head = {"embed": _embedding, "rerank": _relevance, "entail": _stances}[model.task]
        graph.save(built / GRAPH, *head(network))


def _read_weight(path: Path, name: str) -> Array:
    """Open the file afresh each time, so that the pages already read leave memory."""
    with safe_open(path, "numpy") as file:
        [stored] = {name, f"bert.{name}", f"deberta.{name}"}.intersection(file.keys()) or {name}
        weight: Array = file.get_tensor(stored)
        return weight


def _embedding(network: Bert) -> tuple[Value, int]:
    op = network.graph.op
    mean = op("ReduceMean", network.encode(first_token_only=False), ints(1), keepdims=0)
    return op("LpNormalization", mean), network.config["hidden_size"]


def _relevance(network: Bert) -> tuple[Value, int]:
    return _logits(network, [0]), 1


def _stances(network: Bert) -> tuple[Value, int]:
    numbers = {label.lower(): int(number) for number, label in network.config["id2label"].items()}
    logits = _logits(network, [numbers[stance] for stance in STANCES])
    return network.graph.op("Softmax", logits), len(STANCES)


def _logits(network: Bert, labels: list[int]) -> Value:
    weight, bias = network.affine("classifier")
    logits = network.dense(network.pooled(), weight[labels], bias[labels])
    return network.graph.op("Squeeze", logits, ints(1))
