"""A research file: what was found for an article, with the text that was retrieved."""

from pathlib import Path

from proofchart.cli.files.decoding import content_of, decode
from proofchart.cli.files.document import Document
from proofchart.cli.files.messages import fields_of, list_of, record_of, text
from proofchart.cli.files.syntax import Node
from proofchart.errors import ProofchartError, invalid
from proofchart.v1.gateway_pb2 import ResearchItem

PLAIN_TEXT = (".txt", ".md")

_read_item = record_of({**fields_of(ResearchItem.DESCRIPTOR), "file": text})


def read_research(path: Path) -> tuple[Document, list[ResearchItem]]:
    document = Document.load(path, bare_list="items")
    given = document.read(record_of({"items": list_of(lambda node: _item(node, path.parent))}))
    return document, given.get("items") or []


def _item(node: Node, folder: Path) -> ResearchItem:
    given = _read_item(node)
    if typed := (given.pop("file", None) or "").strip():
        if given.get("text"):
            raise invalid("file", "give the text or its file, not both")
        given["text"] = _retrieved(folder, typed)
    return ResearchItem(**given)


def _retrieved(folder: Path, typed: str) -> str:
    path = folder / typed.replace("\\", "/")
    # Research often comes from an agent, which must not get to choose among a person's files.
    if not path.resolve().is_relative_to(folder.resolve()):
        raise invalid("file", "must be in the research file's folder, or one below it")
    if path.suffix.lower() not in PLAIN_TEXT:
        raise invalid("file", "must be a .txt or .md file; add other formats with `source add`")
    try:
        return decode(content_of(path), str(path))
    except ProofchartError as error:
        raise invalid("file", str(error)) from None
