"""Tells a sentence that states something from one that is only on its topic, or says otherwise.

The rules go by words, and when in doubt say no: a missed passage costs less than a false one.
"""

import re
from collections.abc import Iterable

from proofchart.deliberation.critic.coverage import (
    acts_instead,
    checkable,
    comparable,
    is_named_by,
)
from proofchart.deliberation.language import ABOUT_A_DUTY, WORD, cue, is_past, stem, stems
from proofchart.deliberation.opposites import opposed_words
from proofchart.deliberation.record import Exhibit, Statement
from proofchart.text.particulars import Kind, covers, negations

SHARE_THAT_STATES = 0.7
SHARE_WITH_AN_AMOUNT = 0.5

_SAME = {
    stem(word): stem(group.split()[0])
    for group in (
        "deliver arrive came reach",
        "pay wire remit",
        "contract agreement",
        "late delay overdue",
        "notice notify notification",
        "terminate cancel",
        "defect defective faulty flaw",
        "know aware knowingly knowledge",
        "buy purchase",
        "fail failure",
    )
    for word in group.split()
}
_FILLER = stems(
    """not no never nothing none shall will may must can by some all such if upon case which who
    also only certain party parties plaintiff defendant there so"""
)
_NOT_A_FACT = cue(
    r"""shall|will|must|would|should|could|(?-i:may)|might|agrees?~to|to~be|if|unless|whether|please
    |promis\w+|expect\w*|hop(?:e[sd]?|ing)|plan(?:s|ned)?|scheduled|propos\w+|estimat\w+|almost
    |nearly|(?:supposed|going|about|tried|trying|meant|yet|asked|offered|threatened)~to"""
)
_SECOND_HAND = cue(
    r"""alleg\w+|(?:claim|assert|contend|argue|insist)(?:s|e?d)?~(?:that|it|to|we|they|the)
    |den(?:y|ies|ied)|disput(?:es|ed)|untrue|false(?:ly)?|wrong(?:ly)?|mistaken(?:ly)?|doubts?"""
)
_BINDS = cue(r"shall|will|must|agree[sd]?|undertakes?|required|obliged|due|(?-i:may)")
_PERMITS = cue(r"(?-i:may)|can|permitted|entitled|free~to|allowed")
_EXCEPTS = cue(r"except|unless|other~than|save")
_STATES_THE_DUTY = stems("required obliged obligated promised agreed undertook duty")
_LIMITS = cue(r"only|solely|exclusively")
_BEFORE_THE_ACT = re.compile(
    r"\b(?:shall|will|must|may|not|never|(?:failed|refused|agreed|promised|required|obliged)\sto)\s+"
    r"(?:(?:not|be|\w+ly)\s+)*(\w+)"
)


class Point(Statement):
    """Something that a passage is wanted for: the claim, a gap or an assumption."""

    def __init__(self, text: str, *, ignoring: frozenset[str] = frozenset()) -> None:
        super().__init__(text)
        checked = list(checkable(self))
        self.figures = [each for each in checked if each.kind != Kind.NAME]
        self.names = [each for each in checked if each.kind == Kind.NAME]
        sure = [each for each in self.particulars if not each.doubtful or _acts(text, each.end)]
        apart = stems(" ".join([*(each.text for each in sure), *self.negations]))
        duty = ABOUT_A_DUTY.search(text)
        self.is_a_duty = duty is not None and not _past_words(text[: duty.start()])
        self.ideas = ideas(self.stems - apart - ignoring)
        if self.is_a_duty:
            self.ideas -= _STATES_THE_DUTY
        self.act = self._act() & self.ideas

    def _act(self) -> frozenset[str]:
        lowered = self.text.casefold()
        governed = _BEFORE_THE_ACT.search(lowered)
        earlier = _past_words(lowered[: governed.start()] if governed else lowered)
        return ideas(map(stem, earlier[:1] or (governed.groups() if governed else ())))

    def share_in(self, sentence: Statement) -> float:
        """Return how much of the point's wording the sentence has, names and figures apart."""
        shared = len(self.ideas & ideas(sentence.stems))
        # "Nothing" stands for whatever the point says did not come or was not done.
        if shared and self.negations and "nothing" in sentence.negations:
            shared = min(shared + 1, len(self.ideas))
        return shared / max(1, len(self.ideas))

    def is_stated_by(self, sentence: Exhibit) -> bool:
        has_an_amount = any(each.kind == Kind.AMOUNT for each in self.figures)
        needed = SHARE_WITH_AN_AMOUNT if has_an_amount else SHARE_THAT_STATES
        return (
            self.share_in(sentence) >= needed
            and self.act <= ideas(sentence.stems)
            and self.has_its_figures_in(sentence)
            and self._is_tied_to(sentence)
            and (not _LIMITS.search(self.text) or bool(_LIMITS.search(sentence.text)))
            and self.agrees_with(sentence)
        )

    def has_its_figures_in(self, sentence: Statement) -> bool:
        wanted, stated = self.figures, sentence.particulars
        # "Nothing came by March 3" shows that 400 did not.
        if self.negations and "nothing" in sentence.negations:
            wanted = [each for each in wanted if each.kind != Kind.AMOUNT] or wanted
        return all(any(covers(found, each) for found in stated) for each in wanted)

    def _is_tied_to(self, sentence: Exhibit) -> bool:
        """One shared word says nothing, unless the figures or the names are shared as well."""
        named = bool(self.names) and all(is_named_by(sentence, name) for name in self.names)
        return len(self.ideas) > 1 or bool(self.figures) or named

    def agrees_with(self, sentence: Exhibit) -> bool:
        """Say whether the sentence takes the point's side, as far as their words show."""
        return (
            self._has_the_same_sign(sentence)
            and self._has_the_same_mood(sentence.text)
            and not self.is_undercut_by(sentence)
        )

    def is_undercut_by(self, sentence: Exhibit) -> bool:
        """Say whether the sentence has an opposite word, another figure or another actor."""
        if opposed_words(self.text, sentence.text):
            return True
        stated = sentence.particulars
        for figure in self.figures:
            rivals = [found for found in stated if comparable(found, figure)]
            if rivals and not any(covers(found, figure) for found in rivals):
                return True
        return any(
            acts_instead(found, sentence, name, self) for name in self.names for found in stated
        )

    def _has_the_same_sign(self, sentence: Statement) -> bool:
        if not self.negations or not sentence.negations:
            return not self.negations and not sentence.negations
        if _EXCEPTS.search(sentence.text) and not _EXCEPTS.search(self.text):
            return False
        denied = ideas(stems(_denial(sentence)))
        return bool(denied & (self.act or self.ideas))

    def _has_the_same_mood(self, text: str) -> bool:
        """A promise is no evidence of a deed, nor a deed of a duty, nor a duty of a liberty."""
        if _SECOND_HAND.search(text) and not _SECOND_HAND.search(self.text):
            return False
        if not self.is_a_duty:
            return not _NOT_A_FACT.search(text) or bool(_NOT_A_FACT.search(self.text))
        if self.negations:
            return bool(_BINDS.search(text))
        if _PERMITS.search(self.text):
            return bool(_PERMITS.search(text))
        return any(not _PERMITS.match(word) for word in _BINDS.findall(text))


def ideas(word_stems: Iterable[str]) -> frozenset[str]:
    return frozenset(_SAME.get(each, each) for each in word_stems) - _FILLER


def is_a_plain_fact(sentence: Statement) -> bool:
    text = sentence.text
    return not (sentence.negations or _NOT_A_FACT.search(text) or _SECOND_HAND.search(text))


def _denial(sentence: Statement) -> str:
    """Return the words that the first negation governs: those up to the next turn of thought."""
    negation = next((word for word in sentence.negations if word != "without"), None)
    if negation is None:
        return ""
    _, *after = re.split(rf"\b{re.escape(negation)}\b", sentence.text.lower(), maxsplit=1)
    governed = re.split(r";|\bbut\b|, and\b|\b(?:when|after|because)\b", "".join(after))[0]
    is_doubled = negations(" ".join(governed.split()[:4]))
    return "" if is_doubled else governed


def _past_words(text: str) -> list[str]:
    return [word for word in WORD.findall(text.casefold()) if is_past(word)]


def _acts(text: str, name_end: int) -> bool:
    """Say whether a capitalized first word is followed by a verb or "'s", and so is a name."""
    following = WORD.search(text, name_end)
    return following is not None and (
        is_past(following[0]) or following[0] in ("s", "shall", "will", "must", "did", "never")
    )
