"""The formats in which a draft is read."""

from dataclasses import replace

from proofchart.extraction.document import unreadable
from proofchart.extraction.formats import Format, format_of


def draft_format(name: str) -> Format:
    found = format_of(name)
    if found.name not in ("markdown", "docx", "html", "pdf", "text"):
        raise unreadable("a draft must be Markdown, Word (.docx), HTML, PDF or plain text")
    # A draft that opens with a mail's headers is still a draft.
    return replace(found, module="text.reader") if found.name == "text" else found
