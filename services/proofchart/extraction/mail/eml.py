"""Reads mail in the Internet's own format (MIME)."""

import binascii
import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from email import errors, message_from_bytes
from email.generator import BytesGenerator
from email.message import Message
from email.policy import Compat32
from email.utils import collapse_rfc2231_value
from io import BytesIO
from pathlib import Path
from typing import cast

from proofchart.errors import ProofchartError
from proofchart.extraction.decoding import decoded
from proofchart.extraction.document import Findings, Line, unreadable
from proofchart.extraction.enclosures.enclosed import Enclosed
from proofchart.extraction.mail.charsets import body_text, header_text
from proofchart.extraction.mail.message import (
    ENCRYPTED,
    NOT_HELD,
    SHOWN_HEADERS,
    Body,
    Mail,
    attachment,
    forwarded,
)
from proofchart.settings.limits import Limits

_SEALED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_DEEPEST_PART = 50
_TOO_DEEP = "its parts are nested too deeply"


class _RawHeaders(Compat32):
    """The library's newer policy is several times slower, and fails on malformed addresses."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value


_POLICY = _RawHeaders()


def read(path: Path, findings: Findings, limits: Limits) -> Iterator[Line]:
    message = _parsed(path)
    if any(_has(part, errors.CloseBoundaryNotFoundDefect) for part in message.walk()):
        findings.notices.append("The mail is cut short, so its last part may be incomplete.")
    return Mail(_headers(message), _bodies(message)).lines(findings)


@contextmanager
def opened(path: Path, limits: Limits) -> Iterator[list[Enclosed]]:
    message = _parsed(path)
    html = "".join(_body(part).text for part in _leaves(message) if _is_body(part, "text/html"))
    yield [_attachment(part, html) for part in _leaves(message) if not _is_body(part)]


def _parsed(path: Path) -> Message:
    content = path.read_bytes()
    if b"\0" in content[:100]:
        content = decoded(content).encode()
    try:
        message = message_from_bytes(content.removeprefix(codecs.BOM_UTF8).lstrip(), policy=_POLICY)
    except RecursionError:
        raise unreadable(_TOO_DEEP) from None
    if not any(name in message for name in (*SHOWN_HEADERS, "Content-Type")):
        raise unreadable("it does not begin with a mail's headers; if it is text, name it .txt")
    if message.get_content_type() in _SEALED:
        raise unreadable(ENCRYPTED)
    if any(part.get_content_maintype() == "multipart" for part in _leaves(message)):
        raise unreadable("it is damaged: the parts that it announces are missing")
    return message


def _headers(message: Message) -> dict[str, str]:
    return {name: header_text(", ".join(message.get_all(name, []))) for name in SHOWN_HEADERS}


def _parts(part: Message) -> list[Message]:
    return cast(list[Message], part.get_payload()) if part.is_multipart() else []


def _leaves(part: Message, depth: int = 0) -> Iterator[Message]:
    """A forwarded mail is one leaf."""
    if depth > _DEEPEST_PART:
        raise unreadable(_TOO_DEEP)
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for each in _parts(part):
            yield from _leaves(each, depth + 1)
    else:
        yield part


def _is_body(part: Message, *media_types: str) -> bool:
    is_attached = part.get_content_disposition() == "attachment" or _file_name(part)
    is_text = part.get_content_type() in (media_types or ("text/plain", "text/html"))
    return is_text and not is_attached


def _bodies(part: Message) -> list[Body]:
    if part.get_content_maintype() != "multipart":
        return [body] if _is_body(part) and (body := _body(part)).text.strip() else []
    choices = [bodies for each in _parts(part) if (bodies := _bodies(each))]
    if part.get_content_subtype() == "alternative":
        return min(choices, key=lambda bodies: any(each.is_html for each in bodies), default=[])
    return [body for bodies in choices for body in bodies]


def _body(part: Message) -> Body:
    content = _content(part)
    if content is None:
        raise unreadable("it is damaged: its text cannot be decoded")
    return Body(
        body_text(content, _parameter(part, "charset").lower()),
        is_html=part.get_content_subtype() == "html",
        is_flowed=_parameter(part, "format").lower() == "flowed",
        deletes_space=_parameter(part, "delsp").lower() == "yes",
    )


def _attachment(part: Message, html: str) -> Enclosed:
    name, media_type, content = _file_name(part), part.get_content_type(), _content(part)
    if media_type == "message/external-body":
        return Enclosed(name or "attachment", cause=NOT_HELD)
    if content is None:
        return Enclosed(name or "attachment", cause="it is damaged")
    if media_type in ("message/rfc822", "message/global"):
        return forwarded(name, header_text(_parts(part)[0].get("Subject", "")), content)
    if part.is_multipart() or media_type == "text/rfc822-headers":
        media_type = "text/plain"
    if media_type.startswith("text/") and (charset := _parameter(part, "charset").lower()):
        content = _readable_alone(content, charset)
    content_id = part.get("Content-ID", "").strip("<> \r\n")
    is_in_body = bool(content_id) and f"cid:{content_id}" in html
    return attachment(name, media_type, content, is_in_body=is_in_body)


def _readable_alone(content: bytes, charset: str) -> bytes:
    """Once it is out of the mail, nothing says which character set a text file is in."""
    try:
        text = body_text(content, charset)
        is_plain = text.isascii() or charset in ("utf-8", "us-ascii")
    except ProofchartError:
        return content
    return content if is_plain else text.encode()


def _content(part: Message) -> bytes | None:
    """Undo the transfer encoding. Return None if that cannot be done."""
    if not part.is_multipart():
        content = cast(bytes, part.get_payload(decode=True))
        return None if _has(part, errors.InvalidBase64LengthDefect) else content
    written = BytesIO()
    encoding = part.get("Content-Transfer-Encoding", "").strip().lower()
    try:
        for inner in _parts(part):
            BytesGenerator(written, mangle_from_=False, maxheaderlen=0).flatten(inner)
        if encoding == "base64":
            return binascii.a2b_base64(written.getvalue())
    except (ValueError, RecursionError, errors.MessageError):
        return None
    is_quoted = encoding == "quoted-printable"
    return binascii.a2b_qp(written.getvalue()) if is_quoted else written.getvalue()


def _file_name(part: Message) -> str:
    return _parameter(part, "filename", "Content-Disposition") or _parameter(part, "name")


def _parameter(part: Message, name: str, header: str = "Content-Type") -> str:
    try:
        return header_text(collapse_rfc2231_value(part.get_param(name, "", header)))
    except (ValueError, TypeError):
        return ""


def _has(part: Message, defect: type[errors.MessageDefect]) -> bool:
    return any(isinstance(each, defect) for each in part.defects)
