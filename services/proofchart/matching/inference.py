"""Asks the models only what they have not been asked before."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from cachetools import LRUCache

if TYPE_CHECKING:
    from proofchart.matching.models import Models

# About 80 MB of vectors, and 20 MB of each kind of score.
_VECTORS_KEPT = 50_000
_SCORES_KEPT = 100_000

Pair = tuple[str, str]
Asked = TypeVar("Asked", bound=Hashable)
Answer = TypeVar("Answer")


class Entailment(NamedTuple):
    entails: float
    neutral: float
    contradicts: float


class Inference:
    """Not safe for two threads at once."""

    def __init__(self, models: "Models") -> None:
        self._models = models
        self._vectors: LRUCache[bytes, Any] = LRUCache(_VECTORS_KEPT)
        self._relevances: LRUCache[bytes, float] = LRUCache(_SCORES_KEPT)
        self._entailments: LRUCache[bytes, Entailment] = LRUCache(_SCORES_KEPT)

    def similarities(self, claim: str, passages: Sequence[str]) -> list[float]:
        sought, *vectors = _recalled(
            self._vectors,
            [claim, *passages],
            lambda texts: [vector.copy() for vector in self._models.embed(texts)],
        )
        return [float(sought @ vector) for vector in vectors]

    def relevances(self, claim: str, passages: Sequence[str]) -> list[float]:
        return _recalled(
            self._relevances,
            [(claim, passage) for passage in passages],
            lambda pairs: map(float, self._models.rerank(pairs)),
        )

    def entailment(self, premise: str, claim: str) -> Entailment:
        [entailment] = _recalled(
            self._entailments,
            [(premise, claim)],
            lambda pairs: [Entailment(*map(float, row)) for row in self._models.entail(pairs)],
        )
        return entailment


def _recalled(
    kept: LRUCache[bytes, Answer],
    questions: Sequence[Asked],
    ask: Callable[[list[Asked]], Iterable[Answer]],
) -> list[Answer]:
    keys = {each: blake2b(repr(each).encode(), digest_size=16).digest() for each in questions}
    answers = {question: kept[key] for question, key in keys.items() if key in kept}
    if new := [question for question in keys if question not in answers]:
        for question, answer in zip(new, ask(new), strict=True):
            answers[question] = kept[keys[question]] = answer
    return [answers[question] for question in questions]
