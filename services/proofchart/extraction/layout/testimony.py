"""Divides a transcript into turns, and says who speaks in each."""

import re
from collections.abc import Iterable

from proofchart.extraction.layout.page import Page, Strip
from proofchart.extraction.sentences import ends_sentence

_NAME = r"[A-Z][A-Za-z'’.-]*(?: [A-Z][A-Za-z'’.-]*){0,3}"
_COUNSEL = rf"(?:(?:MR|MS|MRS)\.?|MISS|ATTORNEY|GENERAL) +{_NAME}"
_OFFICER = (
    rf"(?:DR\.?|JUDGE|(?:CHIEF )?JUSTICE|CHAIR(?:MAN|WOMAN)?|ARBITRATOR|COMMISSIONER) +{_NAME}"
    r"|THE (?:[A-Z]+ )?(?:COURT|WITNESS|DEPONENT|REPORTER|CLERK|VIDEOGRAPHER|INTERPRETER|DEFENDANT"
    r"|PLAINTIFF|BAILIFF|FOREPERSON|JUROR|JURY|ARBITRATOR|CHAIR(?:MAN)?|OFFICER|EXAMINER|JUDGE)"
    r"|(?:PROSPECTIVE )?JUROR(?: NO\.)? \d+|UNIDENTIFIED [A-Z]+"
)
_LABEL = re.compile(
    rf"""\s*(?:(?P<letter>[QA])(?:(?P<stop>[.:])(?:\s|$)|\s+(?=\S))"""
    rf"""|(?P<word>QUESTION|ANSWER):|(?P<counsel>{_COUNSEL}):|(?P<officer>{_OFFICER}):)"""
)
_EXAMINER = re.compile(
    rf"\s*(?:[A-Z-]+ ){{0,3}}?(?:Q\.? +)?\(?(?:BY|By) +((?i:m[rs]s?)\.? {_NAME}) ?[:)]"
)
_HEADING = re.compile(
    r"\s*(?:(?:[A-Z]+[- ]){0,2}EXAMINATION(?: \(?(?i:continued|resumed)\)?)?"
    r"|(?:[A-Z'’]+ ){0,2}CERTIFICAT(?:E|ION)(?: OF [A-Z ]+)?|ERRATA(?: SHEET)?|INDEX)$"
)
_ASIDE = re.compile(r"\s*\((?:[A-Z]|\s*whereupon)")
_WITNESS_NAME = re.compile(r"\s*([A-Z][A-Z'’.-]*(?: [A-Z][A-Z'’.-]*){1,3}),(?:$| [a-z])")
_OATH = re.compile(r"\bsworn\b|\bduly affirmed\b", re.IGNORECASE)
_PLEADING_LINES = 28
_UNNAMED_EXAMINER, _UNNAMED_WITNESS = "COUNSEL", "THE WITNESS"


def reads_as_testimony(lines: Iterable[str]) -> bool:
    """Say whether the lines hold a question and an answer, or two named speakers' turns."""
    labels = [label for line in lines if (label := _LABEL.match(line))]
    letters = [(label["letter"] or label["word"] or " ")[0] for label in labels]
    return ("Q" in letters and len(labels) > 1) or letters.count(" ") > 1


class Testimony:
    """Follows the speakers from page to page."""

    def __init__(self) -> None:
        self._examiner, self._witness = _UNNAMED_EXAMINER, _UNNAMED_WITNESS
        self._speaker, self._question = "", False
        self._last_question: re.Match[str] | None = None
        self._question_left = 0.0
        self._awaits_answer = self._is_transcript = False
        self._in_aside = self._follows_aside = False
        self._previous_text = ""
        self._oath_lines: list[Strip] = []
        self._previous_page: Page | None = None

    def attribute(self, page: Page, lines: list[Strip]) -> None:
        """Set each line's speaker, and make each turn a paragraph."""
        if self._previous_page and page.skips_pages_after(self._previous_page):
            self._speaker, self._question = "", False
        self._previous_page = page
        has_turns = reads_as_testimony(line.text for line in lines)
        if not (has_turns or self._speaker or page.last_margin_line):
            return
        # Elsewhere the exchange may be quoted in a brief, whose next paragraph is no one's turn.
        self._is_transcript = 0 < page.last_margin_line != _PLEADING_LINES
        turn: list[Strip] = []
        words = "\n".join([line.text for line in lines]).casefold()
        may_have_oath = "sworn" in words or "duly aff" in words
        for at, line in enumerate(lines):
            if may_have_oath:
                self._note_witness(lines, at)
            if self._read(line, has_turns):
                turn = []
            turn.append(line)
            if line.text.endswith("?") and re.match(_COUNSEL, line.speaker):
                for earlier in turn:
                    earlier.question = True
            self._previous_text = line.text

    def _read(self, line: Strip, has_turns: bool) -> bool:
        """Attribute one line, and say whether it begins a turn."""
        follows_aside, self._follows_aside = self._follows_aside, False
        label = _LABEL.match(line.text)
        is_turn = bool(label and self._is_label(label, line, has_turns))
        examiner = _EXAMINER.match(line.text) if "B" in line.text else None
        if examiner:
            self._examiner = examiner[1].upper()
        if label and is_turn:
            self._begin_turn(label, line)
        elif examiner or _HEADING.match(line.text):
            self._speaker, self._question, line.opens = "", False, True
            if not examiner:
                self._examiner = _UNNAMED_EXAMINER
        elif self._is_transcript and self._is_aside(line):
            self._follows_aside = True
            return False
        elif self._is_transcript and self._speaker:
            line.opens = follows_aside
        elif line.opens:
            self._speaker, self._question = "", False
        line.speaker, line.question = self._speaker, self._question
        return is_turn

    def _is_label(self, label: re.Match[str], line: Strip, has_turns: bool) -> bool:
        if label["letter"] != "A":
            return not label["letter"] or has_turns or self._is_transcript
        if self._last_question is None:
            return has_turns and (bool(label["stop"]) or label[0].endswith("  "))
        # A line that begins "A truck came" or "A. Smith" is no answer: an A stands under its Q.
        is_under_question = abs(line.left - self._question_left) <= line.size
        if bool(label["stop"]) != bool(self._last_question["stop"]):
            return False
        if label["stop"]:
            is_expected = has_turns or self._awaits_answer or self._is_transcript
            return is_expected and (is_under_question or ends_sentence(self._previous_text))
        if not is_under_question:
            return False
        starts_afresh = not line.text[label.end()].islower()
        return label[0].endswith("  ") or (self._awaits_answer and starts_afresh)

    def _begin_turn(self, label: re.Match[str], line: Strip) -> None:
        letter = label["letter"] or (label["word"] or "")[:1]
        self._question, self._in_aside, line.opens = letter == "Q", False, True
        if letter == "Q":
            self._speaker, self._awaits_answer = self._examiner, True
            self._last_question, self._question_left = label, line.left
        elif letter == "A":
            self._speaker, self._awaits_answer = self._witness, False
        else:
            name = " ".join((label["counsel"] or label["officer"]).split())
            self._speaker = self._witness if name in ("THE WITNESS", "THE DEPONENT") else name

    def _is_aside(self, line: Strip) -> bool:
        """Follow the reporter's own remarks, such as "(Exhibit 4 was marked.)"."""
        if self._in_aside:
            line.opens = False
        elif _ASIDE.match(line.text) and ends_sentence(self._previous_text):
            if ")" in line.text.rstrip(").")[1:]:
                return False
            line.opens = True
        else:
            return False
        self._in_aside = ")" not in line.text
        return True

    def _note_witness(self, lines: list[Strip], at: int) -> None:
        """A name in capitals just above an oath is the next witness."""
        name = _WITNESS_NAME.match(lines[at].text)
        if name and any(_OATH.search(line.text) for line in lines[at : at + 4]):
            self._witness, self._speaker, self._question = name[1], "", False
            self._oath_lines = lines[at : at + 4]
            lines[at].opens = True
        elif _OATH.search(lines[at].text) and lines[at] not in self._oath_lines:
            is_said = self._speaker and not _ASIDE.match(lines[at].text)
            if not is_said:
                self._witness = _UNNAMED_WITNESS
