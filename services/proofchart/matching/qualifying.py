"""Finds the words by which a sentence stops short of asserting something."""

import re

from proofchart.text.qualifiers import qualifier_in

_DOUBT = re.compile(
    r"""\b(?:alleg\w+|purported\w*|supposed\w*|reportedly|rumou?r\w*|accus(?:e[sd]?|ations?)
    |claim(?:s|ed)?\s(?:that|to)|claimed|suspect(?:s|ed)?|(?-i:may)|might|could|perhaps|possibly
    |probably|apparently|(?:un)?likely|unconfirmed|unproven|false(?:ly)?|untrue|myth|hoax
    |mistakenly|wrongly|hypothetical\w*|suppos(?:e|ing)|imagine|believe[sd]?
    |(?:plan(?:s|ned)?|intend(?:s|ed)?|propose[sd]?|hope[sd]?|expect(?:s|ed)?|thought)\sto)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_SOMEONES_WORD = re.compile(
    r"""\b(?:according\sto|sa(?:ys?|id)|claims?|thinks?|thought|argue[sd]?
    |contend(?:s|ed)?|assert(?:s|ed)?|insist(?:s|ed)?|wr(?:ote|ites)|told|report(?:s|ed)
    |estimate[sd]?|would|dreams?|novel|film|story|fiction|joke|theory|plan|forecast|draft
    |wrong|incorrect|lie|retracted|disputed)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_RETRACTS = re.compile(
    r"(?:but |however,? )?(?:that|this|it)(?: \w+)?(?: is| was|['’]s| proved| turned out)"
    r"(?: to be| simply)? (?:false|untrue|wrong|incorrect|a (?:myth|lie|hoax)|not (?:true|so))\b",
    re.IGNORECASE,
)


def doubts(text: str) -> list[str]:
    """Return the words, such as "allegedly" and "might", that leave a statement in doubt."""
    return _DOUBT.findall(text)


def is_qualified(text: str) -> bool:
    """Say whether the text negates, limits or doubts anything, or gives it as someone's word."""
    return bool(qualifier_in(text) or _DOUBT.search(text) or _SOMEONES_WORD.search(text))


def retracts(sentence: str) -> bool:
    """Say whether the sentence takes back the one before it."""
    return bool(_RETRACTS.match(sentence))
