"""Looks through the leads for what would answer each objection, and proposes the best of it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from proofchart.deliberation.critic.assumptions import CLAIMS_A_CAUSE, CLAIMS_A_STATE_OF_MIND
from proofchart.deliberation.critic.objection import Need, Objection
from proofchart.deliberation.language import cue, stems
from proofchart.deliberation.leads.meaning import Point, ideas, is_a_plain_fact
from proofchart.deliberation.leads.sentences import Find, bare_words, sentences
from proofchart.deliberation.leads.testimony import admissions
from proofchart.deliberation.quoting import locate
from proofchart.deliberation.record import OPERATIVE, Exhibit, Record
from proofchart.deliberation.wording import BUILTIN, excerpt, quoted
from proofchart.text.particulars import Kind, Particular, covers
from proofchart.v1.deliberation_pb2 import Critique, Lead, PathType, Turn

MOST_PROPOSED = 2
# Each search reads every lead, so their number is bounded.
MOST_SEARCHES = 25
SHARE_BESIDE_A_FIGURE = 1 / 3
SHARE_BESIDE_A_CUE = 0.6

_LINKS_CAUSE_TO_EFFECT = cue(
    r"caus(?:ed|es|ing)|because|as~a~result|resulted|led~to|due~to|owing~to|forced|triggered"
)
_EFFECT_COMES_FIRST = cue(r"because|due~to|owing~to|result~of|result\w+~from|(?:caus|trigger)ed~by")
_ABOUT_THE_SEARCH = stems(
    """need needed missing lack proof evidence record document show showing confirm confirmation
    obtain find found request requested produce produced still other copy whether"""
)

Finding = tuple[Find, str]


class Proposer:
    """The defender's search on one claim. It reads nothing until it is asked for something."""

    def __init__(self, leads: Sequence[Lead], record: Record) -> None:
        self._leads = leads
        self._record = record
        self._searched: set[tuple[int, str]] = set()

    def answering(self, critique: Critique, objection: Objection) -> list[Turn]:
        """Propose for an objection the first time that it is put, whichever path it is put to."""
        key = objection.flaw, objection.subject
        if not self._leads or objection.need is None or key in self._searched:
            return []
        if len(self._searched) == MOST_SEARCHES:
            return []
        self._searched.add(key)
        return self._best(self._findings(objection), critique.target, critique.id)

    def starting(self, path: PathType.ValueType) -> list[Turn]:
        if not self._leads:
            return []
        why = "appears to state the claim, which has no supporting quote yet"
        return self._best(((find, why) for find in self._stating(self._claim)), path, "")

    def _best(
        self, findings: Iterable[Finding], path: PathType.ValueType, critique_id: str
    ) -> list[Turn]:
        chosen: dict[str, Finding] = {}
        for find, why in sorted(findings, key=lambda finding: self._rank(finding[0])):
            if len(chosen) == MOST_PROPOSED:
                break
            if all(bare_words(find.text) != bare_words(each.text) for each, _ in chosen.values()):
                chosen.setdefault(find.origin, (find, why))
        return [
            find.proposed(f"Not yet cited: {find.cited()} {why}.", path, critique_id, BUILTIN)
            for find, why in chosen.values()
        ]

    def _rank(self, find: Find) -> tuple[bool, float, int, str, int]:
        return find.is_weak, -self._claim.share_in(find), len(find.text), find.source, find.start

    @cached_property
    def _claim(self) -> Point:
        return Point(self._record.claim.text)

    @cached_property
    def _sentences(self) -> list[Find]:
        return [find for lead in self._leads for find in sentences(lead) if find.flaw is None]

    @cached_property
    def _cited(self) -> list[str]:
        return [bare_words(exhibit.text) for exhibit in self._record.by_id.values()]

    def _new(self, finds: Iterable[Find]) -> Iterator[Find]:
        """Leave out what the record already quotes on either side, and so any copy of it."""
        for find in finds:
            words = bare_words(find.text)
            if not any(words in cited or _is_most_of(cited, words) for cited in self._cited):
                yield find

    def _stating(self, point: Point) -> Iterator[Find]:
        return self._new(find for find in self._sentences if point.is_stated_by(find))

    def _findings(self, objection: Objection) -> list[Finding]:
        about, unproved = objection.about, objection.unproved
        match objection.need:
            case Need.THE_SAME_WORDS:
                finds, why = self._same_words(about[0]), "has those words in the source as it is"
            case Need.THE_ANSWER:
                finds, why = admissions(about[0], self._leads), "is the answer to that question"
            case Need.A_PARTICULAR if missing := objection.missing:
                finds, why = self._giving(missing), f"gives {excerpt(missing.text)}"
            case Need.KNOWLEDGE:
                finds, why = self._knowledge(), "speaks of what was known or meant"
            case Need.A_CAUSE:
                finds, why = self._causes(), "links the cause to the effect"
            case Need.A_GAP_CLOSED:
                finds, why = self._closing(unproved), f"may close the gap {quoted(unproved)}"
            case Need.AN_ASSUMPTION_STATED:
                finds, why = self._stating(Point(unproved)), f"bears out {quoted(unproved)}"
            case _:
                return self._other_proof(about)
        findings = [(find, why) for find in finds]
        if not findings and objection.need in (Need.THE_SAME_WORDS, Need.THE_ANSWER):
            why = "appears to state the claim, and could take that quote's place"
            return [(find, why) for find in self._stating(self._claim)]
        return findings

    def _other_proof(self, attacked: Sequence[Exhibit]) -> list[Finding]:
        origins = {exhibit.origin for exhibit in attacked}
        apart = f", independently of {attacked[0].source}" if attacked else ""
        return [
            (find, f"appears to state the claim{apart}")
            for find in self._stating(self._claim)
            if find.origin not in origins
        ]

    def _same_words(self, lost: Exhibit) -> Iterator[Find]:
        for lead in self._leads:
            if lead.source == lost.item.source and (span := locate(lost.text, lead.text)):
                find = Find(lead, *span)
                if find.flaw is None:
                    yield find

    def _giving(self, missing: Particular) -> Iterator[Find]:
        needed = SHARE_BESIDE_A_FIGURE if missing.kind == Kind.AMOUNT else SHARE_BESIDE_A_CUE
        return self._new(
            find
            for find in self._sentences
            if self._claim.share_in(find) >= needed
            and any(covers(found, missing) for found in find.particulars)
            # Many things happen on one date, so a date must be that of the claim's own act.
            and (missing.kind == Kind.AMOUNT or self._claim.act <= ideas(find.stems))
            and self._claim.agrees_with(find)
        )

    def _knowledge(self) -> Iterator[Find]:
        cues = " ".join(CLAIMS_A_STATE_OF_MIND.findall(self._claim.text))
        known = Point(self._claim.text, ignoring=stems(cues))
        return self._new(
            find
            for find in self._sentences
            if find.state_of_mind
            and known.share_in(find) >= SHARE_BESIDE_A_CUE
            and known.agrees_with(find)
        )

    def _causes(self) -> Iterator[Find]:
        claim = self._claim
        link = CLAIMS_A_CAUSE.search(claim.text)
        assert link
        cause, effect = _cause_and_effect(claim.text, *link.span())
        for find in self._new(each for each in self._sentences if claim.share_in(each)):
            if (said := _LINKS_CAUSE_TO_EFFECT.search(find.text)) and claim.agrees_with(find):
                its_cause, its_effect = _cause_and_effect(find.text, *said.span())
                if _has_half(its_cause, cause & claim.ideas) and _has_half(
                    its_effect, effect & claim.ideas
                ):
                    yield find

    def _closing(self, gap: str) -> Iterator[Find]:
        """A gap names what is missing, so only a plain report of that thing can close it."""
        wanted = Point(gap, ignoring=_ABOUT_THE_SEARCH)
        may_be_a_term = not stems(gap).isdisjoint(stems(" ".join(OPERATIVE)))
        denied = self._claim.act if self._claim.negations else frozenset()
        return self._new(
            find
            for find in self._sentences
            if len(wanted.ideas) + len(wanted.figures) > 1
            and wanted.share_in(find) >= (SHARE_BESIDE_A_FIGURE if wanted.figures else 1)
            and wanted.has_its_figures_in(find)
            and is_a_plain_fact(find)
            and (may_be_a_term or find.source_type not in OPERATIVE)
            and denied.isdisjoint(ideas(find.stems))
            and not (wanted if wanted.figures else self._claim).is_undercut_by(find)
        )


def _is_most_of(part: str, whole: str) -> bool:
    return part in whole and 2 * len(part) > len(whole)


def _cause_and_effect(text: str, start: int, end: int) -> tuple[frozenset[str], frozenset[str]]:
    """Return the ideas on each side of the words that link them, the cause first."""
    before, after = text[:start], text[end:]
    if not before.strip():
        after, _, before = after.partition(",")
    left, right = ideas(stems(before)), ideas(stems(after))
    link_and_next_word = " ".join([text[start:end], *text[end:].split()[:1]])
    return (right, left) if _EFFECT_COMES_FIRST.search(link_and_next_word) else (left, right)


def _has_half(found: frozenset[str], wanted: frozenset[str]) -> bool:
    return bool(wanted) and 2 * len(found & wanted) >= len(wanted)
