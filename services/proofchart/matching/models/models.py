"""What the rest of the service asks of the models. Nothing heavy is imported until it asks."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from proofchart.matching.models.catalog import EMBEDDER, ENTAILER, RERANKER, Model

if TYPE_CHECKING:
    from proofchart.matching.models.encoder import Encoder, Floats


class Models:
    """Loads each model on first use, from `folder` or else by name. Any thread may call it."""

    names: tuple[str, ...] = (EMBEDDER.name, RERANKER.name, ENTAILER.name)

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._loaded: dict[Model, Encoder] = {}
        self._loading = {model: threading.Lock() for model in (EMBEDDER, RERANKER, ENTAILER)}

    def embed(self, texts: Sequence[str]) -> "Floats":
        """Return a vector of unit length for each text."""
        encoder = self._encoder(EMBEDDER)
        return encoder.run([encoder.tokens.single(text) for text in texts])

    def rerank(self, pairs: Sequence[tuple[str, str]]) -> "Floats":
        """Return a logit for each query and passage: the higher, the more relevant."""
        encoder = self._encoder(RERANKER)
        return encoder.run([encoder.tokens.search(*pair) for pair in pairs])[:, 0]

    def entail(self, pairs: Sequence[tuple[str, str]]) -> "Floats":
        """Return the probabilities of entailment, neutrality and contradiction for each pair.

        A long premise is cut short. A hypothesis never is, so one too long to read is neutral.
        """
        encoder = self._encoder(ENTAILER)
        rows = [encoder.tokens.inference(*pair) for pair in pairs]
        return encoder.run(rows, unread=(0, 1, 0))

    def _encoder(self, model: Model) -> "Encoder":
        with self._loading[model]:
            if model not in self._loaded:
                from proofchart.matching.models.cache import load

                self._loaded[model] = load(model, self._folder)
            return self._loaded[model]
