"""Passages with their pins."""

from typing import Any

from proofchart.cli.json_output import plain
from proofchart.client import ExtractedDocument
from proofchart.text.citations import pin_and_citation
from proofchart.v1.text_pb2 import Passage


def pin_of(source: str, passage: Passage) -> str:
    end = passage.start + max(len(passage.text.rstrip()), 1)
    marks = [mark for mark in passage.marks if mark.offset < end]
    return pin_and_citation(source, marks[0], marks[-1])[0] if marks else ""


def with_pins(document: ExtractedDocument) -> list[dict[str, Any]]:
    name = document.summary.name
    return [plain(passage) | {"pin": pin_of(name, passage)} for passage in document.passages]
