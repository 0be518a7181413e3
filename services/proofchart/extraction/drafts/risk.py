"""Rates what it would cost to be wrong about a claim."""

import re

from proofchart.text.particulars import Kind, particulars
from proofchart.v1.draft_pb2 import Risk


def _vocabulary(words: str) -> re.Pattern[str]:
    """A word takes the usual endings, and one with "*" takes any. "_" is a space."""
    patterns = (word.replace("*", r"\w*").replace("_", "[ -]") for word in words.split())
    return re.compile(rf"\b(?:{'|'.join(patterns)})(?:s|es|d|ed|ing|ly)?\b")


_ALLEGATION = "it makes an allegation"
_TOPICS = {
    _ALLEGATION: _vocabulary(
        """abus* accus* alleg* arrest assault bigot* blackmail blame breach brib* cheat coerc*
        collu* conceal conspir* corrupt* cover(?:ed|s|ing)?_?up crime criminal deceiv* decept*
        defam* defraud destroy discriminat* dishonest* dump embezzl* evad* evasion extort* fabricat*
        failed_to fake falsif* false fired forged forgery fraud* harass* hid hide hidden hiding
        ignore illegal illicit improper incompeten* intimidat* kickback knew knowingly launder liar
        lied lies_(?:about|to) lying manipulat* misappropriat* misconduct mislead misled
        misrepresent* misus* murder neglect negligen* overcharg* perjur* plagiar* pollut* racis*
        rape reckless refused_to retaliat* rigged robbed sabotag* scam scandal skipped smuggl* steal
        stole stolen suppress tamper theft threaten underpaid unethical unlawful violat* withheld
        wrongdoing"""
    ),
    "it is a medical statement": _vocabulary(
        """addict* allerg* antibiotic arthritis asthma autism bacteri* blood cancer* carcinogen*
        cholesterol clinical covid cure dementia depression diabet* diagnos* disease disorder dosage
        dose drug epidemic fever flu health* heart_attack hospital* illness immun* infect* medic*
        obes* overdose pain pandemic patient pregnan* prescri* sick* side_effect stroke supplement
        surg(?:ery|eries|ical) symptom syndrome therap* treatment tumou?r vaccin* virus vitamin"""
    ),
    "it is a safety statement": _vocabulary(
        """accident asbestos blaze caught_fire collaps* collision contaminat* crash danger* dead
        deadly death defect* died drown emergency evacuat* explod* explosi* fatal* fire flammable
        harm harmful harmless hazard* injur* kill leak lethal poison* radiation recall safe safer
        safest safety toxi* unsafe wounded"""
    ),
    "it is a legal statement": _vocabulary(
        """acquit* appeal ban banned charged_with compliance complie* constitutional* contract
        convict* copyright court damages defendant felony fined guilty indict* infring* injunction
        judge judgment jury law lawful lawsuit legal* legislation liab* licen[cs]e litigat* patent
        penalt* plaintiff plead* prison prohibit* prosecut* regulat* ruled ruling sentenced
        settlement statut* subpoena sue testif* testimony unconstitutional verdict warrant*"""
    ),
    "it is a financial statement": _vocabulary(
        """acquisition bankrupt* budget debt default deficit dividend earnings financ* fund income
        inflation insolven* insurance interest_rate invest investment investor loan losses merger
        money mortgage owe payment pension
        prices priced profit* revenue salar* sales shareholder shares
        stock tax taxation wage"""
    ),
}
_PROPORTION = re.compile(r"\d|\b(?:doubl|tripl|quadrupl|halv)(?:ed|es|ing)\b|\b(?:twice|half)\b")
_PARTICULAR = re.compile(
    r"\b(?:first|last|only|most|least|more|less|fewer|than|all|every|no|not|never|always|because"
    r"|caus\w+|said|says|according|[a-z]{3,}est|\w+n['’]t)\b"
)


def is_allegation(text: str) -> bool:
    return bool(_TOPICS[_ALLEGATION].search(text.lower()))


def is_sensitive(text: str) -> bool:
    """Say whether the words accuse someone, or concern health, safety, law or money."""
    lowered = text.lower()
    return any(words.search(lowered) for words in _TOPICS.values())


def risk_of(text: str, *, quotes: bool) -> tuple["Risk.ValueType", str]:
    if quotes:
        return Risk.RISK_HIGH, "it gives a quotation"
    lowered = text.lower()
    found = [each for each in particulars(text) if each.text.lower() != "one"]
    kinds = {each.kind for each in found if not each.doubtful}
    if kinds & {Kind.DATE, Kind.TIME}:
        return Risk.RISK_HIGH, "it gives a date or time"
    if Kind.AMOUNT in kinds or _PROPORTION.search(lowered):
        return Risk.RISK_HIGH, "it gives a figure"
    for reason, words in _TOPICS.items():
        if words.search(lowered):
            return Risk.RISK_HIGH, reason
    if Kind.NAME in kinds:
        return Risk.RISK_MEDIUM, "it names a person, place or body"
    if _PARTICULAR.search(lowered):
        return Risk.RISK_MEDIUM, "it compares, denies, explains or reports"
    return Risk.RISK_LOW, "it is a general statement"
