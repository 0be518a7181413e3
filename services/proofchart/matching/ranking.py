"""Orders the segments that bear on a claim: by words, then by meaning, then by the reranker."""

from collections.abc import Sequence
from statistics import fmean, pstdev

from proofchart.matching.index import Place, Source, best_by_words
from proofchart.matching.inference import Inference

# A record of up to this many segments is embedded whole. Of a larger one, only the shortlist is.
_EMBEDDED_WHOLE = 200
_SHORTLIST = 32
_RERANKED = 12
_MEANING_WEIGHT = 1.0
_RERANKER_WEIGHT = 1.0


def ranked(claim: str, sources: Sequence[Source], inference: Inference | None) -> list[Place]:
    if inference is None:
        return list(best_by_words(sources, claim, _SHORTLIST))
    by_words = _shortlist(claim, sources)
    if not by_words:
        return []
    similarities = inference.similarities(claim, [place.segment.reading for place in by_words])
    scores = _blended(
        dict(zip(by_words, _standard(list(by_words.values())), strict=True)),
        similarities,
        _MEANING_WEIGHT,
    )
    order = list(scores)
    best = {place: scores[place] for place in order[:_RERANKED]}
    relevances = inference.relevances(claim, [place.segment.reading for place in best])
    return [*_blended(best, relevances, _RERANKER_WEIGHT), *order[_RERANKED:_SHORTLIST]]


def _shortlist(claim: str, sources: Sequence[Source]) -> dict[Place, float]:
    if sum(len(source.index.segments) for source in sources) > _EMBEDDED_WHOLE:
        return best_by_words(sources, claim, _SHORTLIST)
    everything = {
        Place(source, number): 0.0
        for source in sources
        for number in range(len(source.index.segments))
    }
    return everything | best_by_words(sources, claim, _EMBEDDED_WHOLE)


def _blended(scores: dict[Place, float], more: list[float], weight: float) -> dict[Place, float]:
    """Add a second opinion to each score, and return them best first."""
    sums = {
        place: score + weight * extra
        for (place, score), extra in zip(scores.items(), _standard(more), strict=True)
    }
    return dict(sorted(sums.items(), key=lambda item: -item[1]))


def _standard(scores: list[float]) -> list[float]:
    mean, spread = fmean(scores), pstdev(scores) or 1.0
    return [(score - mean) / spread for score in scores]
