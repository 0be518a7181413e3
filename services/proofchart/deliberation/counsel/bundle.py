"""The texts that the model is shown, under short ids, and the check of what it quotes from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from proofchart.deliberation.leads.sentences import Find
from proofchart.deliberation.quoting import locate, quotations
from proofchart.deliberation.record import Exhibit, Record
from proofchart.v1.deliberation_pb2 import Lead
from proofchart.v1.text_pb2 import STANCE_SUPPORTS

CLAIM = "claim"
LONGEST_PROSE = 1_000


class DroppedError(Exception):
    """The court will not hear an argument. The message says why, and never repeats its words."""


@dataclass(frozen=True)
class Citation:
    """Verified words, as their source has them."""

    words: str
    place: str
    # All of the text that they are in.
    text: str
    # The record item, or the words of a lead. The claim's own words have neither.
    exhibit: Exhibit | None = None
    find: Find | None = None

    def __str__(self) -> str:
        return f"“{' '.join(self.words.split())}” ({self.place})"

    @property
    def item_ids(self) -> list[str]:
        return [self.exhibit.id] if self.exhibit else []


class Bundle:
    def __init__(self, record: Record, leads: Sequence[Lead]) -> None:
        self.claim = record.claim.text
        self._exhibits = {f"R{at}": each for at, each in enumerate(record.by_id.values(), 1)}
        self._leads = {f"U{at}": lead for at, lead in enumerate(leads, 1)}
        self._short_ids = {exhibit.id: short_id for short_id, exhibit in self._exhibits.items()}

    def ids_of(self, exhibits: Iterable[Exhibit]) -> list[str]:
        return [self._short_ids[exhibit.id] for exhibit in exhibits]

    def record(self) -> list[dict[str, str]]:
        """Describe the verified, current items, which alone may be quoted."""
        return [
            {
                "id": short_id,
                "source": exhibit.place,
                "type": "question" if exhibit.item.question else exhibit.source_type,
                "side": "for" if exhibit.item.stance == STANCE_SUPPORTS else "against",
                "text": exhibit.text,
            }
            for short_id, exhibit in self._exhibits.items()
            if exhibit.is_current
        ]

    def uncited(self) -> list[dict[str, str]]:
        return [
            {
                "id": short_id,
                "source": lead.source,
                "type": "question" if lead.question else lead.source_type,
                "text": lead.text,
            }
            for short_id, lead in self._leads.items()
        ]

    def cite(self, source_id: str, quote: str) -> Citation:
        """Verify a quote against the one text that it names. Raises DroppedError."""
        source_id = source_id.strip()
        if source_id == CLAIM:
            start, end = _span(quote, self.claim, "the claim")
            return Citation(self.claim[start:end], "the claim", self.claim)
        if exhibit := self._exhibits.get(source_id):
            if not exhibit.is_current:
                raise DroppedError(f"its item from {exhibit.place} is unverified or stale")
            start, end = _span(quote, exhibit.text, exhibit.place)
            return Citation(exhibit.text[start:end], exhibit.place, exhibit.text, exhibit=exhibit)
        if lead := self._leads.get(source_id):
            find = Find(lead, *_span(quote, lead.text, lead.source))
            return Citation(find.text, find.place, lead.text, find=find)
        raise DroppedError("it cites a text that it was not given")


def checked_prose(prose: str, *quotable: str) -> str:
    """Return the prose on one line, if each quotation in it is in one of the texts."""
    if not prose.strip():
        raise DroppedError("it says nothing")
    if len(prose) > LONGEST_PROSE:
        raise DroppedError(f"it runs past {LONGEST_PROSE:,} characters")
    for words in quotations(prose):
        if not any(locate(words, text) for text in quotable):
            raise DroppedError("its prose has a quotation that is not in the text that it cites")
    return " ".join(prose.split())


def _span(quote: str, text: str, place: str) -> tuple[int, int]:
    if span := locate(quote, text):
        return span
    raise DroppedError(f"its quote is not in the text from {place}, or is cut so as to mislead")
