"""Reads a Word document: its body, then its footnotes and endnotes.

It has no pages: they depend on the program and the fonts that lay it out.
"""

from collections.abc import Iterator
from pathlib import Path

from proofchart.extraction.document import Findings, Line, unreadable
from proofchart.extraction.word.blocks import Block, lines_of
from proofchart.extraction.word.notes import USUAL_FORMS, NoteLabels
from proofchart.extraction.word.numbering import Numbering
from proofchart.extraction.word.package import Element, Package, attribute, name_of, opened
from proofchart.extraction.word.story import Document, Story
from proofchart.extraction.word.styles import Styles
from proofchart.settings.limits import Limits

_CHANGES = ("{*}ins", "{*}del", "{*}moveFrom", "{*}moveTo", "{*}cellDel", "{*}cellIns")


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    with opened(path, limits, ".docx") as package:
        main = package.related("", "officeDocument")
        body = package.tree(main)
        if name_of(body) != "document":
            raise unreadable("it holds no Word document; give it the extension of what it is")
        parts = {
            kind: package.tree(package.related(main, kind))
            for kind in ("styles", "numbering", "settings", "footnotes", "endnotes")
        }
        findings.title = package.title()
        links = _links(package, main) if findings.signs.wanted else {}
    styles = Styles(parts["styles"])
    numbering = Numbering(parts["numbering"], styles)
    document = Document(styles, numbering, NoteLabels(body, parts["settings"]))
    document.signs, document.links = findings.signs, links
    stories = body, parts["footnotes"], parts["endnotes"]
    document.unseen.changes = any(_holds(story, *_CHANGES) for story in stories)
    document.unseen.comments = _holds(body, "{*}commentReference")
    has_text = False
    for line in lines_of(_blocks(body, parts, document)):
        has_text = True
        yield line
    document.unseen.report(findings, has_text)


def _links(package: Package, main: str) -> dict[tuple[str, str], str]:
    notes = {f"{kind}s": package.related(main, f"{kind}s") for kind in USUAL_FORMS}
    return {
        (story, name): relation.target
        for story, part in {"document": main, **notes}.items()
        for name, relation in package.relations(part).items()
        if relation.kind == "hyperlink"
    }


def _blocks(body: Element, parts: dict[str, Element], document: Document) -> Iterator[Block]:
    yield from Story(document).blocks(body)
    for kind in USUAL_FORMS:
        notes = {attribute(note, "id"): note for note in parts[f"{kind}s"]}
        for (cited_kind, name), label in list(document.notes.items()):
            if cited_kind == kind and name in notes:
                yield from _note(notes[name], label, document)


def _note(note: Element, label: str, document: Document) -> Iterator[Block]:
    mark_is_typed = not _holds(note, "{*}footnoteRef", "{*}endnoteRef")
    for at, block in enumerate(Story(document).blocks(note)):
        repeats_mark = mark_is_typed and not at and not label.isalnum()
        yield Block(block.text.removeprefix(label) if repeats_mark else block.text, footnote=label)


def _holds(element: Element, *tags: str) -> bool:
    return next(element.iter(*tags), None) is not None
