"""Text as the rows of token numbers that a model reads."""

from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer

MARKS_IN_A_PAIR = 3
LEAST_ROOM_FOR_EVIDENCE = 64


class Row(NamedTuple):
    ids: tuple[int, ...]
    second_text_at: int


class Tokens:
    def __init__(self, path: Path, max_tokens: int) -> None:
        tokenizer = Tokenizer.from_file(str(path))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._opening, self._separator = self._tokenizer.encode("").ids
        self._max_tokens = max_tokens
        self._room = max_tokens - MARKS_IN_A_PAIR

    def single(self, text: str) -> Row:
        ids = (self._opening, *self._ids(text)[: self._max_tokens - 2], self._separator)
        return Row(ids, len(ids))

    def search(self, query: str, passage: str) -> Row:
        asked = self._ids(query)[: self._room // 2]
        return self._pair(asked, self._ids(passage)[: self._room - len(asked)])

    def inference(self, premise: str, hypothesis: str) -> Row | None:
        """Return nothing if the whole hypothesis leaves too little room for the premise."""
        claimed = self._ids(hypothesis)
        room = self._room - len(claimed)
        if room < LEAST_ROOM_FOR_EVIDENCE:
            return None
        return self._pair(self._ids(premise)[:room], claimed)

    def _ids(self, text: str) -> list[int]:
        encoded = self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True)
        # DeBERTa's vocabulary spells "[SEP]" even so, and a source must not end its own premise.
        return [token for token in encoded.ids if token not in (self._opening, self._separator)]

    def _pair(self, first: list[int], second: list[int]) -> Row:
        ids = (self._opening, *first, self._separator, *second, self._separator)
        return Row(ids, len(first) + 2)
