"""Seeded text that reads like a record: a few words are everywhere, and most are rare."""

import itertools
import random

GLUE = "the of and to in that by for with on any such shall was not".split()  # noqa: SIM905
SYLLABLES = [first + second for first in "bcdfglmnprstv" for second in ("a", "e", "in", "or", "ul")]
MONTHS = ("January", "March", "May", "July", "October")


class Prose:
    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self._words = [
            "".join(chance.choices(SYLLABLES, k=chance.randint(2, 4))) for _ in range(20_000)
        ]
        self._zipf = list(itertools.accumulate(1 / (rank + 10) for rank in range(len(self._words))))

    def words(self, count):
        telling = self.chance.choices(self._words, cum_weights=self._zipf, k=count)
        return [
            self.chance.choice(GLUE) if self.chance.random() < 0.4 else word for word in telling
        ]

    def sentence(self):
        chance = self.chance
        endings = (
            "",
            f" for ${chance.randint(1, 900)},000",
            f" on {chance.choice(MONTHS)} {chance.randint(1, 28)}, 2025",
        )
        return f"The {' '.join(self.words(chance.randint(12, 24)))}{chance.choice(endings)}."

    def paragraphs(self, count):
        return [[self.sentence() for _ in range(3)] for _ in range(count)]


def text_of(paragraphs):
    return "\n\n".join(" ".join(sentences) for sentences in paragraphs)
