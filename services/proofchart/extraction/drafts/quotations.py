"""Finds the words that stand in quotation marks, and tells speech from terms and titles."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from proofchart.text.boundaries import sentence_ends

_DOUBLE, _SINGLE = '"“”„‟＂', "'‘’‚‛"
_FAMILIES = {
    mark: family for family in (_DOUBLE, _SINGLE, "«»", "‹›", "「」", "『』") for mark in family
}
_MARK = re.compile(f"[{''.join(_FAMILIES)}]")
_ALWAYS_OPENS = "„‚「『"
_USUALLY_OPENS = "“‘‟‛«‹"
_BEFORE_OPENING = "([{—–-/\"“'‘«„*_"
_ELISION = re.compile(r"(?:\d\ds?|em|tis|twas|till?|cause|n|bout)\b(?!['’]\W|%)|n['’]", re.I)
_DEEPEST_NESTING = 8
_REACH = 60

SPEECH = (
    r"(?:sa(?:id|ys?|ying)|wr(?:ote|ites?)|told|tells|(?:add|ask|answer|shout|warn|insist|admitt?"
    r"|claim|explain|respond|recall|yell|whisper|tweet|post|remark)(?:ed|s)|(?:stat|not|argu"
    r"|declar|describ|conced)(?:ed|es)|(?:repl|testif|cr)(?:ied|ies)|reads?)\b"
)
_SPOKEN_BEFORE = re.compile(
    rf"\b(?:{SPEECH}(?: \w+){{0,2}}[,:]?|(?:call|labell?|brand)(?:ed|s) "
    r"(?!the\s*$)\w+(?: \w+){0,2}|as(?: an?)?)\s*\Z|:\s*\Z"
)
_REPORTING = re.compile(rf"\b{SPEECH}[^.]*\Z")
_SPOKEN_AFTER = re.compile(rf",?\s+(?:[\w.]+ ){{0,3}}{SPEECH}|\s*\[")
_NAMING = re.compile(
    r"\b(?:(?:en)?titled|headlined|named|nicknamed|so-called|known as|referred to (?:\w+ )?as"
    r"|hereinafter|defined as the|the terms?)[,:]?(?: the| an?)?\s*\Z",
    re.IGNORECASE,
)
_WORK = re.compile(
    r"\b(?:book|novel|report|article|paper|study|essay|song|album|film|movie|play|poem|show|series"
    r"|exhibition|episode|chapter|painting|memoir|podcast|documentary),?\s*\Z"
)
_DEFINING = re.compile(r"\s+(?:(?:shall )?means?|refers to|is defined|(?:shall have|has) the mean)")
_IN_PARENTHESES = re.compile(r"\((?:[^()]{0,50}[ ,])?\Z")
_SMALL_WORDS = frozenset(
    re.findall(r"\w+", "a an and as at but by for from in into of on or the to v vs with")
)
_LONGEST_TERM = 6
_LONGEST_TITLE = 16


@dataclass
class Quoted:
    """The span of the words, without their marks."""

    start: int
    end: int
    is_opened: bool = True
    is_closed: bool = True
    # It carries on the quotation that ends the paragraph before.
    continues: bool = False
    is_speech: bool = True


def quoted_in(text: str) -> list[Quoted]:
    """Return the outermost spans. One that lacks a mark reaches the edge of its sentence."""
    pairs, unclosed, unopened = _paired(text)
    edges = [0, *sentence_ends(text, 0, len(text)), len(text)] if unclosed or unopened else []
    starts = sorted([each.start - 1 for each in pairs if text[each.start - 1] not in _SINGLE])
    for at in unclosed:
        if text[at] not in _SINGLE or _SPOKEN_BEFORE.search(text, max(at - _REACH, 0), at):
            following = bisect_right(starts, at)
            limit = starts[following] if following < len(starts) else len(text)
            end = min(edges[bisect_right(edges, at)], limit)
            pairs.append(Quoted(at + 1, end, is_closed=False))
    pairs += [Quoted(edges[bisect_right(edges, at - 1) - 1], at, False) for at in unopened if at]
    outermost: list[Quoted] = []
    for each in sorted(pairs, key=lambda each: (each.start, -each.end)):
        if not outermost or each.start > outermost[-1].end:
            outermost.append(each)
    for each in outermost:
        each.is_speech = not _is_term_or_title(text, each)
    return outermost


def _paired(text: str) -> tuple[list[Quoted], list[int], list[int]]:
    marks = [found.start() for found in _MARK.finditer(text) if not _in_word(text, found.start())]
    following = _next_of_family(text, marks)
    pairs: list[Quoted] = []
    opened: list[int] = []
    unclosed: list[int] = []
    unopened: list[int] = []
    for at in marks:
        family = _FAMILIES[text[at]]
        own = [depth for depth, start in enumerate(opened) if text[start] in family]
        if _opens(text, at, is_open=bool(own)):
            if family is not _SINGLE or not _ELISION.match(text, at + 1):
                opened.append(at)
            if len(opened) > _DEEPEST_NESTING:
                unclosed.append(opened.pop(0))
        elif own:
            later = following.get(at)
            closes_later = later is not None and not _opens(text, later, is_open=True)
            if not (closes_later and len(own) == 1 and _may_belong_to_word(text, at)):
                pairs.append(Quoted(opened[own[-1]] + 1, at))
                del opened[own[-1] :]
        elif family is _DOUBLE and text[at - 1 : at].strip() and not text[at - 1].isnumeric():
            unopened.append(at)
    return pairs, unclosed + opened, unopened


def _next_of_family(text: str, marks: list[int]) -> dict[int, int]:
    following, latest = {}, dict[str, int]()
    for at in marks:
        family = _FAMILIES[text[at]]
        if family in latest:
            following[latest[family]] = at
        latest[family] = at
    return following


def _in_word(text: str, at: int) -> bool:
    before, after = text[max(at - 1, 0) : at], text[at + 1 : at + 3]
    if text[at] not in _SINGLE:
        return before.isdigit() and after[:1].isalnum() and text[at] in '"”'
    return after[:1].isalnum() and (before.isalnum() or (before == "." and after.strip() == "s"))


def _opens(text: str, at: int, *, is_open: bool) -> bool:
    mark, before, after = text[at], text[max(at - 1, 0) : at], text[at + 1 : at + 2]
    if mark in _ALWAYS_OPENS or mark in "」』":
        return mark in _ALWAYS_OPENS
    starts = not before.strip() or before in _BEFORE_OPENING
    if not after.strip() or (after in ",;:!?)" and is_open):
        return mark in _USUALLY_OPENS and not is_open and bool(after)
    if mark in "”’»›" and is_open:
        return False
    if starts:
        return mark != "’" and (after.isalnum() or not is_open or not before.strip())
    return not is_open and mark != "’" and (after.isalpha() or mark in _USUALLY_OPENS)


def _may_belong_to_word(text: str, at: int) -> bool:
    """Say whether the mark may be for inches or feet, or the apostrophe of workers' or goin'."""
    return text[at - 1].isnumeric() or (text[at] in _SINGLE and text.endswith(("s", "in"), 0, at))


def _is_term_or_title(text: str, quoted: Quoted) -> bool:
    words = text[quoted.start : quoted.end].split()
    if not words or len(words) > _LONGEST_TITLE or not (quoted.is_opened and quoted.is_closed):
        return False
    before, after = text[max(quoted.start - _REACH, 0) : quoted.start - 1], quoted.end + 1
    is_short = len(words) <= _LONGEST_TERM
    is_capitalized = words[0][0].isupper() and all(
        not word[0].islower() or word in _SMALL_WORDS for word in words
    )
    if _NAMING.search(before):
        return is_short or words[0][0].isupper()
    if is_short and _DEFINING.match(text, after):
        return True
    if not is_capitalized:
        return False
    if _WORK.search(before) or (is_short and _IN_PARENTHESES.search(before)):
        return True
    is_shouted = len(words) > 1 and all(map(str.isupper, words))
    is_spoken = _SPOKEN_BEFORE.search(before) or _SPOKEN_AFTER.match(text, after)
    is_reported = _REPORTING.search(before) and not before.endswith("the ")
    stands_alone = not before.strip() and not text[after : after + 3].strip(". \n")
    return not (is_spoken or is_reported or is_shouted or stands_alone or words[-1].endswith("!"))
