"""Checks a request's quotes, each against the source that it cites."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from proofchart.errors import ProofchartError, invalid
from proofchart.settings.limits import Limits
from proofchart.text.document import Document
from proofchart.text.quotes import Record
from proofchart.v1.quote_pb2 import CitedQuote, QuoteCheck


class Library:
    """A record whose documents can be cited by any ending of their names, in any letter case."""

    def __init__(self, documents: Iterable[Document], incomplete: Iterable[str] = ()) -> None:
        self.documents = tuple(documents)
        self.record = Record(self.documents, incomplete)
        self._by_file_name: defaultdict[str, list[str]] = defaultdict(list)
        for document in self.documents:
            self._by_file_name[_folded(document.name).rpartition("/")[2]].append(document.name)

    def check(
        self, quotes: Sequence[CitedQuote], limits: Limits, first: int = 0
    ) -> list[QuoteCheck]:
        """`first` is the place of the first quote in its request, for naming a field at fault."""
        checks = []
        for index, cited in enumerate(quotes, first):
            try:
                quote = cited.quote
                limits.check("max_checked_quote_characters", len(quote), "characters", "quote")
                source = self._named(cited) if cited.source else None
                checks.append(self.record.check(quote, source=source, pin=cited.pin))
            except ProofchartError as error:
                raise error.within(f"quotes[{index}]") from None
        return checks

    def _named(self, cited: CitedQuote) -> str | None:
        if not (typed := _folded(cited.source)):
            return None
        names = self._by_file_name.get(typed.rpartition("/")[2], [])
        found = [name for name in names if _folded(name) == typed] or [
            name for name in names if _folded(name).endswith(f"/{typed}")
        ]
        if not found:
            raise invalid("source", f"the record has no source {cited.source!r}")
        if len(found) > 1:
            raise invalid("source", f"{cited.source!r} could be {' or '.join(found[:5])}")
        return found[0]


def _folded(name: str) -> str:
    return name.strip().replace("\\", "/").casefold()
