"""Finds where a cited span went in a new version of its source, or declines to say."""

import re
from dataclasses import dataclass
from itertools import islice, pairwise

from rapidfuzz.distance import Indel

from proofchart.text.boundaries import PARAGRAPH_BREAK, sentence_ends
from proofchart.text.document import Document
from proofchart.text.finder import scan
from proofchart.text.skeleton import skeleton_of
from proofchart.text.typography import QUOTES, same_but_for_typography
from proofchart.text.wording import Span, Wording

_MOST_PLACES = 500
_REACH = 2000
_HEADING_REACH = 20_000
_PARAGRAPH_BREAK = re.compile(PARAGRAPH_BREAK + "+")
_LEAD = 80
_LONG_LEAD = 400
_LONGEST_HEADING = 120
_ALIKE = 0.6
_AN_EDIT = 0.8
# Clauses are renumbered when one is inserted above them.
_CLAUSE_NUMBER = re.compile(
    r"\A\s*(?:(?:\d{1,3}(?:\.\d{1,2})*[.)]|\(\w{1,4}\))(?:\s+|\Z)|\d{1,2}(?:\.\d{1,2})+\s+(?=[A-Z][a-z]|\Z))"
)
# Unlike a pump's number or a date, these do not say what the next paragraph is about.
_QUANTITY = re.compile(r"[$€£¥][\d,.]*\d|\b\d[\d,.]{0,20}(?=%|\s(?:hour|day|week|month|year)s\b)")


@dataclass(frozen=True)
class _Setting:
    """What surrounds a span. Sentences are listed from the nearest outward."""

    sentence: str
    opening: str
    ending: str
    earlier: list[str]
    later: list[str]
    heading: str | None
    # How many of the earlier sentences are in the span's own paragraph.
    depth: int
    voice: tuple[str, bool]


def reanchor(old: Document, start: int, end: int, new: Document) -> tuple[int, int] | None:
    """Return the span's place in `new`, if its words and their context survive in just one place.

    `old` may be only the passages around the span, but only a heading that it holds is compared.
    Raises INVALID_FIELD if the span is outside it.
    """
    words = old.slice(start, end)
    wording = Wording(words.strip())
    if not wording.letters:
        return None
    span = Span(end - len(words.lstrip()) - old.start, start + len(words.rstrip()) - old.start)
    was = _setting(old, span)
    places, twins = _places(wording, was, new), _places(wording, was, old)
    if places is None or twins is None:
        return None
    twins.pop(span, None)
    fitting = {place: now for place, now in places.items() if _survives(was, now, new)}
    rivals = [twin for twin in twins.values() if _leads_alike(was, twin, _LEAD)]
    if rivals or len(fitting) > 1:
        if any(_identical(was, rival) for rival in rivals) or not (rivals or was.later):
            return None
        fitting = {place: now for place, now in fitting.items() if _identical(was, now)}
    if len(fitting) != 1:
        return None
    [place] = fitting
    return new.start + place.start, new.start + place.end


def _places(wording: Wording, was: _Setting, document: Document) -> dict[Span, _Setting] | None:
    """Return where the words stand in the same sentence. None means too many places to tell."""
    opening = skeleton_of(was.opening)
    sentence = opening + wording.letters + skeleton_of(was.ending)
    positions = list(islice(scan(document.skeleton.letters, sentence), _MOST_PLACES + 1))
    if len(positions) > _MOST_PLACES:
        return None
    spans = (wording.confirm(document, position + len(opening)) for position in positions)
    settings = {span: _setting(document, span) for span in spans if span}
    return {
        span: now
        for span, now in settings.items()
        if _same([was.opening, was.ending], [now.opening, now.ending]) and was.voice == now.voice
    }


def _setting(document: Document, span: Span) -> _Setting:
    text = document.text
    low, high = max(span.start - _REACH, 0), min(span.end + _REACH, len(text))
    last_word = span.start + len(text[span.start : span.end].rstrip(f".!?。{QUOTES})]"))
    # A neighbourhood may begin or end at any paragraph, so here a sentence never runs past one.
    breaks = [found.end() for found in _PARAGRAPH_BREAK.finditer(text, low, high)]
    edges = sorted({*sentence_ends(text, low, high), *breaks, *({0, len(text)} & {low, high})})
    earlier = [at for at in edges if at <= span.start] or [low]
    later = [max(at, span.end) for at in edges if at > last_word or at == len(text)] or [high]
    paragraph_start = max((at for at in breaks if at <= span.start), default=0)
    mark = document.marks(document.start + span.start, document.start + span.end)[0]
    return _Setting(
        sentence=_bare(text[earlier[-1] : later[0]]),
        opening=_CLAUSE_NUMBER.sub("", text[earlier[-1] : span.start]),
        ending=text[span.end : later[0]],
        earlier=_sentences(text, earlier)[::-1],
        later=_sentences(text, later),
        heading=_heading_above(text, span.start),
        depth=len(_sentences(text, [at for at in earlier if at >= paragraph_start])),
        voice=(mark.speaker, mark.question),
    )


def _heading_above(text: str, at: int) -> str | None:
    low = max(at - _HEADING_REACH, 0)
    whole_paragraphs = text[low:at].split(PARAGRAPH_BREAK)[int(low > 0) : -1]
    return next((_bare(one) for one in reversed(whole_paragraphs) if _is_heading(one)), None)


def _sentences(text: str, edges: list[int]) -> list[str]:
    return [bare for start, end in pairwise(edges) if (bare := _bare(text[start:end]))]


def _bare(sentence: str) -> str:
    return _CLAUSE_NUMBER.sub("", sentence).strip()


def _is_heading(paragraph: str) -> bool:
    """Say whether a paragraph governs those below it, as a title or the opening of a list does."""
    words = _bare(paragraph).rstrip(QUOTES)
    if words.endswith(":"):
        return True
    is_sentence = words.endswith((".", ";", ",", "?", "!", "。", " and", " or"))
    return 0 < len(words) <= _LONGEST_HEADING and (words.isupper() or not is_sentence)


def _survives(was: _Setting, now: _Setting, new: Document) -> bool:
    """Say whether the sentence still follows what it followed, under the same heading."""
    if was.heading is not None and not _same([was.heading], [now.heading or ""]):
        return False
    if now.heading and now.heading.endswith(":") and was.heading is None and not was.earlier:
        return False
    if _has_an_edited_copy_nearby(was, now):
        return False
    if _same(was.later[:1], now.later[:1]) and was.later:
        return (
            _leads_alike(was, now, _LEAD)
            or _only_had_text_inserted_above(was, now)
            or _only_had_a_quantity_changed_above(was, now)
        )
    # What followed has changed, as it would have if this were a copy and the original had gone.
    if was.later and not any(_same(was.later[:1], [one]) for one in now.later):
        if skeleton_of(was.later[0]) in new.skeleton.letters:
            return False
        lead = b"".join(skeleton_of(one) for one in reversed(_lead(was, _LEAD)))
        if lead and new.skeleton.letters.count(lead) > 1:
            return False
    return _leads_alike(was, now, _LONG_LEAD)


def _has_an_edited_copy_nearby(was: _Setting, now: _Setting) -> bool:
    """Say whether a new sentence close by could be the original, edited."""
    known = {skeleton_of(one) for one in [was.sentence, *was.earlier, *was.later]}
    # An old version that is only a neighbourhood does not show what lies farther off.
    in_view = now.earlier[: len(was.earlier) or None] + now.later[: len(was.later)]
    return any(
        Indel.normalized_similarity(was.sentence, one) >= _AN_EDIT and skeleton_of(one) not in known
        for one in in_view
    )


def _lead(setting: _Setting, characters: int) -> list[str]:
    """Return the paragraph's earlier sentences, and more up to that length or to the heading."""
    lead = setting.earlier[: setting.depth]
    for sentence in setting.earlier[setting.depth :]:
        if sum(map(len, lead)) >= characters or setting.heading in lead:
            break
        lead.append(sentence)
    return lead


def _leads_alike(was: _Setting, now: _Setting, characters: int) -> bool:
    lead = _lead(was, characters)
    return _same(lead, now.earlier[: len(lead)])


def _only_had_text_inserted_above(was: _Setting, now: _Setting) -> bool:
    """Allow new paragraphs above the span's, unless they could be giving it a new subject."""
    if was.depth or now.depth:
        return False
    lead = _lead(was, _LEAD)
    for count in range(1, len(now.earlier)):
        if _same(lead, now.earlier[count : count + len(lead)]):
            inserted = now.earlier[:count]
            return not any(
                _is_heading(one)
                or one == now.heading
                or any(Indel.normalized_similarity(one, old) >= _ALIKE for old in lead)
                for one in inserted
            )
    return False


def _only_had_a_quantity_changed_above(was: _Setting, now: _Setting) -> bool:
    lead = _lead(was, _LEAD)
    before, after = (
        [one if n < was.depth else _QUANTITY.sub("#", one) for n, one in enumerate(sentences)]
        for sentences in (lead, now.earlier[: len(lead)])
    )
    return _same(before, after)


def _identical(was: _Setting, now: _Setting) -> bool:
    return _leads_alike(was, now, _LONG_LEAD) and _same(was.later[:1], now.later[:1])


def _same(first: list[str], second: list[str]) -> bool:
    return len(first) == len(second) and all(map(same_but_for_typography, first, second))
