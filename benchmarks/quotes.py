"""Checking quotes through the gateway, half of them with one word changed."""

import statistics
import textwrap
import time
from dataclasses import dataclass

from rapidfuzz import fuzz

from benchmarks.bench import ms
from benchmarks.prose import Prose
from proofchart.v1.quote_pb2 import QUOTE_VERDICT_NEAR_MISS, CitedQuote
from proofchart.v1.source_pb2 import CheckQuotesRequest
from tests.support.office import Office

CHARACTERS = 750_000
SOURCE_CHARACTERS = 25_000
QUOTES = 1_000
SCANNED = 40
SCAN_CUTOFF = 90
ROUNDS = 5


@dataclass
class Record:
    office: Office
    prose: Prose
    texts: list[str]
    sentences: list[str]

    @classmethod
    async def stored(cls, bench, characters, seed):
        """Store hard-wrapped sources, so that no quote of any length is there as it is typed."""
        record = cls(await bench.office(f"Quotes in {characters}"), Prose(seed), [], [])
        for number in range(characters // SOURCE_CHARACTERS):
            text = ""
            while len(text) < SOURCE_CHARACTERS:
                [sentences] = record.prose.paragraphs(1)
                record.sentences += sentences
                text += textwrap.fill(" ".join(sentences), 72) + "\n\n"
            record.texts.append(text)
            await record.office.upload(f"report_{number}.txt", text)
        return record

    def quotes(self):
        """Draw a new batch, in which every second quote has one word changed."""
        drawn = self.prose.chance.sample(self.sentences, QUOTES)
        drawn[1::2] = map(self._tampered, drawn[1::2])
        return [CitedQuote(quote=quote) for quote in drawn]

    def _tampered(self, sentence):
        words = sentence.split()
        place = self.prose.chance.randrange(1, len(words) - 1)
        words[place] = next(word for word in self.prose.words(20) if word != words[place])
        return " ".join(words)

    async def seconds_a_quote(self):
        request = CheckQuotesRequest(case_id=self.office.case_id, quotes=self.quotes())
        began = time.perf_counter()
        response = await self.office.client.sources.CheckQuotes(request)
        seconds = time.perf_counter() - began
        confirm(response.quotes)
        return seconds / QUOTES

    async def seconds_a_quote_inline(self):
        path, client = self.office.folder / "inline.txt", self.office.client
        sources = []
        for number, text in enumerate(self.texts):
            path.write_text(text)
            sources += (await client.extract(path, f"report_{number}.txt")).inline_sources()
        quotes = self.quotes()
        began = time.perf_counter()
        checks = [check async for check in client.check_inline(sources, quotes)]
        seconds = time.perf_counter() - began
        confirm(checks)
        return seconds / QUOTES

    def seconds_a_scan(self):
        whole, quotes = "".join(self.texts), self.quotes()[:SCANNED]
        began = time.perf_counter()
        for cited in quotes:
            fuzz.partial_ratio_alignment(cited.quote, whole, score_cutoff=SCAN_CUTOFF)
        return (time.perf_counter() - began) / SCANNED


def confirm(checks):
    """A fast wrong answer is no result. A true quote may be held for review, but is found."""
    true, tampered = checks[::2], checks[1::2]
    assert all(check.matches and check.verdict != QUOTE_VERDICT_NEAR_MISS for check in true)
    assert not any(check.passes for check in tampered)
    assert sum(check.verdict == QUOTE_VERDICT_NEAR_MISS for check in tampered) > 0.97 * QUOTES / 2


async def quoting(bench):
    usual = await Record.stored(bench, CHARACTERS, seed=6)
    large = await Record.stored(bench, 10 * CHARACTERS, seed=7)
    cold, cold_large = await usual.seconds_a_quote(), await large.seconds_a_quote()
    rounds = [
        (await usual.seconds_a_quote(), await large.seconds_a_quote(), usual.seconds_a_scan())
        for _ in range(ROUNDS)
    ]
    warm, warm_large, scan = map(statistics.median, zip(*rounds, strict=True))
    for name, seconds, target in (
        (f"Check quotes in {CHARACTERS:,} characters, against rapidfuzz", warm, 20),
        (f"The same, in a first call of {QUOTES:,}", cold, None),
        ("The same, with the record sent inline", await usual.seconds_a_quote_inline(), None),
    ):
        detail = f"{1 / seconds:,.0f} to {1 / scan:,.0f} quotes/s"
        bench.report(name, scan / seconds, "times", at_least=target, detail=detail)
    for name, before, after, target in (
        ("A quote's cost in ten times the record", warm, warm_large, 2),
        (f"The same, in a first call of {QUOTES:,}", cold, cold_large, None),
    ):
        detail = f"{ms(before * QUOTES)} to {ms(after * QUOTES)} a call"
        bench.report(name, after / before, "times", at_most=target, detail=detail)
