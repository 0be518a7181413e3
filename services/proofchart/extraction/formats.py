"""The formats that are read, and what to do with a file of any other."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path, PurePosixPath

from proofchart.extraction.document import Findings, Line, unreadable
from proofchart.extraction.enclosures.enclosed import Enclosed
from proofchart.settings.limits import Limits

Reader = Callable[[Path, Findings, Limits], Iterator[Line]]
Opener = Callable[[Path, Limits], AbstractContextManager[list[Enclosed]]]


@dataclass(frozen=True)
class Format:
    name: str
    extensions: tuple[str, ...]
    module: str
    encloses: bool = False

    def reader(self) -> Reader:
        """Import the reader only now, so that a process holds no parser that it does not use."""
        read: Reader = import_module(f"proofchart.extraction.{self.module}").read
        return read

    def opener(self) -> Opener:
        """Return what lists the files that a file of this format encloses."""
        opened: Opener = import_module(f"proofchart.extraction.{self.module}").opened
        return opened


TEXT = Format("text", (".txt", ".text", ".asc"), "mail.saved_as_text")
EML = Format("eml", (".eml",), "mail.eml", encloses=True)
ZIP = Format("zip", (".zip",), "enclosures.archive", encloses=True)
FORMATS = (
    TEXT,
    Format("text", (".log",), "text.reader"),
    Format("markdown", (".md", ".markdown"), "markdown"),
    Format("html", (".html", ".htm", ".xhtml"), "html.reader"),
    Format("pdf", (".pdf",), "pdf.reader"),
    Format("docx", (".docx", ".docm", ".dotx"), "word.reader"),
    Format("rtf", (".rtf",), "rtf"),
    Format("csv", (".csv", ".tsv"), "sheets.csv_reader"),
    Format("xlsx", (".xlsx", ".xlsm"), "sheets.xlsx_reader"),
    EML,
    Format("msg", (".msg",), "mail.msg", encloses=True),
    ZIP,
)

_REMEDIES = {
    "save it as .docx or PDF": ".doc .dot .odt .wpd .wps .pages",
    "save it as .xlsx": ".xls .xlsb .ods .numbers",
    "save it as PDF": ".ppt .pptx .odp .key .epub .xps .mht .mhtml",
    "save it as PDF, whose pages are read by OCR": (
        ".png .jpg .jpeg .tif .tiff .gif .bmp .heic .webp"
    ),
    "unpack it, or pack its files as a .zip": ".7z .rar .tar .gz .tgz .bz2 .xz",
    "export its messages as .eml or .msg files": ".pst .ost .olm .mbox .emlx .nsf",
    "add a transcript of it as plain text (.txt)": ".mp3 .wav .m4a .mp4 .mov",
}
_ANY_REMEDY = "convert it to PDF, Word (.docx), Excel (.xlsx), HTML or plain text (.txt)"

_HEAD_BYTES = 64 * 1024
_MAIL_HEADERS = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*+)++")
_SENDER = re.compile(rb"^From:", re.IGNORECASE | re.MULTILINE)
_ENCODED = re.compile(
    rb"^Content-(?:Type: *(?:multipart/|text/html)|Transfer-Encoding: *(?:base64|quoted))",
    re.IGNORECASE | re.MULTILINE,
)


def format_of(name: str) -> Format:
    extension = _extension(name)
    for known in FORMATS:
        if extension in known.extensions:
            return known
    if not extension:
        raise unreadable("its name has no extension; add .txt, .pdf, .eml or whichever it is")
    remedies = (remedy for remedy, listed in _REMEDIES.items() if extension in listed.split())
    raise unreadable(f"{extension} files are not read; {next(remedies, _ANY_REMEDY)}")


def format_in(name: str, path: Path) -> Format:
    """Go by the name, except that a mail's encoded source is mail even when saved as text."""
    named = format_of(name)
    if named is not TEXT:
        return named
    with path.open("rb") as file:
        headers = _MAIL_HEADERS.match(file.read(_HEAD_BYTES))
    return EML if headers and _SENDER.search(headers[0]) and _ENCODED.search(headers[0]) else TEXT


def _extension(name: str) -> str:
    path = PurePosixPath(name.strip().lower())
    is_rotated_log = path.with_suffix("").suffix == ".log" if path.suffix else False
    return ".log" if is_rotated_log and path.suffix[1:].replace("-", "").isdigit() else path.suffix
