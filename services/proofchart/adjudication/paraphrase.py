"""Recognizes one finding in other words.

A likeness score would join "latency rose" to "latency fell". So two findings are one only when they
have the same figures and negations, and one has every content word of the other.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from proofchart.adjudication.submission import plain
from proofchart.adjudication.terms import counts_in, is_figure, rough_figures_of, terms_of
from proofchart.text.particulars import negations

FEWEST_WORDS = 3
LEAST_SHARE = 0.6
MOST_CANDIDATES = 16

Pair = tuple[int, int]

_CLAUSE_END = re.compile(r"[,;.]\s|\s(?:but|and|while|though|although)\s")


class _Wording:
    def __init__(self, position: int, finding: str) -> None:
        self.position = position
        self.finding = finding
        self.terms = terms_of(finding)
        self.words = frozenset(self.terms)

    def abridges(self, fuller: "_Wording") -> bool:
        ours, theirs = self.words, fuller.words
        return (
            ours < theirs
            and len(ours) >= max(FEWEST_WORDS, LEAST_SHARE * len(theirs))
            and not any(map(is_figure, theirs - ours))
        )

    def agrees_with(self, other: "_Wording") -> bool:
        return self._negates_alike(other) and self._counts_alike(other)

    def _negates_alike(self, other: "_Wording") -> bool:
        """Tell "it built, but did not start" from "it did not build, but started"."""
        if self._negations != other._negations:
            return False
        ours, theirs = self._negated, other._negated
        return ours <= theirs or theirs <= ours

    def _counts_alike(self, other: "_Wording") -> bool:
        """Tell "3 errors on 10 hosts" from "10 errors on 3 hosts"."""
        ours, theirs = self._counts, other._counts
        return not {thing for _, thing in ours - theirs} & {thing for _, thing in theirs - ours}

    @cached_property
    def _counts(self) -> set[tuple[str, str]]:
        return counts_in(self.terms)

    @cached_property
    def _negations(self) -> int:
        return len(negations(self.finding))

    @cached_property
    def _negated(self) -> set[str]:
        clauses = filter(negations, _CLAUSE_END.split(self.finding)) if self._negations else ()
        return {term for clause in clauses for term in terms_of(clause)}


def same_findings(findings: Sequence[str]) -> Iterator[Pair]:
    """Yield the positions of pairs that say the same. The findings are from one source."""
    by_figures: dict[frozenset[str], list[int]] = {}
    for position, finding in enumerate(findings):
        by_figures.setdefault(rough_figures_of(finding), []).append(position)
    for alike in by_figures.values():
        if len(alike) == 1:
            continue
        first_telling: dict[str, int] = {}
        for position in alike:
            if (first := first_telling.setdefault(plain(findings[position]), position)) != position:
                yield first, position
        if len(first_telling) > 1:
            yield from _same_wordings([_Wording(at, findings[at]) for at in first_telling.values()])


def _same_wordings(wordings: list[_Wording]) -> Iterator[Pair]:
    """Join each wording to just one other, so that a vague one never bridges two facts."""
    with_words: defaultdict[frozenset[str], list[_Wording]] = defaultdict(list)
    with_word: defaultdict[str, list[_Wording]] = defaultdict(list)
    for wording in sorted(wordings, key=lambda each: -len(each.words)):
        if not wording.words:
            return
        equal = with_words[wording.words]
        if equal and (same := _first_to_agree(wording, equal[:MOST_CANDIDATES])):
            yield wording.position, same.position
            continue
        holders = [with_word[term] for term in sorted(wording.words)]
        if with_rarest_word := min(holders, key=len)[-MOST_CANDIDATES:]:
            fuller = filter(wording.abridges, reversed(with_rarest_word))
            if same := _first_to_agree(wording, fuller):
                yield wording.position, same.position
        equal.append(wording)
        for holder in holders:
            holder.append(wording)


def _first_to_agree(wording: _Wording, candidates: Iterable[_Wording]) -> _Wording | None:
    return next(filter(wording.agrees_with, candidates), None)
