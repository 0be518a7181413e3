"""Reads references as lawyers and writers set them down: to the record, to cases and by name."""

import re
from collections.abc import Iterator

from proofchart.errors import ProofchartError
from proofchart.text.pins import parse_pin
from proofchart.text.typography import one_line
from proofchart.v1.draft_pb2 import CitationKind, DraftCitation

NAME, URL = CitationKind.CITATION_KIND_NAME, CitationKind.CITATION_KIND_URL
BATES, CASE_LAW = CitationKind.CITATION_KIND_BATES, CitationKind.CITATION_KIND_CASE_LAW

SIGNAL = (
    r"(?i:(?:but )?see(?: also| generally)?,?(?: e\.g\.,)?|cf\.|accord|e\.g\.,|citing|quoting"
    r"|sources?:)"
)
_PLACE = r"\d{1,6}(?:[:.]\d{1,3}){0,3}(?:\(\w{1,4}\)){0,4}"
_RANGE = rf"{_PLACE}(?: ?[-–—] ?{_PLACE})?"
_PLACES = rf"{_RANGE}(?:, ?{_RANGE}(?![\w]| [A-Za-z])){{0,9}}(?: nn?\. ?\d{{1,3}})?(?!\w)"
_LABEL = r"(?:¶¶?|§§?|pp?\.|paras?\.|pages?|paragraphs?|lines?|rows?|ll?\.|n\.)"
_LABELLED_PIN = rf"(?:at (?:{_LABEL} ?)?\*?|{_LABEL} ?|(?=\d{{1,5}}:\d)){_PLACES}"
_PIN = rf"(?:{_LABELLED_PIN}|{_PLACES})"
_BATES = r"[A-Z]{2,12}(?:[-_][A-Z]{1,12}){0,3}[-_ ]?(?:0\d{3,9}|\d{5,10})"
_BATES_RANGE = rf"{_BATES}(?: ?[-–] ?(?:{_BATES}|\d{{1,10}}))?(?!\w)"
_NOT_A_NAME = r"(?!(?:See|In|The|At|Per|But|Cf|Accord|Under|Id|As|And|Compare|Also|Citing)\b)"
_WHOSE = (
    rf"(?:{_NOT_A_NAME}(?:(?:[A-Z]|Pls?|Defs?|Am|Dr|Supp)\.(?:['’]s)?|[A-Z][\w'’-]{{1,30}}|\dd) )"
)
_PAPER = (
    r"(?:(?:Depo?|Decl|Aff|Compl|Tr|Br|Mot|Mem|Opp|Ans|Rep|Rpt|Stip|Op|Interrog|Resp|Agmt|App)\."
    r"|Dep|Tr|Deposition|Declaration|Affidavit|Complaint|Transcript|Opp['’]n|J\.A\.|R\.(?= at))"
)
_EXHIBIT = (
    r"(?:Exh?s?\.|Exhibit|Dkt\.|Doc\.|ECF|PX|DX)(?: No\.)?[ -]?"
    r"(?:\d{1,4}(?:-\d{1,3})?|[A-Z]{1,2})\b"
)
_PARTY_WORD = (
    r"(?:[A-Z][\w'’&-]{0,30}|(?:[A-Z]\.){1,5}|(?:Am|Auto|Bd|Bros|Cent|Chem|Cnty|Co|Constr|Corp|Ctr"
    r"|Dev|Dist|Educ|Elec|Enters?|Fed|Fin|Gen|Grp|Hosp|Inc|Indus|Ins|Inst|Inv|Lab|Ltd|Med|Mfg|Mgmt"
    r"|Mut|Pac|Pharms?|Prods?|Pub|Ry|Sch|Sec|Servs?|St|Sys|Techs?|Tel|Transp|Univ)\.)"
)
_PARTY = (
    rf"{_NOT_A_NAME}{_PARTY_WORD}(?:(?:,(?= (?:Inc|LL|L\.|Ltd|N\.A)))? "
    rf"(?:(?:of|the|and|&|for|ex rel\.|de) ){{0,2}}{_PARTY_WORD}){{0,7}}"
)
_REPORTER = (
    r"(?:U\. ?S\.|S\. ?Ct\.|L\. ?Ed\.|F\.(?: ?Supp\.| ?App['’]x|R\.D\.)?|WL"
    r"|U\.S\. Dist\. LEXIS|B\.R\.|[NS]\.[EW]\.|So\.|[AP]\.(?= ?\dd)|N\.Y\.(?:S\.)?|A\.D\.|N\.J\."
    r"|(?:Cal|Ill|Mass|Wash|Wis|Mich|Pa|Va|Conn|Md|Ga|Ariz|Neb|Kan)\."
    r"(?: ?(?:App|Rptr|Super)\.)?|(?:[A-Z][a-z]{0,5}\. ?){1,3}(?=\dd))"
    r"(?: ?\d(?:d|th))?"
)
_REPORT = re.compile(
    rf"\b(?P<target>\d{{1,4}} {_REPORTER}(?: \d{{1,9}}\b|(?=,? at )))"
    rf"(?:(?:,? at \*?|, )(?P<pin>{_PLACES})(?! [A-Z]\.))?"
    rf"(?:, \d{{1,4}} {_REPORTER} \d{{1,5}}(?:, {_RANGE}(?! [A-Z]\.))?){{0,3}}"
    r"(?: \([^()]{0,50}\d{4}\))?"
)
_CASE_NAME = re.compile(rf"\b(?:{_PARTY} vs?\.? {_PARTY}|(?:In re|Ex parte) {_PARTY}), \Z")
_SHORT_NAME = re.compile(
    rf"\b{_NOT_A_NAME}(?:[A-Z][\w'’-]{{1,30}} ){{0,2}}[A-Z][\w'’-]{{1,30}}, \Z"
)
_LONGEST_CASE_NAME = 140
_ID = r"(?:[Ii]d\.|[Ii]bid\b\.?)"
_OTHER = re.compile(
    rf"(?<![\w.])(?:(?P<id>{_ID})(?:,? (?:at (?P<id_bates>{_BATES_RANGE})|(?P<id_pin>{_PIN})))?"
    rf"|(?P<url>https?://[^\s<>()\[\]]{{1,2000}}(?:\([^\s()]{{1,100}}\)|(?<![.,;:!?”\"’'])))"
    rf"|(?P<supra>{_NOT_A_NAME}[A-Z][\w'’-]{{1,30}}), supra(?: note \d+)?"
    rf"(?:,? (?P<supra_pin>{_PIN}))?"
    rf"|(?P<exhibit>{_WHOSE}{{0,2}}(?:{_PAPER},? )?{_EXHIBIT})"
    rf"(?:,? (?:at (?P<exhibit_bates>{_BATES_RANGE})|(?P<exhibit_pin>{_LABELLED_PIN})))?"
    rf"|(?P<paper>{_WHOSE}{{0,3}}{_PAPER}(?: Tr\.)?(?: Vol\. \w{{1,3}})?),? (?P<paper_pin>{_PIN})"
    rf"|(?P<named>{_WHOSE}{{0,3}}{_NOT_A_NAME}[A-Z][\w'’-]{{1,30}}),? (?=¶)(?P<named_pin>{_PIN})"
    rf"|(?P<bates>{_BATES_RANGE}))"
)
_NAME_AND_PIN = re.compile(rf"(.+?)(?:,? ({_LABELLED_PIN})|, ({_PLACES})(?<!\b[12]\d{{3}}))\.?")
_LEADING_SIGNAL = re.compile(rf"{SIGNAL} ")
_IS_ID = re.compile(_ID)
_IS_ADDRESS = re.compile(r"(?:https?:)?//|www\.", re.IGNORECASE)


def references_in(text: str) -> Iterator[DraftCitation]:
    """Yield each reference that has a form of its own, in no order. The text is on one line."""
    previous = 0
    for report in _REPORT.finditer(text):
        earliest = max(previous, report.start() - _LONGEST_CASE_NAME)
        name = _CASE_NAME.search(text, earliest, report.start())
        name = name or _SHORT_NAME.search(text, earliest, report.start())
        start, previous = (name or report).start(), report.end()
        target = text[start : report.end("target")]
        yield _citation(CASE_LAW, target, report["pin"], start, report.end())
    for found in _OTHER.finditer(text):
        if bates := found["bates"] or found["id_bates"] or found["exhibit_bates"]:
            first = re.match(_BATES, bates)
            yield _citation(BATES, first[0] if first else bates, bates, *found.span())
        elif found["url"]:
            yield _citation(URL, found["url"], "", *found.span())
        else:
            form = next(
                name for name in ("id", "supra", "exhibit", "paper", "named") if found[name]
            )
            yield _citation(NAME, found[form], found[f"{form}_pin"], *found.span())


def reference_named(text: str) -> DraftCitation:
    """Read text that is known to be a reference, such as "Annual report, p. 3"."""
    text = one_line(text)
    if signal := _LEADING_SIGNAL.match(text):
        text = text[signal.end() :]
    for found in references_in(text):
        if found.kind != NAME or (found.start == 0 and found.end >= len(text.rstrip("."))):
            return found
    if located := _NAME_AND_PIN.fullmatch(text):
        return _citation(NAME, located[1], located[2] or located[3], 0, 0)
    return _citation(URL if _IS_ADDRESS.match(text) else NAME, text.removesuffix("."), "", 0, 0)


def is_address(text: str) -> bool:
    return bool(_IS_ADDRESS.match(text))


def is_id(citation: DraftCitation) -> bool:
    return bool(_IS_ID.fullmatch(citation.target))


def _citation(
    kind: "CitationKind.ValueType", target: str, pin: str | None, start: int, end: int
) -> DraftCitation:
    return DraftCitation(kind=kind, target=target, pin=_readable(pin or ""), start=start, end=end)


def _readable(pin: str) -> str:
    pin = re.sub(" ?[–—] ?", "-", pin.removeprefix("at ").lstrip("*"))
    if re.fullmatch(r"[\d, -]+", pin):
        pin = f"p. {pin}" if pin.isdecimal() else f"pp. {pin}"
    try:
        parse_pin(pin)
    except ProofchartError:
        return ""
    return pin
