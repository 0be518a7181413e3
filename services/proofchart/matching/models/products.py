"""Multiplying tokens by a layer's weights, which is nearly all of a model's work."""

from proofchart.matching.models.graph import Array, Graph, Value


class FloatProducts:
    """Weights are given as they are stored: a row for each output."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def product(self, tokens: Value, weight: Array) -> Value:
        return self._graph.op("MatMul", tokens, weight.T)

    def spiky_product(self, tokens: Value, weight: Array) -> Value:
        return self.product(tokens, weight)
