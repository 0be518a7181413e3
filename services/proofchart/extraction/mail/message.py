"""A mail as either of its file formats holds it, and the lines that are read from it."""

import mimetypes
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from proofchart.extraction.document import Findings, Line
from proofchart.extraction.enclosures.enclosed import Enclosed
from proofchart.extraction.mail.attributions import author_named
from proofchart.extraction.mail.history import attributed, header_lines
from proofchart.extraction.mail.rows import Row, flowed_rows, html_rows, plain_rows

SHOWN_HEADERS = ("From", "To", "Cc", "Bcc", "Date", "Subject")
ENCRYPTED = "it is encrypted or sealed; open it in a mail program and save it as PDF"
NOT_HELD = "the mail holds it as a link or an embedded object; save it as a file and add it"
_LARGEST_LOGO_BYTES = 30_000
_LONGEST_NAME_FROM_SUBJECT = 80
_SIGNATURES = ("/pkcs7-signature", "/x-pkcs7-signature", "/pgp-signature")
_HAS_EXTENSION = re.compile(r"\.\w{1,10}\Z")


@dataclass(frozen=True)
class Body:
    text: str
    is_html: bool = False
    is_flowed: bool = False
    deletes_space: bool = False

    def rows(self) -> list[Row]:
        if self.is_html:
            return html_rows(self.text)
        if self.is_flowed:
            return flowed_rows(self.text, deletes_space=self.deletes_space)
        return plain_rows(self.text)


@dataclass
class Mail:
    headers: dict[str, str]
    bodies: list[Body] = field(default_factory=list)
    attachments: list[Enclosed] = field(default_factory=list)

    def lines(self, findings: Findings) -> Iterator[Line]:
        findings.title = self.headers.get("Subject", "")
        sender = author_named(self.headers.get("From", ""))
        shown = (name for name in SHOWN_HEADERS if self.headers.get(name))
        yield from header_lines([Row(f"{name}: {self.headers[name]}") for name in shown], sender)
        rows = [row for body in self.bodies for row in (*body.rows(), Row(""))]
        yield from attributed(rows, sender)


def attachment(name: str, media_type: str, content: bytes, *, is_in_body: bool) -> Enclosed:
    """`is_in_body` says that the HTML body shows it. A large picture there may hold words."""
    name = name or "attachment"
    if not _HAS_EXTENSION.search(name):
        name += mimetypes.guess_extension(media_type) or ""
    if media_type.endswith(_SIGNATURES):
        return Enclosed(name, cause="it is a digital signature", skipped=True)
    if is_in_body and media_type.startswith("image/") and len(content) <= _LARGEST_LOGO_BYTES:
        return Enclosed(name, cause="it is a small picture in the body, like a logo", skipped=True)
    return Enclosed.holding(name, content)


def forwarded(name: str, subject: str, content: bytes) -> Enclosed:
    name = name or re.sub(r"[\\/]", "-", subject[:_LONGEST_NAME_FROM_SUBJECT]) or "message"
    return Enclosed.holding(name if name.lower().endswith(".eml") else f"{name}.eml", content)
