"""From a model's published weights to a graph that gives the answer to its task."""

import json
import os
from functools import partial
from pathlib import Path

from safetensors import safe_open

from proofchart.matching.models.bert import Bert
from proofchart.matching.models.catalog import CONFIG, FLOAT_GRAPH, INT8_GRAPH, WEIGHTS, Model
from proofchart.matching.models.deberta import Deberta
from proofchart.matching.models.graph import Array, Graph, Value, WeightFile, ints
from proofchart.matching.models.products import FloatProducts, Int8Products

ARCHITECTURES = {"bert": Bert, "deberta-v2": Deberta}
STANCES = ("entailment", "neutral", "contradiction")


def write_network(model: Model, source: Path, built: Path) -> None:
    config = json.loads((source / CONFIG).read_bytes())
    architecture = ARCHITECTURES[config["model_type"]]
    head = {"embed": _embedding, "rerank": _relevance, "entail": _stances}[model.task]
    forms = {FLOAT_GRAPH: FloatProducts} | ({INT8_GRAPH: Int8Products} if model.int8 else {})
    stored = partial(_read_weight, source / WEIGHTS)
    with (built / "weights.bin").open("wb") as file:
        weights = WeightFile(file)
        for name, products in forms.items():
            graph = Graph(weights)
            graph.save(built / name, *head(architecture(graph, config, stored, products(graph))))
        file.flush()
        os.fsync(file.fileno())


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
