"""Which bracketed changes keep the meaning: letter case, an inflection, a pronoun's referent."""

# ruff: noqa: SIM905

import re

from proofchart.text.qualifiers import qualifier_in

_PERSONAL_PRONOUNS = frozenset(
    "i me my mine myself we us our ours ourselves you your yours yourself he him his himself she"
    " her hers herself it its itself they them their theirs themselves".split()
)
_PRONOUNS = _PERSONAL_PRONOUNS | {"this", "that", "these", "those"}
_HE, _SHE = {"he", "him", "his", "himself"}, {"she", "her", "hers", "herself"}
_DETERMINERS = frozenset("the a an my our your his her its their this that these those".split())
# A referent names something. With one of these words, it says something as well.
_MORE_THAN_A_NAME = frozenset(
    "am is are was were be been do does did has have had shall should will would can could may"
    " might must who which because but also always often almost all every few some says said"
    " thinks thought claims claimed believes believed".split()
)
_AMOUNT_OR_ADVERB = re.compile(
    r"^\W*\d|[$€£¥%]|\b(?!family|supply|assembly|reply)[a-z]+ly\b|[A-Z]\w+(?:ed|ab|ent)ly\b"
)
_LONGEST_REFERENT = 6
_IRREGULAR_FORMS = """
    a an, be am is are was were been being, have has had, do does did done, go goes went gone,
    say said, make made, take took taken, give gave given, see saw seen, know knew known, pay paid,
    send sent, tell told, hold held, keep kept, find found, leave left, write wrote written,
    run ran, come came, get got, buy bought, sell sold, bring brought, think thought, meet met,
    begin began begun, break broke broken, speak spoke spoken, freeze froze frozen, lose lost,
    drive drove driven, fall fell fallen, seek sought, stand stood, understand understood,
    man men, woman women, child children
"""
_IRREGULAR = {
    form: forms.split()[0] for forms in _IRREGULAR_FORMS.split(",") for form in forms.split()
}
# Words that only look like stems or inflections: "her" and "herd", "new" and "news".
_UNINFLECTED = _PRONOUNS | {"as", "the", "thing", "news", "even", "bed", "feed", "seed"}
_ENDINGS = (
    ("'s", ""),
    ("s'", ""),
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ied", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
)


def is_same_word(typed: str, source: str) -> bool:
    """Say whether two words differ at most in letter case and inflection."""
    typed, source = typed.lower(), source.lower()
    if typed == source:
        return True
    if re.search(r"\d", typed + source) or bool(qualifier_in(typed)) != bool(qualifier_in(source)):
        return False
    return bool(_stems(typed) & _stems(source))


def _stems(word: str) -> set[str]:
    if word in _IRREGULAR:
        return {_IRREGULAR[word]}
    if word in _UNINFLECTED:
        return {word}
    stems = {word[: -len(end)] + rest for end, rest in _ENDINGS if word.endswith(end)}
    stems |= {
        stem[:-1] for stem in stems if word.endswith(("ed", "ing")) and stem[-2:-1] == stem[-1:]
    }
    return {word} | {stem for stem in stems if len(stem) >= 3 or stem in ("do", "go")}


def replaces_pronoun(typed: str, source: str) -> bool:
    """Say whether the bracketed words could be what the source's pronoun refers to."""
    pair = {typed.lower(), source.lower()}
    return source.lower() in _PRONOUNS and not (pair & _HE and pair & _SHE) and _is_a_name(typed)


def explains_pronoun(typed: str, previous: str) -> bool:
    """Say the same of words put after the pronoun, as in "he [Smith] signed"."""
    is_marked_as_a_name = typed[:1].isupper() or typed.split(" ")[0] in _DETERMINERS
    return previous.lower() in _PERSONAL_PRONOUNS and is_marked_as_a_name and _is_a_name(typed)


def _is_a_name(typed: str) -> bool:
    words = typed.split()
    return (
        0 < len(words) <= _LONGEST_REFERENT
        and not qualifier_in(typed)
        and not _AMOUNT_OR_ADVERB.search(typed)
        and _MORE_THAN_A_NAME.isdisjoint([words[0].lower(), *words[1:]])
        and words[-1] not in ("and", "or", "to")
    )
