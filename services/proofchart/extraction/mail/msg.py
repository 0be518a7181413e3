"""Reads mail in Outlook's format."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from email.parser import HeaderParser
from email.utils import format_datetime
from mimetypes import guess_type
from pathlib import Path
from tempfile import NamedTemporaryFile

from compressed_rtf import decompress  # type: ignore[import-untyped]
from olefile import OleFileIO  # type: ignore[import-untyped]
from oxmsg.domain import constants as ids
from oxmsg.domain.encodings import encoding_from_codepage
from oxmsg.domain.model import UnrecognizedCodePageError, UnsupportedEncodingError
from oxmsg.properties import Properties
from oxmsg.storage import Storage

from proofchart.errors import ProofchartError
from proofchart.extraction.document import Findings, Line, Opens, unreadable
from proofchart.extraction.enclosures.enclosed import Enclosed
from proofchart.extraction.formats import format_of
from proofchart.extraction.mail.charsets import body_text, header_text
from proofchart.extraction.mail.message import (
    ENCRYPTED,
    NOT_HELD,
    Body,
    Mail,
    attachment,
    forwarded,
)
from proofchart.extraction.mail.mime import as_mime
from proofchart.settings.limits import Limits

# Where the properties begin in their stream.
_OF_MAIL, _OF_FORWARDED_MAIL, _OF_PART = 32, 24, 8
_FORWARDED_MAIL = "__substg1.0_3701000D"
_RTF_BODY, _RECIPIENT_TYPE, _CONTENT_ID, _SHORT_FILE_NAME = 0x1009, 0x0C15, 0x3712, 0x3704
# The name, the Internet address and the native address of a person.
_AUTHOR, _SENDER = (0x0042, 0x5D02, 0x0065), (0x0C1A, 0x5D01, 0x0C1F)
_RECIPIENT = (0x3001, 0x39FE, 0x3003)
_RECIPIENT_HEADERS = {1: "To", 2: "Cc", 3: "Bcc"}
_ATTACH_FLAGS, _SHOWN_IN_HTML = 0x3714, 0x4
_DAMAGE = (
    OSError,
    LookupError,
    ValueError,
    ArithmeticError,
    RecursionError,
    struct.error,
    AttributeError,
    TypeError,
    UnrecognizedCodePageError,
    UnsupportedEncodingError,
)


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    return _loaded(path, limits).lines(findings)


@contextmanager
def opened(path: Path, limits: Limits) -> Iterator[list[Enclosed]]:
    yield _loaded(path, limits).attachments


def _loaded(path: Path, limits: Limits) -> Mail:
    try:
        with path.open("rb") as file, OleFileIO(file) as container:
            return _Item(Storage.from_ole(container), _OF_MAIL, limits).mail()
    except _DAMAGE:
        raise unreadable("it is damaged, or is not an Outlook message") from None


class _Item:
    """A mail, a recipient or an attachment."""

    def __init__(self, storage: Storage, offset: int, limits: Limits, charset: str = "") -> None:
        self._storage = storage
        self._limits = limits
        self._properties = Properties(storage, offset)
        self._streams = {stream.name: stream.bytes_ for stream in storage.streams}
        self._charset = self._code_page(ids.PID_MESSAGE_CODEPAGE) or charset

    def mail(self) -> Mail:
        if self._text(ids.PID_MESSAGE_CLASS).lower() == "ipm.note.smime":
            raise unreadable(ENCRYPTED)
        html = self._html()
        parts = map(self._part, self._storage.iter_attachment_storages())
        return Mail(self._headers(), [self._body(html)], [each._attached(html) for each in parts])

    def _headers(self) -> dict[str, str]:
        sent = HeaderParser().parsestr(self._text(ids.PID_TRANSPORT_MESSAGE_HEADERS).lstrip())
        date = self._properties.date_prop_value(ids.PID_CLIENT_SUBMIT_TIME)
        recipients = [self._part(each) for each in self._storage.iter_recipient_storages()]
        recorded = {
            "From": self._person(*_AUTHOR) or self._person(*_SENDER),
            "Date": format_datetime(date) if date else "",
        }
        for kind, name in _RECIPIENT_HEADERS.items():
            listed = (each for each in recipients if each._number(_RECIPIENT_TYPE) & 3 == kind)
            recorded[name] = ", ".join(each._person(*_RECIPIENT) for each in listed)
        headers = {name: str(sent.get(name, "")) or value for name, value in recorded.items()}
        headers["Subject"] = self._text(ids.PID_SUBJECT)
        return {name: header_text(value) for name, value in headers.items()}

    def _person(self, name_id: int, *address_ids: int) -> str:
        name = self._text(name_id).strip()
        address = next((each for each in map(self._text, address_ids) if "@" in each), "")
        return f"{name} <{address}>" if name and address not in name else name or address

    def _body(self, html: str) -> Body:
        if (plain := self._text(ids.PID_BODY)).strip():
            return Body(plain)
        if html or not (packed := self._bytes(_RTF_BODY)):
            return Body(html, is_html=True)
        try:
            rtf = decompress(packed)
        # The library raises nothing more particular.
        except Exception:
            raise unreadable("it is damaged: its text cannot be decoded") from None
        with NamedTemporaryFile() as file:
            file.write(rtf)
            file.flush()
            lines = format_of("body.rtf").reader()(Path(file.name), Findings(), self._limits)
            return Body(
                "\n".join("\n" * (each.opens is Opens.PARAGRAPH) + each.text for each in lines)
            )

    def _html(self) -> str:
        charset = self._code_page(ids.PID_INTERNET_CODEPAGE) or self._charset
        return body_text(self._bytes(ids.PID_HTML), charset) or self._text(ids.PID_BODY_HTML)

    def _attached(self, html: str) -> Enclosed:
        names = (ids.PID_ATTACH_LONG_FILENAME, _SHORT_FILE_NAME, ids.PID_DISPLAY_NAME)
        name = next(filter(None, map(self._text, names)), "")
        for inner in self._storage.storages:
            if inner.name == _FORWARDED_MAIL:
                return self._forwarded(name, inner)
        if f"__substg1.0_{ids.PID_ATTACH_DATA_BINARY:04X}0102" not in self._streams:
            return Enclosed(name or "attachment", cause=NOT_HELD)
        content_id = self._text(_CONTENT_ID)
        media_type = self._text(ids.PID_ATTACH_MIME_TAG) or guess_type(name)[0] or ""
        is_hidden = bool(self._number(_ATTACH_FLAGS) & _SHOWN_IN_HTML)
        is_in_body = bool(content_id) and (is_hidden or f"cid:{content_id}" in html)
        content = self._bytes(ids.PID_ATTACH_DATA_BINARY)
        return attachment(name, media_type.lower(), content, is_in_body=is_in_body)

    def _forwarded(self, name: str, storage: Storage) -> Enclosed:
        """A forwarded mail is no file of its own within this one, so it is written out as MIME."""
        try:
            mail = _Item(storage, _OF_FORWARDED_MAIL, self._limits, self._charset).mail()
        except ProofchartError as error:
            return Enclosed(name or "attachment", cause=error.message)
        except _DAMAGE:
            return Enclosed(name or "attachment", cause=NOT_HELD)
        return forwarded("", mail.headers["Subject"], as_mime(mail))

    def _part(self, storage: Storage) -> "_Item":
        return _Item(storage, _OF_PART, self._limits, self._charset)

    def _text(self, property_id: int) -> str:
        if wide := self._streams.get(f"__substg1.0_{property_id:04X}001F"):
            return body_text(wide.decode("utf-16-le", "replace").rstrip("\0").encode(), "utf-8")
        narrow = self._streams.get(f"__substg1.0_{property_id:04X}001E", b"")
        return body_text(narrow.rstrip(b"\0"), self._charset)

    def _bytes(self, property_id: int) -> bytes:
        return self._streams.get(f"__substg1.0_{property_id:04X}0102", b"")

    def _number(self, property_id: int) -> int:
        return self._properties.int_prop_value(property_id) or 0

    def _code_page(self, property_id: int) -> str:
        number = self._number(property_id)
        return encoding_from_codepage(number) if number else ""
