"""Tells a statement of fact from a topic, a question, an instruction or an opinion.

A claim that is missed goes unchecked, so a sentence is a claim unless a rule shows otherwise.
"""

import re

from proofchart.extraction.drafts.risk import is_allegation, is_sensitive
from proofchart.text.particulars import Kind, particulars


def _any_of(words: str) -> str:
    return "(?:" + "|".join(word.replace("_", " ") for word in words.split()) + ")"


_AUXILIARY = _any_of(
    r"""is are was were has have had does do did will would can cannot could may might must shall
    should \w+n['’]t"""
)
_PAST = _any_of(
    """ate beat became began bit blew bore bought broke brought built burst came caught chose cut
    dealt drew drank drove dug fell felt fled flew fought found froze gave got grew held hid hit
    hurt kept knew laid led left lent lost made meant met paid put quit ran rang rose said sank sat
    saw sent set shot shrank shut slid sold sought spent split spoke spread stole stood struck swore
    taught thought threw told took tore went withdrew withheld won wore wrote"""
)
_PRESENT = _any_of(
    """accuse admit affect allow beat become begin boost break bring cause climb close collapse
    contain cost cure cut decline destroy die double drop earn employ exceed face fail fall find
    gain get give grow halve harm help hide hit hold improve increase jump keep kill lack lead leak
    lie lose lower make need open outperform owe own pay plunge poison pollute prevent protect prove
    quit raise reach reduce remain require resign rise run save say sell show shrink sink slash soar
    spread steal stop sue surge take threaten triple use violate win work"""
)
_VERB = re.compile(
    rf"(?<=[\w%.,)’”\"] )(?<!\bthe )(?<!\band )(?<!\bof )(?<!\ba )(?<!\bto )"
    rf"(?:{_AUXILIARY}|{_PAST}|{_PRESENT}s?|[a-z]+[a-df-z]ed|agreed|denies"
    r"|[a-z]{3,}[^\Wsu]s(?= (?:the|an?|no|its|their)\b| [$€£]| (?!(?:19|20)\d\d\b)\d+\S* [a-z]))\b",
    re.IGNORECASE,
)
_ASKS = re.compile(r"(?:how|what|why|who|where|when|whether)\b", re.IGNORECASE)
_STOCK_HEADING = re.compile(
    r"(?:lessons learned|(?:works|cases|sources|authorities) (?:cited|consulted)|getting started"
    r"|(?:questions?|issues?) presented|relief (?:sought|requested)|frequently asked questions"
    r"|(?:related|future|prior) work|respectfully submitted)\W*",
    re.IGNORECASE,
)
_NOUN_PHRASE = re.compile(
    r"(?:[a-z]+ ){1,2}(?:costs?|use|needs|work|causes|pay|claims|set)", re.IGNORECASE
)
_NUMBERED_PART = re.compile(
    r"^\d{1,2}(?:\.\d{1,2})+\s|\b(?:part|chapter|section|step|phase|table|figure|appendix|count"
    r"|article|exhibit|page|top)\s+\w{1,5}\b|\b(?:1[5-9]|20)\d\ds?\b",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"(?:(?:however|also|first|second|third|next|then|finally|lastly|overall|ultimately|so|but|and"
    r"|additionally|therefore|instead|frankly|honestly|personally|sure|please|always|never|just"
    r"|in (?:conclusion|short|summary|addition)|of course|to [^,]{1,80}(?=,)|if [^,]{1,80}(?=,))"
    r",? ){0,3}",
    re.IGNORECASE,
)
_COMMAND = _any_of(
    """add apply ask avoid be bring call check choose click come compare consider consult contact
    create decide describe discuss enjoy ensure enter explain explore feel find follow get give go
    imagine join keep learn let look make pick put read remember research review see select send
    share shortlist sign start stay subscribe take talk tell think try turn use visit wait watch
    write"""
)
_OBJECT = _any_of(
    """a an the your our my their this these those us me it them some any all each every for to out
    up on at with about in sure how what whether more here below above free back"""
)
_INSTRUCTION = re.compile(
    rf"{_COMMAND} {_OBJECT}\b|(?:do not|don['’]t|let['’]s|thanks?(?: you| for))\b"
    r"|you (?:should|must|need to|might want|may want|can (?:also )?(?:follow|try|ask|contact))\b"
    r"|it(?: is|['’]s) (?:\w+ )?(?:important|essential|best|advisable|wise|crucial|a good idea) to "
    r"(?!(?:note|remember|know|mention|understand|keep in mind|recogni[sz]e)\b(?!.{0,80} should ))",
    re.IGNORECASE,
)
_ABOUT_THE_TEXT = re.compile(
    r"(?:here (?:is|are)|here['’]s|below (?:is|are)|the following (?:is|are)|as an ai"
    r"|(?:this|the next) (?:article|section|post|guide|memo|chapter) (?:will )?(?:expl|desc|cover"
    r"|look|discuss|outline)|i (?:hope|apologi[sz]e|am sorry|am not sure|cannot|do not know"
    r"|don['’]t know)|i['’]m (?:sorry|not sure))",
    re.IGNORECASE,
)
_PRAISE = _any_of(
    """amazing awful beautiful boring brilliant charming delightful dull exciting fantastic
    fascinating gorgeous great impressive interesting lovely magnificent marvell?ous nice shame
    splendid stunning terrible ugly wonderful worth_a_visit"""
)
_OPINION = re.compile(
    r"(?:(?:i|we) (?:\w+ly )?(?:love|like|hate|prefer|hope|wish|recommend|feel)\b"
    rf"|in (?:my|our) (?:view|opinion)|what an? |(?:i|we) (?:think|believe) .{{0,80}}\b"
    rf"(?:should|ought|best|worst|{_PRAISE})\b"
    rf"|(?:[\w’']+ ){{1,4}}(?:is|are|was|were|looks?|feels?) (?:(?:a|an|so|very|\w+ly) ){{0,2}}"
    rf"{_PRAISE}(?: \w+)?\W*$)",
    re.IGNORECASE,
)
_SPECULATION = re.compile(
    r"\b(?:would be an? (?:major|great|good|huge|big)|(?:more|further) (?:research|study|work) is"
    r" (?:needed|required)|(?:topic|matter|subject) of (?:\w+ )?(?:debate|opinion|taste)"
    r"|remains to be seen|time will tell|likely to (?:shape|influence|continue to)"
    r"|depends on (?:your|personal|individual))\b",
    re.IGNORECASE,
)
_STRAY_ITEM_NUMBER = re.compile(r"(?<=[a-z]:) ?1\.\Z")
_PREMISE = re.compile(r"\b(?:that|because|which|since|after|given)\b")
_LONGEST_LEAD_IN = 7
# Particulars near the start are enough to judge by, however long the sentence is.
_JUDGED_CHARACTERS = 2_000


def has_verb(text: str) -> bool:
    return bool(_VERB.search(text))


def has_figure(text: str) -> bool:
    found = particulars(text[:_JUDGED_CHARACTERS])
    return any(each.kind is not Kind.NAME and each.text.lower() != "one" for each in found)


def label_asserts(text: str) -> bool:
    """Say whether a heading or another fragment states something, rather than naming a topic."""
    if text.endswith("?") or _STOCK_HEADING.fullmatch(text):
        return False
    if _ASKS.match(text) and not is_sensitive(text) and not has_figure(text):
        return False
    if _NOUN_PHRASE.fullmatch(text):
        return False
    is_charge = text.count(" ") > 1 and " and " not in text and is_allegation(text)
    return has_verb(text) or is_charge or (" " in text and has_figure(_NUMBERED_PART.sub("", text)))


def sentence_asserts(text: str) -> bool:
    text = _STRAY_ITEM_NUMBER.sub("", text)
    words = len(text.split())
    if text.rstrip(")").endswith(("?", "？")):
        return bool(_PREMISE.search(text)) and (has_figure(text) or is_sensitive(text))
    if has_figure(_NUMBERED_PART.sub("", text)):
        return True
    if text.endswith(":") and words <= _LONGEST_LEAD_IN:
        return is_sensitive(text) or has_figure(text)
    if words <= 2 and text.isascii() and not text.endswith("."):
        return label_asserts(text) or (words == 2 and is_sensitive(text))
    if words == 1 and text.isascii():
        return False
    opening = _OPENING.match(text)
    rest = text[opening.end() :] if opening else text
    sets_aside = (_INSTRUCTION, _ABOUT_THE_TEXT, _OPINION)
    if any(rule.match(rest) for rule in sets_aside) or _SPECULATION.search(rest):
        return is_sensitive(text) or has_figure(text)
    return True
