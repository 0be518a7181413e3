"""Tells a promise from its performance: "shall pay" is no evidence that anyone paid."""

from proofchart.deliberation.language import ABOUT_A_DUTY, PROMISE, WORD, cue, is_past, stem, stems
from proofchart.deliberation.record import Exhibit, Statement
from proofchart.text.remembering import remembered

_STATES_A_BREACH = cue(r"breached|violated|defaulted")
_LEFT_UNDONE = cue(r"did~not|didn['’]t|never|(?:failed|refused)~to")
_LOOKS_AHEAD = cue(
    rf"""{PROMISE.pattern}|(?:plans?|intends?|expects?|hopes?|going|scheduled)~to
    |\Aif~(?:(?:the|an?)~)?\w+"""
)
_TELLS_OF_THE_PAST = cue(r"was|were|did|had|has|(?<!shall\s)(?<!will\s)have|never")


def beyond_promises(exhibits: list[Exhibit], claim: Statement) -> list[Exhibit]:
    """Leave out the exhibits that only promise, if the claim is about what was then done."""
    promises = {exhibit for exhibit in exhibits if _only_promises(exhibit.text)}
    if promises and _says_what_was_done(claim, promises):
        return [exhibit for exhibit in exhibits if exhibit not in promises]
    return exhibits


@remembered
def _only_promises(text: str) -> bool:
    promise = _LOOKS_AHEAD.search(text)
    if promise is None or _TELLS_OF_THE_PAST.search(text):
        return False
    return not any(map(is_past, WORD.findall(text[: promise.start()])))


def _says_what_was_done(claim: Statement, promises: set[Exhibit]) -> bool:
    """Say whether the claim has a promised act done, left undone, or the promise broken."""
    if _STATES_A_BREACH.search(claim.text):
        return True
    if ABOUT_A_DUTY.search(claim.text):
        return False
    left_undone = _LEFT_UNDONE.search(claim.text)
    words = WORD.findall(claim.text.casefold())
    acts = {stem(word) for word in words if left_undone or is_past(word)}
    return any(acts & _promised_acts(exhibit) for exhibit in promises)


def _promised_acts(exhibit: Exhibit) -> frozenset[str]:
    following = (
        exhibit.text[each.end() :].split()[:2] for each in _LOOKS_AHEAD.finditer(exhibit.text)
    )
    return stems(" ".join(word for words in following for word in words)) - {"not"}
