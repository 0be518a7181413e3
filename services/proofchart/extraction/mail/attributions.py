"""Finds the lines by which mail programs introduce an earlier message, and whom they name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from proofchart.extraction.mail.rows import Row

_LABELS = {
    "from": "from|von|de|da|van|från|fra|od|от|发件人|差出人",
    "sent": "sent|gesendet|envoyé|enviado|enviado el|enviada em|enviada|inviato|verzonden|skickat"
    "|sendt|wysłano|отправлено|发送时间|送信日時",
    "date": "date|datum|fecha|data|дата",
    "to": "to|an|à|a|para|pour|aan|till|til|do|кому|收件人|宛先",
    "subject": "subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|тема"
    "|主题|件名",
    "other": "cc|bcc|cci|cco|kopie|copie à|reply-to|antwort an|répondre à|responder a|sent by"
    "|importance|wichtigkeit|importancia|priority|attachments?|anlagen?|organization|when|where",
}
_FIELD = re.compile(
    r"\s{0,40}\*?(?:"
    + "|".join(f"(?P<{role}>{labels})" for role, labels in _LABELS.items())
    + r")\*?\s?[:：]\*?\s*",
    re.IGNORECASE,
)
_RULED = re.compile(r"[-_=]{2,}+ ?(?P<words>[^-_=].*?) ?(?:[-_=]{2,})?")
_EARLIER_MESSAGE = re.compile(
    r"original (?:message|appointment|e-?mail|nachricht)|reply message"
    r"|forwarded (?:message|by .{1,200}?)"
    r"|begin forwarded message|ursprüngliche nachricht|original-nachricht"
    r"|(?:anfang der )?weitergeleiteten? nachricht|message (?:d['’]origine|original|transféré)"
    r"|début du message (?:réexpédié|transféré)|mensaje original|mensagem original"
    r"|(?:inicio del )?mensaje reenviado|messaggio (?:originale|inoltrato)"
    r"|(?:oorspronkelijk|doorgestuurd) bericht",
    re.IGNORECASE,
)
_OPENING = re.compile(r"(?:On|Am|Le|El|Op|Il|Em|In a message dated) ")
_WROTE = r"(?:wrote|writes|a écrit|escribió|ha scritto|escreveu|schrieb|schreef)"
_FORMS = (
    re.compile(rf"(?P<who>.+?),? {_WROTE} ?:?"),
    re.compile(r"(?:Am|Op) .+ (?:schrieb|schreef) (?P<name>.+?) ?:"),
    re.compile(rf"(?P<name>.+?) {_WROTE} (?:on |am |op |le |el )?.*\d.*:"),
    re.compile(r"(?:Quoting|Zitat von) (?P<name>.+?) ?:"),
)
_TIME = re.compile(r"\b\d{1,2}[:h]\d\d\b|\b\d{1,2}:\d\d")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|\b\d{1,2}[./-]\d{1,2}[./-]\d\d\b")
_WHEN = re.compile(
    rf"(?:{_YEAR.pattern}|\b\d{{1,2}}[:.h]\d\d(?::\d\d)?)(?: ?(?i:[ap]\.? ?m\b\.?)| Uhr)?"
    r"(?: ?\(?(?:GMT|UTC|CES?T|BST|[ECMP][SD]T|\w+ (?:Standard|Daylight) Time)\b\)?)?"
    r"(?: ?[+-]\d\d:?\d\d\)?)?"
)
_ADDRESS = re.compile(r"(?<![\w.+'=-])[\w.+'=-]{1,64}@[\w-]+(?:\.[\w-]+)*")
_NAMED_ADDRESS = re.compile(
    rf"(?P<name>[^<\[(@]*?|\S+@\S+?) ?[<\[(]+ ?(?:mailto:)?(?P<address>{_ADDRESS.pattern}) ?[>\])]+"
)
_RUN_ON_WROTE = re.compile(
    r"(\bOn (?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)|\d)"
    r"(?:(?!\bOn ).){0,60}\d:\d\d.{0,200}? wrote:)"
)
_RUN_ON_RULE = re.compile(rf"(?<!-)(-{{3,}}+ ?(?:{_EARLIER_MESSAGE.pattern}) ?-{{3,}})", re.I)
_RUN_ON_FIELD = re.compile(r"(?=(?<!-)(?:Sent|Date|To|Cc|Subject): )")
_ANY_FIELD = re.compile(r"\s{0,40}[^\W\d][\w ]{0,20}[:：]")
_FIELDS_OF_A_MAIL = 4
_LONGEST_LINE = 300
_LONGEST_AUTHOR = 200
_MOST_WRAPS = 2
_MOST_WRAPS_OF_A_FIELD = 40
_MOST_FIELDS = 15
_MOST_WORDS_IN_A_NAME = 5


class Kind(Enum):
    # "-----Original Message-----"
    RULE = auto()
    # "From: ... Sent: ..."
    FIELDS = auto()
    # "On ... wrote:"
    WROTE = auto()


@dataclass(frozen=True)
class Attribution:
    kind: Kind
    rows: list[Row]
    author: str = ""
    subject: str = ""


def attribution_at(rows: list[Row], at: int, *, follows_rule: bool) -> Attribution | None:
    return (
        _rule(rows[at])
        or fields_at(rows, at, is_expected=follows_rule)
        or _fields_in_another_language(rows, at)
        or _wrote(rows, at)
    )


def set_apart(rows: list[Row]) -> Iterator[Row]:
    """Some programs run an attribution on from the reply, or its fields on from one another."""
    for row in rows:
        pieces = _RUN_ON_RULE.split(row.text) if "---" in row.text else [row.text]
        for piece in pieces:
            if piece.lstrip().startswith("From: "):
                parts = _RUN_ON_FIELD.split(piece)
            elif " wrote:" in piece:
                parts = _RUN_ON_WROTE.split(piece)
            else:
                parts = [piece]
            if len(pieces) == len(parts) == 1:
                yield row
            else:
                yield from (row._replace(text=part.strip()) for part in parts if part.strip("- "))


def author_named(written: str) -> str:
    """Spell a sender one way, "Name <address>", however a mail program wrote it."""
    written = " ".join(written[:_LONGEST_LINE].replace("*", "").split()).strip(" ,;")
    if parts := _NAMED_ADDRESS.fullmatch(written):
        name, address = parts["name"].strip("\"' "), parts["address"]
        written = f"{name} <{address}>" if name.lower() not in ("", address.lower()) else address
    return written.strip('"')[:_LONGEST_AUTHOR]


def fields_at(rows: list[Row], start: int, *, is_expected: bool = False) -> Attribution | None:
    values: dict[str, str] = {}
    at: int | None = start
    end, role = start, ""
    for _ in range(_MOST_FIELDS):
        if at is None or not (field := _FIELD.match(rows[at].text)):
            break
        if field.lastgroup in values.keys() - {"other"}:
            break
        if role:
            values[role] += "".join(f" {row.text}" for row in rows[end:at])
        role, end = field.lastgroup or "", at + 1
        values[role] = rows[at].text[field.end() :]
        at = _next_field(rows, end)
    if not _describes_a_mail(values, is_expected=is_expected):
        return None
    author = author_named(values.get("from", ""))
    return Attribution(Kind.FIELDS, rows[start:end], author, values.get("subject", "").strip())


def _next_field(rows: list[Row], start: int) -> int | None:
    """Pass over the wrapped lines of a field, or else over blank ones."""
    following = rows[start : start + _MOST_WRAPS_OF_A_FIELD]
    for at, row in enumerate(following, start):
        if row.text and row.depth != rows[start - 1].depth:
            break
        if _FIELD.match(row.text):
            return at
        if bool(row.text) != bool(following[0].text) or _rule(row):
            break
    return None


def _describes_a_mail(values: dict[str, str], *, is_expected: bool) -> bool:
    """An itinerary also has a From, a To and a Date."""
    if "from" not in values:
        return {"to", "subject"} <= values.keys()
    has_address = "@" in values["from"] and len(values) > 1
    return is_expected or has_address or "sent" in values or "subject" in values


def _fields_in_another_language(rows: list[Row], start: int) -> Attribution | None:
    block = rows[start : start + _FIELDS_OF_A_MAIL]
    if len(block) < _FIELDS_OF_A_MAIL or not all(_ANY_FIELD.match(row.text) for row in block):
        return None
    first, *others = (row.text[:_LONGEST_LINE] for row in block)
    is_mail = (
        _ADDRESS.search(first) and first.endswith((">", "]")) and any(map(_TIME.search, others))
    )
    return Attribution(Kind.FIELDS, block) if is_mail else None


def _rule(row: Row) -> Attribution | None:
    text = row.text.strip()
    if len(text) > _LONGEST_LINE:
        return None
    ruled = _RULED.fullmatch(text)
    words = ruled["words"] if ruled else text.rstrip(": \xa0")
    is_prose = not ruled and words.lower().startswith("forwarded by")
    return (
        Attribution(Kind.RULE, [row])
        if _EARLIER_MESSAGE.fullmatch(words) and not is_prose
        else None
    )


def _wrote(rows: list[Row], start: int) -> Attribution | None:
    text = ""
    for end, row in enumerate(rows[start : start + _MOST_WRAPS + 1], start + 1):
        words = " ".join(row.text[: _LONGEST_LINE + 1].split()).strip("- ")
        if not words or row.depth != rows[start].depth or (text and _is_dated(words)):
            break
        text = f"{text} {words}".lstrip()
        if len(text) > _LONGEST_LINE:
            break
        if text.endswith((":", " wrote")):
            author = _author_in(text, before_quote=_is_before_quote(rows, end))
            return None if author is None else Attribution(Kind.WROTE, rows[start:end], author)
        if not _is_dated(text) or text.endswith((".", "?", "!")):
            break
    return None


def _is_dated(text: str) -> bool:
    return bool(_OPENING.match(text) and _WHEN.search(text))


def _is_before_quote(rows: list[Row], end: int) -> bool:
    following = next((row for row in rows[end : end + 5] if row.text), rows[end - 1])
    return following.depth > rows[end - 1].depth


def _author_in(text: str, *, before_quote: bool) -> str | None:
    """Return None if the line is no attribution, and "" if it is one that leaves doubt."""
    form = next(filter(None, (each.fullmatch(text) for each in _FORMS)), None)
    address, has_time = _ADDRESS.search(text), bool(_TIME.search(text))
    if not form:
        # In any language, a program gives the time and then the sender's address in brackets.
        is_attribution = address and has_time and (before_quote or text.endswith((">:", "> :")))
        return address[0] if address and is_attribution else None
    if not (before_quote or address or _is_dated(text) or (has_time and _YEAR.search(text))):
        return None
    who = form.groupdict().get("name") or _after_date(form["who"])
    if _ADDRESS.search(who):
        author = author_named(who)
        if _is_name(_ADDRESS.sub("", author)) and (author.endswith(">") or " " not in author):
            return author
        return _ADDRESS.findall(who)[-1] if before_quote or has_time else ""
    return author_named(who) if before_quote and _is_name(who) else ""


def _after_date(text: str) -> str:
    address = _ADDRESS.search(text)
    dates = list(_WHEN.finditer(text, 0, address.start() if address else len(text)))
    if dates:
        return text[dates[-1].end() :].lstrip(" ,)")
    return text.rpartition(", ")[2] if _OPENING.match(text) else text


def _is_name(text: str) -> bool:
    """Tell "Ana de Soto" from the "As the inspector" or the "You" of a sentence."""
    words = re.findall(r"[^\W\d_][\w'’.-]*", text)
    if not words:
        return True
    is_pronoun = words[-1].lower() in ("i", "you", "he", "she", "we", "they")
    is_capitalized = not (words[0][0].islower() or words[-1][0].islower())
    is_short = len(words) <= _MOST_WORDS_IN_A_NAME and words[0] not in ("As", "The", "And", "But")
    return not is_pronoun and is_short and (is_capitalized or "<" in text or len(words) == 1)
