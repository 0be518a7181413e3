"""Turns a mail's bytes into text, by the character set that it declares."""

import re
from contextlib import suppress
from email.policy import default

from proofchart.extraction.decoding import decoded

# Mail programs declare these, and write the larger sets that grew from them.
_MEANT = {
    "iso-8859-1": "cp1252",
    "latin1": "cp1252",
    "iso-8859-8-i": "iso-8859-8",
    "iso-8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "ks_c_5601-1987": "cp949",
    "euc-kr": "cp949",
    "shift_jis": "cp932",
    "x-sjis": "cp932",
    "windows-31j": "cp932",
    "windows-874": "cp874",
    "tis-620": "cp874",
}
_LONGEST_ENCODED_HEADER = 20_000
_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")


def body_text(content: bytes, charset: str) -> str:
    text = _NOT_TEXT.sub("\ufffd", _decode(content, _MEANT.get(charset, charset)))
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def header_text(value: str) -> str:
    """Decode a header, in which the parser has kept any raw byte as a surrogate."""
    if not value.isascii():
        value = body_text(value.encode(errors="surrogateescape"), "")
    value = " ".join(value.split())
    if "=?" in value and len(value) <= _LONGEST_ENCODED_HEADER:
        with suppress(ValueError):
            value = str(default.header_factory("subject", value))
    return " ".join(_NOT_TEXT.sub("\ufffd", value).split())


def _decode(content: bytes, charset: str) -> str:
    # Text in another set is almost never valid UTF-8 by chance, and UTF-8 is often mislabelled.
    is_wide = charset.startswith(("utf-16", "utf-32"))
    for encoding in (charset, "utf-8") if content.isascii() or is_wide else ("utf-8", charset):
        with suppress(LookupError, ValueError):
            return content.decode(encoding)
    with suppress(LookupError, ValueError):
        text = content.decode(charset, errors="replace")
        if not text.replace("\ufffd", "").isascii():
            return text
    return decoded(content)
