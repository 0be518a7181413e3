"""Multiplying tokens by a layer's weights, which is nearly all of a model's work."""

import numpy as np

from proofchart.matching.models.graph import Array, Graph, Value, ints, scalar

BYTE_MAX = 255
WEIGHT_MAX = 127
LEAST_STEP = 1e-9
CENTERED_ZERO = 128
# GELU's output is never below -0.17, so most of a byte's range goes to what lies above zero.
GELU_ZERO = 24
GELU_BLOCKS = 4


class FloatProducts:
    """Weights are given as they are stored: a row for each output."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def product(self, tokens: Value, weight: Array) -> Value:
        return self._graph.op("MatMul", tokens, weight.T)

    def product_after_gelu(self, tokens: Value, weight: Array) -> Value:
        return self.product(tokens, weight)


class Int8Products(FloatProducts):
    """The same in bytes. Each token has its own scale, so that no token coarsens another."""

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self._rounded: dict[Value, tuple[Value, Value]] = {}

    def product(self, tokens: Value, weight: Array) -> Value:
        return self._product(tokens, weight, CENTERED_ZERO)

    def product_after_gelu(self, tokens: Value, weight: Array) -> Value:
        """A few of these inputs dwarf the rest, so each block of them has its own scale too."""
        op = self._graph.op
        size = weight.shape[1] // GELU_BLOCKS
        parts = []
        for start in range(0, weight.shape[1], size):
            block = op("Slice", tokens, ints(start), ints(start + size), ints(2))
            parts.append(self._product(block, weight[:, start : start + size], GELU_ZERO))
        return op("Sum", *parts)

    def _product(self, tokens: Value, weight: Array, zero: int) -> Value:
        if tokens not in self._rounded:
            self._rounded[tokens] = self._round(tokens, zero)
        rounded, steps = self._rounded[tokens]
        weights, scales = round_weights(weight)
        product = self._graph.fused(
            "MatMulIntegerToFloat", rounded, weights.T, scalar(1), scales, np.array(zero, np.uint8)
        )
        return self._graph.op("Mul", product, steps)

    def _round(self, tokens: Value, zero: int) -> tuple[Value, Value]:
        op = self._graph.op
        above = op("Div", op("ReduceMax", tokens, ints(-1)), scalar(BYTE_MAX - zero))
        below = op("Div", op("ReduceMin", tokens, ints(-1)), scalar(-zero))
        steps = op("Max", above, below, scalar(LEAST_STEP))
        scaled = op("Div", tokens, steps)
        return op("QuantizeLinear", scaled, scalar(1), np.array(zero, np.uint8)), steps


def round_weights(weight: Array) -> tuple[Array, Array]:
    """Return signed bytes, and a scale for each output.

    AVX2 adds neighboring products in 16 bits and clips what overflows, so the sum of each two
    neighbors has to fit in a byte as well.
    """
    neighbors = weight[:, ::2] + weight[:, 1::2]
    reach = np.maximum(abs(weight).max(axis=1), abs(neighbors).max(axis=1))
    scales = np.maximum(reach / WEIGHT_MAX, LEAST_STEP)
    return np.rint(weight / scales[:, None]).astype(np.int8), scales
