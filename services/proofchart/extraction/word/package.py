"""Opens the ZIP of XML parts that a Word or Excel file is.

Elements are known by their local names, which Strict and Transitional files share.
"""

import lzma
import posixpath
import re
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lxml import etree

from proofchart.extraction.document import unreadable
from proofchart.settings.limits import Limits

Element = etree._Element

_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_ZIP_FAULTS = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, NotImplementedError)
_PROLOGUE_BYTES = 4096
_INTEGER = re.compile(r"-?\d{1,9}")


class Relation(NamedTuple):
    kind: str
    part: str
    # As written, which for a hyperlink is its address.
    target: str


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._entries = {
            entry.filename.replace("\\", "/").lower(): entry for entry in archive.infolist()
        }

    def relations(self, part: str) -> dict[str, Relation]:
        """Return what a part refers to, by id. The package's own name is empty."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing.lower() not in self._entries:
            return {}
        return {
            each.get("Id", ""): Relation(
                each.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, each.get("Target", ""))).lstrip("/"),
                each.get("Target", ""),
            )
            for each in self.tree(listing)
        }

    def related(self, part: str, kind: str) -> str:
        return next((each.part for each in self.relations(part).values() if each.kind == kind), "")

    def title(self) -> str:
        part = self.related("", "core-properties")
        return self.tree(part).findtext("{*}title", "") if part.lower() in self._entries else ""

    def tree(self, part: str) -> Element:
        """Return a part's root, or an empty element if no part is named."""
        last_to_end = deque(self._parsed(part, None), maxlen=1)
        return last_to_end[0] if last_to_end else etree.Element("absent")

    def stream(self, part: str, *names: str) -> Iterator[Element]:
        """Yield the elements of these names, and forget each one when the next is asked for."""
        for element in self._parsed(part, [f"{{*}}{name}" for name in names]):
            yield element
            element.clear()
            if (parent := element.getparent()) is not None:
                del parent[: parent.index(element)]

    def _parsed(self, part: str, tags: list[str] | None) -> Iterator[Element]:
        if not part:
            return
        entry = self._entries.get(part.lower()) or self._entries.get(unquote(part).lower())
        if entry is None:
            raise unreadable("it is damaged: one of its parts is missing")
        entities = unreadable(
            "its XML declares a document type or entities, as no office file does"
        )
        try:
            with self._archive.open(entry) as xml:
                if b"<!DOCTYPE" in xml.read(_PROLOGUE_BYTES).replace(b"\0", b""):
                    raise entities
                xml.seek(0)
                events = etree.iterparse(
                    xml, tag=tags, resolve_entities=False, remove_comments=True, remove_pis=True
                )
                for at, (_, element) in enumerate(events):
                    if not at and element.getroottree().docinfo.doctype:
                        raise entities
                    yield element
        except etree.XMLSyntaxError:
            raise unreadable("it is damaged: its XML is malformed or nested too deep") from None
        except (*_ZIP_FAULTS, ValueError):
            raise unreadable("it is damaged: one of its parts cannot be unpacked") from None


@contextmanager
def opened(path: Path, limits: Limits, extension: str) -> Iterator[Package]:
    try:
        archive = ZipFile(path)
    except (*_ZIP_FAULTS, ValueError):
        raise unreadable(_what_it_is(path.read_bytes(), extension)) from None
    with archive:
        entries = archive.infolist()
        unpacked = sum(entry.file_size for entry in entries)
        limits.check("max_unpacked_bytes", unpacked, "bytes unpacked")
        if any(entry.flag_bits & 1 for entry in entries):
            raise unreadable("it is encrypted; save a copy without the password")
        yield Package(archive)


def _what_it_is(content: bytes, extension: str) -> str:
    if content.startswith(_COMPOUND_FILE):
        if _ENCRYPTED in content:
            return "it is encrypted; save a copy without the password"
        return f"it is an older {extension[:-1]} file under a new name; save it as {extension}"
    if content.startswith(b"{\\rtf"):
        return "it is an RTF file under another name; rename it to end in .rtf"
    return f"it is not a {extension} file, or is damaged or cut short"


def name_of(element: Element) -> str:
    return _split(element.tag)[1]


def attribute(element: Element | None, name: str = "val") -> str:
    """Return an attribute that has its element's namespace, or none."""
    if element is None:
        return ""
    return element.get(_split(element.tag)[0] + name) or element.get(name, "")


def child(element: Element | None, *names: str) -> Element | None:
    """Follow a path of names downward."""
    for name in names:
        if element is not None:
            element = next(element.iterchildren("{*}" + name), None)
    return element


def value(element: Element | None, *names: str) -> str:
    return attribute(child(element, *names))


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")


def integer(text: str | None, otherwise: int) -> int:
    return int(text) if text and _INTEGER.fullmatch(text) else otherwise


@lru_cache(maxsize=1024)
def _split(tag: str) -> tuple[str, str]:
    namespace, brace, name = tag.rpartition("}")
    return namespace + brace, name
