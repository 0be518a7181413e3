"""The formats that are read, and what to do with a file of any other."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path, PurePosixPath

from proofchart.extraction.document import Findings, Line, unreadable
from proofchart.settings.limits import Limits

Reader = Callable[[Path, Findings, Limits], Iterator[Line]]


@dataclass(frozen=True)
class Format:
    name: str
    extensions: tuple[str, ...]
    module: str

    def reader(self) -> Reader:
        """Import the reader only now, so that a process holds no parser that it does not use."""
        read: Reader = import_module(f"proofchart.extraction.{self.module}").read
        return read


TEXT = Format("text", (".txt", ".text", ".log", ".asc"), "text.reader")
FORMATS = (
    TEXT,
    Format("markdown", (".md", ".markdown"), "markdown"),
    Format("html", (".html", ".htm", ".xhtml"), "html.reader"),
    Format("pdf", (".pdf",), "pdf.reader"),
)

_REMEDIES = {
    "save it as PDF": ".doc .docx .odt .rtf .wpd .pages .ppt .pptx .odp .key .epub .xps",
    "save it as PDF or as plain text (.txt)": ".xls .xlsx .ods .numbers .csv .tsv .eml .msg",
    "convert it to a PDF with a text layer, by OCR": ".png .jpg .jpeg .tif .tiff .gif .bmp .heic",
    "unpack it and add the files inside": ".zip .7z .rar .tar .gz .tgz .pst .mbox",
    "add a transcript of it as plain text (.txt)": ".mp3 .wav .m4a .mp4 .mov",
}
_ANY_REMEDY = "convert it to PDF, HTML, Markdown (.md) or plain text (.txt)"


def format_of(name: str) -> Format:
    extension = _extension(name)
    for known in FORMATS:
        if extension in known.extensions:
            return known
    if not extension:
        raise unreadable("its name has no extension; add .txt, .md, .html or .pdf, whichever it is")
    remedies = (remedy for remedy, listed in _REMEDIES.items() if extension in listed.split())
    raise unreadable(f"{extension} files are not read; {next(remedies, _ANY_REMEDY)}")


def _extension(name: str) -> str:
    path = PurePosixPath(name.strip().lower())
    is_rotated_log = path.with_suffix("").suffix == ".log" if path.suffix else False
    return ".log" if is_rotated_log and path.suffix[1:].replace("-", "").isdigit() else path.suffix
