"""The BERT encoder, as a graph."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from onnx import TensorProto

from proofchart.matching.models.graph import IDS, SEGMENTS, Array, Graph, Value, ints
from proofchart.matching.models.products import FloatProducts


class Bert:
    PROJECTIONS = ("query", "key", "value")

    def __init__(
        self,
        graph: Graph,
        config: Mapping[str, Any],
        stored: Callable[[str], Array],
        products: FloatProducts,
    ) -> None:
        self.graph, self.config, self.stored, self.products = graph, config, stored, products
        self.heads: int = config["num_attention_heads"]
        self.head_size: int = config["hidden_size"] // self.heads
        self.epsilon: float = config["layer_norm_eps"]
        self.length = graph.op("Shape", IDS, start=1)

    def encode(self, *, first_token_only: bool) -> Value:
        """A classifier reads only the first token, so its last layer need work out no other."""
        tokens = self.normalized(self.embeddings(), "embeddings.LayerNorm")
        *earlier, last = (f"encoder.layer.{n}" for n in range(self.config["num_hidden_layers"]))
        for layer in earlier:
            tokens = self.layer(layer, tokens, tokens)
        return self.layer(last, tokens, self.first(tokens, axis=1) if first_token_only else tokens)

    def embeddings(self) -> Value:
        op = self.graph.op
        places = self.weight("embeddings.position_embeddings.weight")
        segments = op("Gather", self.weight("embeddings.token_type_embeddings.weight"), SEGMENTS)
        return op(
            "Add", op("Add", self.words(), segments), op("Slice", places, ints(0), self.length)
        )

    def words(self) -> Value:
        words = self.graph.op("Gather", self.stored("embeddings.word_embeddings.weight"), IDS)
        return self.graph.op("Cast", words, to=TensorProto.FLOAT)

    def layer(self, name: str, tokens: Value, wanted: Value) -> Value:
        attended = self.attention(f"{name}.attention.self", tokens, wanted)
        mixed = self.products.product(
            attended, self.weight(f"{name}.attention.output.dense.weight")
        )
        wanted = self.added(wanted, mixed, f"{name}.attention.output")
        wide = self.products.product(wanted, self.weight(f"{name}.intermediate.dense.weight"))
        wide = self.graph.fused("BiasGelu", wide, self.weight(f"{name}.intermediate.dense.bias"))
        narrow = self.products.product_after_gelu(wide, self.weight(f"{name}.output.dense.weight"))
        return self.added(wanted, narrow, f"{name}.output")

    def attention(self, name: str, tokens: Value, wanted: Value) -> Value:
        op = self.graph.op
        query, key, value = (f"{name}.{projection}" for projection in self.PROJECTIONS)
        queries, keys = self.by_head(query, wanted), self.by_head(key, tokens)
        scores = self.scores(name, queries, keys, first_token_only=wanted != tokens)
        attended = op("MatMul", op("Softmax", scores), self.by_head(value, tokens))
        return op("Reshape", op("Transpose", attended, perm=[0, 2, 1, 3]), ints(0, 0, -1))

    def scores(self, name: str, queries: Value, keys: Value, *, first_token_only: bool) -> Value:
        return self.graph.fused("FusedMatMul", queries, keys, transB=1, alpha=self.head_size**-0.5)

    def by_head(self, name: str, tokens: Value) -> Value:
        op = self.graph.op
        product = self.products.product(tokens, self.weight(f"{name}.weight"))
        projected = op("Add", product, self.weight(f"{name}.bias"))
        split = op("Reshape", projected, ints(0, 0, self.heads, self.head_size))
        return op("Transpose", split, perm=[0, 2, 1, 3])

    def added(self, tokens: Value, change: Value, name: str) -> Value:
        parts = ("LayerNorm.weight", "LayerNorm.bias", "dense.bias")
        weights = [self.weight(f"{name}.{part}") for part in parts]
        return self.graph.fused(
            "SkipLayerNormalization", change, tokens, *weights, epsilon=self.epsilon
        )

    def normalized(self, tokens: Value, name: str) -> Value:
        return self.graph.op("LayerNormalization", tokens, *self.affine(name), epsilon=self.epsilon)

    def pooled(self) -> Value:
        dense = self.dense(self.encode(first_token_only=True), *self.affine("pooler.dense"))
        return self.graph.op("Tanh", dense)

    def dense(self, token: Value, weight: Array, bias: Array) -> Value:
        """Sum each row apart: a matrix product sums in an order that depends on the batch."""
        op = self.graph.op
        sums = op("ReduceSum", op("Mul", token, weight), ints(2), keepdims=0)
        return op("Unsqueeze", op("Add", sums, bias), ints(1))

    def first(self, value: Value, axis: int) -> Value:
        return self.graph.op("Slice", value, ints(0), ints(1), ints(axis))

    def affine(self, name: str) -> tuple[Array, Array]:
        return self.weight(f"{name}.weight"), self.weight(f"{name}.bias")

    def weight(self, name: str) -> Array:
        return self.stored(name).astype(np.float32)
