"""Recognises the words that negate a statement or make it conditional."""

import re

from proofchart.text.typography import one_line, plain

_NOT = (
    r"not|no|never|neither|nor|none|nothing|nobody|nowhere|cannot|\w+n't|without|hardly|scarcely"
    r"|barely|seldom|rarely"
    r"|nicht|kein\w{0,2}|nie|niemals|ohne|ne|pas|jamais|aucune?|sans|nunca|jamás|ningun\w?|ningún"
    r"|não|nem|non|niet|geen|не|нет|ни|без|никогда|ні|δεν|μην|όχι|لا|لم|لن|ليس|לא|אין|नहीं|안|못"
)
_NOT_WITHOUT_SPACES = r"[不没沒未无無非勿否]|ない|ません|なかっ|않|없|ไม่"
_NEGATING_VERB = (
    r"(?:fail(?:s|ed|ing|ure)?|refus(?:e[sd]?|ing|al)|declin(?:e[sd]?|ing)|neglect(?:s|ed)?"
    r"|unable|unwilling|unlikely|impossible|forbidden|ceas(?:e[sd]?|ing)|yet) to"
    r"|den(?:y|ies|ied|ying)|(?:prohibited|barred|prevented|precluded|enjoined|refrain\w*) from"
    r"|(?:false|untrue|doubts?|doubted|disputes?|disputed) that|(?:lack|absence) of"
    r"|instead of|rather than"
)
_CONDITION = (
    r"if|unless|until|except|excepting|excluding|only|solely|provided,? (?:that|however|always)"
    r"|providing that|subject to|conditional|conditioned|contingent|on (?:the )?condition"
    r"|(?:so|as) long as|in the event|in case|to the extent|insofar as|assuming|whether|absent"
    r"|save (?:as|for|that|where)|other than|but for|depending on"
    r"|whenever|(?:where|when) (?:required|permitted|necessary|applicable|possible|practicable)"
    r"|(?<=[,;] )provided|(?<!\w )provided(?= (?:the|it|he|she|they|such)\b)"
    r"|wenn|falls(?= (?:der|die|das|er|sie|es)\b)|sofern|nur|si|sauf|excepto|если|кроме|только"
)
_CONDITION_WITHOUT_SPACES = r"如果|除非|只有|倘若|場合"
# Boilerplate that widens a statement or numbers a thing, though it has a qualifier's words.
_IDIOM = re.compile(
    r"\b(?:(?:but )?not (?:be )?limited to|without limit(?:ation|ing)?|whether or not|not only"
    r"|if any(?=[,)])|nos?\.? ?(?=#?\d)(?<!no )|no doubt)",
    re.IGNORECASE,
)
_NEGATION = re.compile(
    rf"(?<!\w)(?:{_NOT}|{_NEGATING_VERB}|falsely|wrongly|mistakenly)(?!\w)|{_NOT_WITHOUT_SPACES}"
)
_HEDGE = re.compile(r"\b(?:allegedly|purportedly|supposedly|reportedly|almost|nearly)\b")
_CONDITIONAL = re.compile(rf"\b(?:{_CONDITION})\b|{_CONDITION_WITHOUT_SPACES}")

# Words through which a negation still reaches what follows: "not yet been", "none of the".
_TRANSPARENT = (
    r"to|be|been|being|have|has|had|having|yet|ever|even|always|longer|one|of|the|an?|any|that"
    r"|true|at all|at any time|in any way|otherwise|directly or indirectly|(?!only)\w{3,}ly"
    r"|says?|said|saying|think|thought|believed?|claim(?:s|ed)?|testif(?:y|ied)|recall|evidence"
)
_NEGATION_BEFORE = re.compile(
    rf"(?<!\w)(?P<words>{_NOT}|{_NEGATING_VERB})(?: (?:{_TRANSPARENT})){{0,3}}"
    r"(?: ?:(?: ?\(?\w{1,4}[.)]| ?[-•])?)?[ '\"(\[$]*\Z"
    r"|\b(?P<interrupted>not|never|cannot), [^,.;]{1,120}, \Z"
    rf"|(?P<unspaced>[不没沒未无無非勿][有得会能是曾可应]?|ไม่)\s?\Z"
)
_GOVERNS_NEXT_WORD = re.compile(
    r"\b(?:(?:less|more|fewer|greater|later|earlier) than|up to|at (?:least|most)|approximately"
    r"|may|might|could)\Z"
)
_GOVERNS_NEXT_FIGURE = re.compile(
    r"(?:\b(?:about|around|over|under|minus)|\d[\d,.]{0,20}%? (?:to|or))\Z"
)
_AUXILIARY = re.compile(
    r"\b(?:am|is|are|was|were|do|does|did|has|have|had|shall|should|will|would|can|could|may"
    r"|might|must)\Z"
)
_NOT_AFTER = re.compile(r"\s+(not|never)\b(?!\s+only)|(しない|しなかった|ない|ません)")
_REACH = 160


def _comparable(text: str) -> str:
    return _IDIOM.sub("~", one_line(plain(text).replace("-\n", ""))).lower()


def qualifier_in(text: str) -> str | None:
    """Describe the first negation, condition or hedge in the text, if it has one."""
    text = _comparable(text)
    if negation := _NEGATION.search(text):
        return f'the negation "{negation[0]}"'
    if condition := _CONDITIONAL.search(text):
        return f'the condition "{condition[0]}"'
    if hedge := _HEDGE.search(text):
        return f'the qualifier "{hedge[0]}"'
    return None


def negation_before(text: str, at: int) -> str | None:
    """Return the words just before `at` that negate what starts there, if any do."""
    before = text[max(at - _REACH, 0) : at]
    words = before.rstrip()
    if words.endswith((".", ";")) or ("\n\n" in before[len(words) :] and not words.endswith(":")):
        return None
    # A stand-in for the first character keeps the space before it, and shows "No 5" to be a number.
    before = _comparable(before + ("0" if text[at : at + 1].isdigit() else "~"))[:-1]
    if not before.endswith(", "):
        before = " ".join(before.rsplit(" ", 9)[-9:])
    negation = _NEGATION_BEFORE.search(before)
    return negation[negation.lastgroup or 0] if negation else None


def moves_negation(text: str, at: int, left_out: str) -> bool:
    """Say whether leaving out words at `at` turns "did not hesitate to pay" into "did not pay"."""
    return left_out.split()[-1:] == ["to"] and negation_before(text, at) is not None


def dropped_bound(left_out: str, following: str) -> str | None:
    """Return the "less than" or "may" that ends an omission, and so governed the next word."""
    words = one_line(left_out[-_REACH:])
    bound = _GOVERNS_NEXT_WORD.search(words)
    if not bound and re.match(r"\s*[$€£]?\d", following):
        bound = _GOVERNS_NEXT_FIGURE.search(words)
    return bound[0] if bound else None


def negation_after(text: str, at: int) -> str | None:
    """Return the "not" that words ending at `at` stop short of, as "I did" does in "I did not"."""
    negation = _NOT_AFTER.match(text, at)
    if negation and (negation[2] or _AUXILIARY.search(text[max(at - 8, 0) : at].lower())):
        return negation[0].strip()
    return None
