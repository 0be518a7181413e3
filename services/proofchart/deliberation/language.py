"""The English that the court understands: word stems, and the cues to what a sentence does."""

import re
from functools import lru_cache

from proofchart.text.remembering import remembered

WORD = re.compile(r"[^\W_]+")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def cue(alternatives: str) -> re.Pattern[str]:
    """Compile whole-word alternatives, written in lower case, in which "~" is white space."""
    return re.compile(
        rf"\b(?=\w)(?:{alternatives})\b".replace("~", r"\s+"), re.VERBOSE | re.IGNORECASE
    )


PROMISE = cue(r"shall|will|must|agrees?~to|undertakes?|(?:is|are)~(?:required|obliged)~to")
ABOUT_A_DUTY = cue(
    r"""promis\w+|agree[sd]?|requir\w+|oblig\w+|dut(?:y|ies)|shall|must|may|will|would|should|due
    |undert\w+|commit(?:s|ted|ment)|contracted|owe[sd]?|entitle[sd]|warrant\w*|guarantee\w*
    |provide[sd]~(?:for|that)|called~for|(?:was|were|had)~to|deadline|prohibit\w*|permit\w*"""
)
KNOWLEDGE_OR_PURPOSE = cue(
    r"""knew|(?<!let\sme\s)(?<!let\sus\s)(?<!you\s)knows?|know(?:ing|ingly)|known(?!~as)
    |(?<!my\s)knowledge|aware|reali[sz]e[sd]?|underst(?:ood|ands?)|acknowledge[sd]?|warn(?:ed|ing)
    |(?:i|we)~(?:had~)?(?:told|informed|notified|alerted)
    |(?:was|were|been)~(?:told|informed|advised|notified)|on~notice|intend(?:s|ed|ing)?
    |intent(?:ion|ional|ionally)?|deliberate(?:ly)?|wil+ful(?:ly)?|on~purpose|purposely
    |(?:the|our|my|their|its|his|her)~(?:(?-i:purpose)|goal|aim)|in~order~to|so~that|so~as~to
    |decided|chose|plan(?:s|ned)?~to|meant~to|want(?:s|ed)?~to|conceal\w*|cover~(?:it~)?up
    |(?:do~not|don['’]t)~(?:tell|mention)|keep~(?:this|it)~quiet|time~is~of~the~essence"""
)

_FUNCTION_WORDS = word_set(
    """a an the any this that these those i we you he she it they me us him her them my our your
    his its their s t is are was were be been being am do does did has have had to of for with at
    on in into from and or as yet ever"""
)
IRREGULAR_PASTS = dict(
    pair.split(":")
    for pair in word_set(
        """paid:pay repaid:repay sent:send gave:give given:give made:make sold:sell bought:buy
        told:tell kept:keep took:take taken:take built:build knew:know known:know wrote:write
        written:write met:meet held:hold left:leave got:get saw:see seen:see lent:lend"""
    )
)
_ENDING = re.compile(r"(?<=\w{3})(?:(?<=(\w))\1)?(?:ie[sd]|ing|ions?|ments?|ed|es|e|y|(?<!s)s)?\Z")


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Give "deliver", "delivers", "delivered" and "delivery" one form. The word is lower case."""
    return word if word.isdigit() else _ENDING.sub("", IRREGULAR_PASTS.get(word, word), count=1)


@remembered
def stems(text: str) -> frozenset[str]:
    """Return the stems of the words that carry the text's meaning."""
    return frozenset(map(stem, set(WORD.findall(text.casefold())) - _FUNCTION_WORDS))


def is_past(word: str) -> bool:
    return word.endswith("ed") or word in IRREGULAR_PASTS
