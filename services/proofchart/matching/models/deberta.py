"""DeBERTa v3: BERT, with attention that weighs how far apart two tokens are."""

from functools import cached_property

import numpy as np

from proofchart.matching.models.bert import Bert
from proofchart.matching.models.graph import IDS, Array, Value, ints


class Deberta(Bert):
    PROJECTIONS = ("query_proj", "key_proj", "value_proj")

    def embeddings(self) -> Value:
        return self.words()

    def pooled(self) -> Value:
        dense = self.dense(self.encode(first_token_only=True), *self.affine("pooler.dense"))
        return self.graph.op("Gelu", dense)

    def scores(self, name: str, queries: Value, keys: Value, *, first_token_only: bool) -> Value:
        op = self.graph.op
        buckets = self.first(self.buckets, axis=2) if first_token_only else self.buckets
        to_distance = self.compared(queries, self.distances(f"{name}.key_proj"))
        from_distance = self.compared(self.distances(f"{name}.query_proj"), keys)
        return op(
            "Sum",
            self.compared(queries, keys),
            op("GatherElements", to_distance, buckets, axis=3),
            op("GatherElements", from_distance, buckets, axis=2),
        )

    def compared(self, left: Value, right: Value) -> Value:
        scale = (3 * self.head_size) ** -0.5
        return self.graph.fused("FusedMatMul", left, right, transB=1, alpha=scale)

    def distances(self, projection: str) -> Value:
        """The projection depends on no text, so it is worked out here, and only sliced later."""
        weight, bias = self.affine(projection)
        projected = self.distance_embeddings @ weight.T + bias
        by_head = projected.reshape(-1, self.heads, self.head_size).transpose(1, 0, 2)
        return self.graph.op("Slice", by_head, *self.buckets_in_use, ints(1))

    @cached_property
    def distance_embeddings(self) -> Array:
        table = self.weight("encoder.rel_embeddings.weight")
        scale, shift = self.affine("encoder.LayerNorm")
        spread = np.sqrt(table.var(axis=1, keepdims=True) + self.epsilon)
        normalized: Array = (table - table.mean(axis=1, keepdims=True)) / spread * scale + shift
        return normalized

    @cached_property
    def bucket_of_each_pair(self) -> Value:
        op = self.graph.op
        table = bucket_table(
            self.config["position_buckets"], self.config["max_position_embeddings"]
        )
        return op("Slice", table, ints(0, 0), op("Concat", self.length, self.length, axis=0))

    @cached_property
    def buckets_in_use(self) -> tuple[Value, Value]:
        op = self.graph.op
        flat = op("Reshape", self.bucket_of_each_pair, ints(-1))
        return op("ReduceMin", flat), op("Add", op("ReduceMax", flat), ints(1))

    @cached_property
    def buckets(self) -> Value:
        """For each row, head, query and key, a place among the buckets in use."""
        op = self.graph.op
        shape = op("Concat", op("Shape", IDS, end=1), ints(self.heads, 1, 1), axis=0)
        return op("Expand", op("Sub", self.bucket_of_each_pair, self.buckets_in_use[0]), shape)


def bucket_table(buckets: int, places: int) -> Array:
    """Near distances have a bucket each, and far ones share buckets on a logarithmic scale."""
    distance = np.subtract.outer(np.arange(places), np.arange(places))
    near = buckets // 2
    growth = np.log(np.maximum(abs(distance), near) / near) / np.log((places - 1) / near)
    far = np.sign(distance) * (np.ceil(growth * (near - 1)) + near)
    bucket = np.where(abs(distance) <= near, distance, far)
    return np.asarray(np.clip(bucket + buckets, 0, 2 * buckets - 1), np.int64)
