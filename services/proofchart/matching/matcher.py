"""Finds and judges the evidence for claims."""

import threading
from collections.abc import Sequence
from hashlib import blake2b
from itertools import chain, zip_longest
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from proofchart.errors import invalid
from proofchart.matching.candidates import candidates
from proofchart.matching.index import Index, Source
from proofchart.matching.inference import Inference
from proofchart.matching.judging import combined, judge
from proofchart.matching.ranking import ranked
from proofchart.matching.segments import sentences_of
from proofchart.text.document import Document
from proofchart.text.typography import one_line
from proofchart.v1.matching_pb2 import MatchedClaim, SoughtClaim

if TYPE_CHECKING:
    from proofchart.matching.models import Models

_INDEXED_CHARACTERS_KEPT = 20_000_000


class Matcher:
    """Keeps what it has worked out, by the text it came from. Threads take turns by the claim."""

    def __init__(self, models: "Models | None") -> None:
        self._models = models
        self._inference = None if models is None else Inference(models)
        self._indexes: LRUCache[bytes, Index] = LRUCache(
            _INDEXED_CHARACTERS_KEPT, getsizeof=lambda index: index.characters + 1_000
        )
        # A call that matches in parts indexes its record once, even one too large for the cache.
        self._in_use: WeakKeyDictionary[Document, Index] = WeakKeyDictionary()
        self._indexing = threading.Lock()
        self._judging = threading.Lock()

    @property
    def model_names(self) -> list[str]:
        return [] if self._models is None else list(self._models.names)

    def match(
        self, documents: Sequence[Document], claims: Sequence[SoughtClaim]
    ) -> list[MatchedClaim]:
        """This blocks. Raises INVALID_FIELD if a claim cites a source that is not given."""
        check_citations(documents, claims)
        sources = self.sources(documents)
        return [self.match_one(sources, claim) for claim in claims]

    def sources(self, documents: Sequence[Document]) -> list[Source]:
        with self._indexing:
            for document in documents:
                if document not in self._in_use:
                    self._in_use[document] = self._index(document)
            return [Source(document, self._in_use[document]) for document in documents]

    def match_one(self, sources: Sequence[Source], claim: SoughtClaim) -> MatchedClaim:
        if names := set(claim.sources):
            sources = [source for source in sources if source.document.name in names]
        sentences = sentences_of(one_line(claim.text)) or [""]
        with self._judging:
            rankings = [ranked(sentence, sources, self._inference) for sentence in sentences]
            judgment = combined(
                [judge(*each, self._inference) for each in zip(sentences, rankings, strict=True)]
            )
        ranking = filter(None, chain.from_iterable(zip_longest(*rankings)))
        return MatchedClaim(
            text=claim.text,
            status=judgment.status,
            evidence=candidates(judgment, ranking),
            explanation=judgment.explanation,
            differs=judgment.differs,
        )

    def _index(self, document: Document) -> Index:
        digest = blake2b()
        for passage in document.passages:
            digest.update(passage.SerializeToString())
        key = digest.digest()
        index = self._indexes.get(key) or Index(document)
        if self._indexes.getsizeof(index) <= self._indexes.maxsize:
            self._indexes[key] = index
        return index


def check_citations(documents: Sequence[Document], claims: Sequence[SoughtClaim]) -> None:
    names = {document.name for document in documents}
    for number, claim in enumerate(claims):
        for name in claim.sources:
            if name not in names:
                raise invalid(f"claims[{number}].sources", f"there is no source {name[:200]!r}")
