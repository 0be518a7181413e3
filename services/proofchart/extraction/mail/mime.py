"""Writes a mail out as an .eml file. The same mail always gives the same bytes."""

from email.header import Header
from email.message import Message
from email.mime.application import MIMEApplication
from email.mime.base import MIMEBase
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText

from proofchart.extraction.enclosures.enclosed import Enclosed
from proofchart.extraction.mail.message import Mail

# Every part is in base64, which has no hyphen.
_BOUNDARY = "next-part"


def as_mime(mail: Mail) -> bytes:
    message = MIMEMultipart(boundary=_BOUNDARY)
    for name, value in mail.headers.items():
        if value:
            message[name] = value if value.isascii() else Header(value, "utf-8").encode()
    for body in mail.bodies:
        message.attach(MIMEText(body.text, "html" if body.is_html else "plain", "utf-8"))
    for attachment in mail.attachments:
        if not attachment.skipped:
            message.attach(_part(attachment))
    return message.as_bytes()


def _part(attachment: Enclosed) -> Message:
    if attachment.cause:
        part = MIMEBase("message", "external-body")
        part.set_payload("")
    else:
        part = MIMEApplication(attachment.open().read())
    part.add_header("Content-Disposition", "attachment", filename=("utf-8", "", attachment.name))
    return part
