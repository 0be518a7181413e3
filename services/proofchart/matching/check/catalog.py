"""Finds the supplied sources that a citation could mean."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from urllib.parse import unquote

from proofchart.errors import ProofchartError
from proofchart.matching.check import names
from proofchart.text.document import Document
from proofchart.text.pins import parse_pin
from proofchart.v1.draft_pb2 import CITATION_KIND_CASE_LAW, CITATION_KIND_URL, DraftCitation
from proofchart.v1.extraction_pb2 import InlineSource
from proofchart.v1.text_pb2 import Mark

_CAPTION_CHARACTERS = 300
_WORDS_IN_A_TELLING_TITLE = 3
_NUMBER = re.compile(r"\d+")
_REPORTER = re.compile(r"\b\d{1,4} (?:[A-Z][\w.']{0,12} ){1,3}(?:\d(?:d|th) )?\d{1,7}\b")


class _Index:
    def __init__(self) -> None:
        self._sources: defaultdict[str, set[str]] = defaultdict(set)

    def add(self, source: str, spellings: Iterable[str]) -> None:
        for spelling in spellings:
            for key in names.keys_of(spelling):
                self._sources[key].add(source)

    def get(self, spelling: str) -> set[str]:
        return {one for key in names.keys_of(spelling) for one in self._sources.get(key, ())}


class Catalog:
    def __init__(
        self, documents: Sequence[Document], entries: Mapping[str, Sequence[InlineSource]]
    ) -> None:
        self.documents = {document.name: document for document in documents}
        self._titles = {name: _first(e.title for e in each) for name, each in entries.items()}
        self._urls = {name: _first(e.url for e in each) for name, each in entries.items()}
        self._by_path, self._by_stem, self._by_title = _Index(), _Index(), _Index()
        self._by_address: defaultdict[str, set[str]] = defaultdict(set)
        for name in self.documents:
            self._by_path.add(name, names.path_endings(name))
            self._by_stem.add(name, names.informal_names(name))
            self._by_title.add(name, [self._titles[name]])
            if url := self._urls[name]:
                self._by_address[names.address_of(url)].add(name)

    def meant_by(self, citation: DraftCitation) -> list[str]:
        """Return the sources that fit in the most exact way that any does."""
        target = citation.target.strip()
        if citation.kind == CITATION_KIND_URL:
            ways = self._at_address(target)
        elif citation.kind == CITATION_KIND_CASE_LAW:
            ways = self._opinions(target)
        else:
            ways = self._named(target)
        return sorted(next(filter(None, ways), ()))

    def stamped(self, bates: str) -> set[str]:
        """Return the sources with a page that bears this Bates number, or one in this range."""
        marks = [
            each
            for number in _NUMBER.findall(bates)
            for each in self._stamps.get(number.lstrip("0"), ())
        ]
        try:
            is_cited = parse_pin(bates)
        except ProofchartError:
            return set()
        return {name for name, mark in marks if is_cited(mark)}

    def has_address(self, source: str) -> bool:
        return bool(self._urls[source])

    def closest(self, target: str) -> str:
        """Return the source that a mistyped name may have meant, if any. It is only a hint."""
        stems = {names.stem(names.file_name(name)).casefold(): name for name in self.documents}
        close = difflib.get_close_matches(names.stem(target)[:100].casefold(), stems, 1, 0.7)
        return stems[close[0]] if close else ""

    def _named(self, target: str) -> Iterator[set[str]]:
        yield {target} & self.documents.keys()
        yield self._by_path.get(unquote(target))
        yield self._by_stem.get(unquote(target))
        yield self._by_title.get(target)
        yield self._by_address.get(names.address_of(target), set())
        yield self.stamped(target)
        # A link starts from the draft's folder, and a source's name from the folder that was given.
        for ending in names.path_endings(unquote(target))[1:]:
            yield {name for name in self._by_path.get(ending) if "/" not in name or "/" in ending}
        yield self._filed_as(target)
        yield self._titled_within(target)

    def _at_address(self, url: str) -> Iterator[set[str]]:
        address = names.address_of(url)
        yield self._by_address.get(address, set())
        # A file saved from the web has no address, but keeps the end of it as its name.
        page = names.file_name(address.partition("?")[0])
        for saved_as in (self._by_path.get(page), self._by_path.get(f"{page}.html")):
            yield {name for name in saved_as if not self._urls[name]}

    def _opinions(self, case: str) -> Iterator[set[str]]:
        yield self._by_stem.get(case) | self._by_title.get(case)
        parties, reporter = names.parties_of(case), _REPORTER.search(case)
        by_parties = {
            name
            for name, named in self._cases
            if parties and named and names.same_parties(parties, named)
        }
        by_reporter = self._reported_at(reporter[0]) if reporter else set()
        yield by_parties & by_reporter
        yield by_parties
        yield by_reporter
        for party in parties or [names.words_of(case.partition(",")[0])]:
            yield self._by_stem.get(" ".join(party)) & self._captioned(parties)

    def _reported_at(self, reporter: str) -> set[str]:
        """An opinion's own citation is in its name or stands on a line of its caption."""
        return self._by_stem.get(reporter) | self._by_caption_line.get(reporter)

    def _captioned(self, parties: names.Parties | None) -> set[str]:
        wanted = {side[0] for side in parties} if parties else set()
        return {
            name
            for name, document in self.documents.items()
            if (words := set(names.words_of(_caption(document)))) >= wanted and "v" in words
        }

    def _filed_as(self, target: str) -> set[str]:
        """Find "Foreman Dep." in "2024-03-01 Deposition of Tom Foreman.pdf"."""
        cited = names.filing_words(target)
        if cited.isdisjoint(names.FILINGS):
            return set()
        return {name for name, words in self._filings if cited <= words}

    def _titled_within(self, target: str) -> set[str]:
        """Find a title within a footnote that also gives its author and year."""
        cited = f" {' '.join(names.words_of(target))} "
        return {name for name, title in self._telling_titles if title in cited}

    def _labels(self) -> Iterator[tuple[str, str]]:
        for name in self.documents:
            yield name, names.stem(names.file_name(name))
            if title := self._titles[name]:
                yield name, title

    @cached_property
    def _filings(self) -> list[tuple[str, set[str]]]:
        return [(name, names.filing_words(label)) for name, label in self._labels()]

    @cached_property
    def _telling_titles(self) -> list[tuple[str, str]]:
        return [
            (name, f" {' '.join(words)} ")
            for name, label in self._labels()
            if len(words := names.words_of(label)) >= _WORDS_IN_A_TELLING_TITLE
        ]

    @cached_property
    def _cases(self) -> list[tuple[str, names.Parties | None]]:
        """A complaint or a deposition bears a case's name, and is not its opinion."""
        filings = {name for name, words in self._filings if not words.isdisjoint(names.FILINGS)}
        first_lines = [
            (name, line)
            for name, document in self.documents.items()
            if names.is_caption(line := _caption(document).partition("\n")[0])
        ]
        return [
            (name, names.parties_of(label))
            for name, label in (*self._labels(), *first_lines)
            if name not in filings
        ]

    @cached_property
    def _by_caption_line(self) -> _Index:
        index = _Index()
        for name, document in self.documents.items():
            lines = _caption(document).splitlines()
            index.add(name, [found[0] for line in lines if (found := _REPORTER.match(line))])
        return index

    @cached_property
    def _stamps(self) -> dict[str, list[tuple[str, Mark]]]:
        """Each Bates number, under its last digits."""
        stamps = defaultdict(list)
        for name, document in self.documents.items():
            for bates in {mark.bates for each in document.passages for mark in each.marks}:
                if numbers := _NUMBER.findall(bates):
                    stamps[numbers[-1].lstrip("0")].append((name, Mark(bates=bates)))
        return stamps


def _first(values: Iterable[str]) -> str:
    return next(filter(None, values), "")


def _caption(document: Document) -> str:
    return document.text[:_CAPTION_CHARACTERS].strip()
