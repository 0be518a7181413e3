"""The quotes to check, and where each was written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from proofchart.errors import ProofchartError, invalid
from proofchart.v1.quote_pb2 import CitedQuote

STRUCTURED = (".json", ".yaml", ".yml")
_LINE_END = re.compile(r"\r\n|\r|\n")
# Files that were joined leave a byte-order mark in the middle, and old editors end with Ctrl-Z.
_INVISIBLE = "\ufeff\u200b\x1a"
_FIELD = re.compile(r"quotes\[(\d+)\](?:\.(\w+))?")


@dataclass(frozen=True)
class Written:
    place: str
    cited: CitedQuote


def typed_quotes(texts: Sequence[str]) -> list[Written]:
    return [
        Written(f"quote {number}", CitedQuote(quote=text)) for number, text in enumerate(texts, 1)
    ]


def read_quotes(path: Path) -> list[Written]:
    """Read one quote a line, or a JSON or YAML list in which each has its source and pin."""
    from proofchart.cli.files.decoding import content_of, decode, name_of

    name = name_of(path)
    if path.suffix.lower() in STRUCTURED:
        quotes = _listed(path)
    else:
        text = decode(content_of(path), name)
        if "\0" in text:
            raise invalid(name, "is not plain text; save it as UTF-8, with one quote a line")
        lines = (line.strip().strip(_INVISIBLE).strip() for line in _LINE_END.split(text))
        quotes = [
            Written(f"{name}, line {number}", CitedQuote(quote=line))
            for number, line in enumerate(lines, 1)
            if line
        ]
    if not quotes:
        raise invalid(name, "holds no quotes")
    return quotes


def located(error: ProofchartError, batch: Sequence[Written]) -> ProofchartError:
    """Rewrite "quotes[2].pin" as "quotes.txt, line 5, pin"."""
    if not (field := _FIELD.fullmatch(error.field)):
        return error
    place = batch[int(field[1])].place
    part = f", {field[2]}" if field[2] not in (None, "quote") else ""
    return ProofchartError(error.reason, error.message, place + part)


def _listed(path: Path) -> list[Written]:
    from proofchart.cli.files.document import Document
    from proofchart.cli.files.messages import list_of, message_of, record_of

    document = Document.load(path, bare_list="quotes")
    given = document.read(record_of({"quotes": list_of(message_of(CitedQuote))}))
    return [
        Written(f"{document.name}, quote {number}", cited)
        for number, cited in enumerate(given.get("quotes") or [], 1)
    ]
