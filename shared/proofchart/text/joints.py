"""Judges the ellipses and brackets at one place in a quote against the source's text there."""

import re
from collections import deque
from dataclasses import dataclass, field

from proofchart.text import brackets
from proofchart.text.alterations import STOPS, WORD, Alteration, Joint, Kind
from proofchart.text.boundaries import PARAGRAPH_BREAK, sentence_end, sentence_start
from proofchart.text.qualifiers import dropped_bound, moves_negation, qualifier_in
from proofchart.text.typography import one_line, plain, same_but_for_typography

_TOKEN = re.compile(rf"{WORD}|\S")
_LAST_WORD = re.compile(r"(\w+)\s*\Z")
_MOST_TOKENS_REPLACED = 12
_REACH = 260
_ADD_NOTHING = (Kind.ELLIPSIS, Kind.SIC)


@dataclass
class Effect:
    """What a quote's alterations do to the source's words."""

    omitted: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)

    def __add__(self, later: "Effect") -> "Effect":
        return Effect(self.omitted + later.omitted, self.cautions + later.cautions)


def omission(words: str, cause: str) -> Effect:
    words = re.sub(r"^\. ", "", one_line(words)).strip(" ,;:")
    if not any(character.isalnum() for character in words):
        return Effect()
    qualifier = qualifier_in(words)
    return Effect([words], [f"{cause} {qualifier}"] if qualifier else [])


def between(joint: Joint, text: str, start: int, end: int) -> Effect | None:
    """Judge a joint against the text between two wordings. None means that it does not fit."""
    words = text[start:end]
    if same_but_for_typography(" ".join(alteration.typed for alteration in joint), words):
        return Effect()
    if PARAGRAPH_BREAK in words and any(change.kind is Kind.ELLIPSIS for change in joint):
        return None
    gap = _Gap(joint, text, start, end)
    if not gap.take_from_left() or not gap.take_from_right():
        return None
    if not any(change.kind is Kind.ELLIPSIS for change in gap.alterations):
        left = len(_TOKEN.findall(gap.words[:_REACH]))
        if left > (_MOST_TOKENS_REPLACED if gap.alterations else 0) or PARAGRAPH_BREAK in gap.words:
            return None
    return gap.close(gap.words)


def before(joint: Joint, text: str, at: int) -> tuple[int, Effect] | None:
    """Judge the joint that opens a quote, and return where the quote then starts."""
    gap = _Gap(joint, text, max(at - _REACH, 0), at)
    if not gap.take_from_right():
        return None
    start = at - len(text[gap.end : at].lstrip())
    if gap.has_ellipsis and (outer := gap.reach_past_ellipsis(step=-1)):
        start, effect = outer
    elif gap.has_ellipsis:
        return start, gap.close(text[sentence_start(text, start) : start])
    else:
        effect = gap.close("")
    if text[start].islower() and joint[0].typed.startswith(f"[{text[start].upper()}"):
        opening = text[sentence_start(text, start) : start]
        effect = omission(opening, "the new capital letter hides") + effect
    return start, effect


def after(joint: Joint, text: str, at: int) -> tuple[int, Effect] | None:
    """Judge the joint that closes a quote, and return where the quote then ends."""
    gap = _Gap(joint, text, at, min(at + _REACH, len(text)))
    if not gap.take_from_left():
        return None
    end = gap.start
    if not gap.has_ellipsis:
        return end, gap.close("")
    return gap.reach_past_ellipsis(step=1) or (end, gap.close(text[end : sentence_end(text, end)]))


class _Gap:
    """Source text and alterations, paired off from either end until an open-ended one is met."""

    def __init__(self, joint: Joint, text: str, start: int, end: int) -> None:
        self.alterations = deque(joint)
        self.text, self.start, self.end = text, start, end
        self.effect = Effect()

    @property
    def words(self) -> str:
        return self.text[self.start : self.end]

    @property
    def has_ellipsis(self) -> bool:
        return any(change.kind is Kind.ELLIPSIS for change in self.alterations)

    def take_from_left(self) -> bool:
        """Pair off what can be paired. False means that the quote's own letters are not there."""
        while self.alterations and self.alterations[0].kind is not Kind.ELLIPSIS:
            tokens = list(
                _TOKEN.finditer(self.text, self.start, min(self.end, self.start + _REACH))
            )
            count = self._take(self.alterations[0], tokens, from_left=True)
            if count is None:
                return self.alterations[0].kind is Kind.BRACKET
            self.alterations.popleft()
            self.start = tokens[count - 1].end() if count else self.start
        return True

    def take_from_right(self) -> bool:
        while self.alterations and self.alterations[-1].kind is not Kind.ELLIPSIS:
            reach = 60 + len(self.alterations[-1].typed)
            tokens = list(_TOKEN.finditer(self.text, max(self.start, self.end - reach), self.end))
            count = self._take(self.alterations[-1], tokens, from_left=False)
            if count is None:
                return self.alterations[-1].kind is Kind.BRACKET
            self.alterations.pop()
            self.end = tokens[-count].start() if count else self.end
        return True

    def reach_past_ellipsis(self, step: int) -> tuple[int, Effect] | None:
        """Find the nearest word that the quote's outermost bracket stands for: "[T]he . . ."."""
        if self.alterations[0 if step < 0 else -1].kind is Kind.ELLIPSIS:
            return None
        for token in list(_TOKEN.finditer(self.text, self.start, self.end))[::step]:
            start, end = (token.start(), self.end) if step < 0 else (self.start, token.end())
            inner = _Gap(tuple(self.alterations), self.text, start, end)
            if PARAGRAPH_BREAK in inner.words:
                break
            fits = inner.take_from_left() if step < 0 else inner.take_from_right()
            if fits and (inner.start, inner.end) != (start, end) and not inner.effect.cautions:
                return start if step < 0 else end, self.effect + inner.close(inner.words)
        return None

    def close(self, left_out: str) -> Effect:
        """Judge the alterations that were not paired off, which stand for `left_out`."""
        added = " ".join(c.typed for c in self.alterations if c.kind not in _ADD_NOTHING)
        if not added:
            effect = self.effect + omission(left_out, "the ellipsis drops")
            if not effect.cautions and moves_negation(self.text, self.start, left_out):
                effect.cautions.append("the ellipsis moves a negation onto another verb")
            following = self.text[self.end : self.end + 4]
            if not effect.cautions and (bound := dropped_bound(left_out, following)):
                effect.cautions.append(f'the ellipsis drops "{bound}", which limits what follows')
            return effect
        if words := one_line(left_out):
            return self.effect + Effect([words], [f'"{added}" replaces the source\'s "{words}"'])
        return self.effect + Effect([], [f'"{added}" is not the source\'s wording'])

    def _take(self, change: Alteration, tokens: list[re.Match[str]], from_left: bool) -> int | None:
        """Return how many tokens at one end an alteration stands for."""

        def nearest(count: int) -> str:
            taken = tokens[:count] if from_left else tokens[-count:]
            return self.text[taken[0].start() : taken[-1].end()] if taken else ""

        size = min(len(_TOKEN.findall(change.typed)), len(tokens))
        if same_but_for_typography(change.typed, nearest(size)):
            return size
        if change.kind is Kind.SIC:
            return 0
        typed, word = plain(change.typed), plain(nearest(1)).replace("-\n", "")
        if change.kind is Kind.WORD:
            return self._take_word(typed, word)
        if change.kind is Kind.PUNCTUATION:
            return None
        inside = typed[1:-1].strip()
        if inside in tuple(STOPS):
            return int(word in tuple(STOPS))
        size = min(len(_TOKEN.findall(inside)), len(tokens))
        if same_but_for_typography(inside.lower(), nearest(size).lower()):
            return size
        if brackets.is_same_word(inside, word):
            return 1
        if brackets.replaces_pronoun(inside, word):
            self.effect.omitted.append(word)
            return 1
        previous = _LAST_WORD.search(self.text, max(self.start - 20, 0), self.start)
        if from_left and previous and brackets.explains_pronoun(inside, previous[1]):
            return 0
        return None

    def _take_word(self, typed: str, word: str) -> int | None:
        kept = re.split(r"\[[^\]]*\]", typed)
        if len(kept) > 4 or not re.fullmatch(".*".join(map(re.escape, kept)), word):
            return None
        if not brackets.is_same_word(re.sub(r"[\[\]]", "", typed), word):
            self.effect += Effect([word], [f'"{typed}" replaces the source\'s "{word}"'])
        return 1
