"""The types of source, what each weighs, and how a document's type is told from its name."""

import re
from collections.abc import Mapping
from types import MappingProxyType

from proofchart.errors import check_range, invalid

Weights = Mapping[str, float]

UNKNOWN = "unknown"
NO_OVERRIDES: Weights = MappingProxyType({})
WEIGHTS: Weights = MappingProxyType(
    {
        "contract": 1.0,
        "agreement": 1.0,
        "amendment": 1.0,
        "judgment": 1.0,
        "order": 0.95,
        "reproduction": 0.95,
        "declaration": 0.9,
        "affidavit": 0.9,
        "deposition": 0.9,
        "peer_reviewed_paper": 0.9,
        "official_statistics": 0.9,
        "complaint": 0.85,
        "motion": 0.8,
        "log": 0.8,
        "metric": 0.8,
        "trace": 0.8,
        "invoice": 0.75,
        "purchase_order": 0.75,
        "report": 0.7,
        "memo": 0.65,
        "news": 0.55,
        "letter": 0.5,
        UNKNOWN: 0.5,
        "email": 0.4,
        "draft": 0.3,
        "blog": 0.3,
    }
)

_SYNONYMS = {
    "judgement": "judgment",
    "addendum": "amendment",
    "decl": "declaration",
    "depo": "deposition",
    "memorandum": "memo",
    "e_mail": "email",
    "peer_reviewed": "peer_reviewed_paper",
    "proposed_order": "draft",
    "proposed_judgment": "draft",
    "change_order": "purchase_order",
    "sales_order": "purchase_order",
    "work_order": "purchase_order",
    "order_confirmation": "purchase_order",
    "order_form": "purchase_order",
}
_BY_LETTERS = {
    spelling.replace("_", ""): name
    for spelling, name in ({name: name for name in WEIGHTS} | _SYNONYMS).items()
}
_FORMATS = {"eml": "email", "msg": "email", "mbox": "email"}
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_WORD = re.compile(r"[^\W\d_]+|\d+")


class SourceTypes:
    """The built-in types under one policy. Raises ProofchartError if the policy is not valid."""

    def __init__(self, overrides: Weights = NO_OVERRIDES) -> None:
        check_weights(overrides)
        self.weights = {**WEIGHTS, **{_key(name): weight for name, weight in overrides.items()}}
        singular = {name: name for name in self.weights if name != UNKNOWN} | _SYNONYMS
        self._by_phrase = {f"{phrase}s": name for phrase, name in singular.items()} | singular
        self._phrases_by_first_word: dict[str, list[list[str]]] = {}
        for phrase in sorted(self._by_phrase, key=len, reverse=True):
            words = phrase.split("_")
            self._phrases_by_first_word.setdefault(words[0], []).append(words)

    def canonical(self, stated: str) -> str:
        key = _key(stated)
        name = key if key in self.weights else self._by_phrase.get(key)
        if name is None:
            known = ", ".join(sorted(self.weights))
            raise invalid(
                "source_type", f'"{stated[:60]}" is not a source type; use one of {known}'
            )
        return name

    def infer(self, name: str, title: str = "") -> str:
        """Tell a type from a file's name and format, else its title. The lowest weight wins."""
        file_name = name.replace("\\", "/").rpartition("/")[2]
        matches = self._named_in(file_name)
        _, dot, extension = file_name.lower().rpartition(".")
        if dot and extension in _FORMATS:
            matches.append(_FORMATS[extension])
        return min(matches or self._named_in(title), key=self.weights.__getitem__, default=UNKNOWN)

    def _named_in(self, text: str) -> list[str]:
        """Return the types that the text names. A purchase order is not also a court's order."""
        words = _words(text)
        found, taken = [], 0
        for at, word in enumerate(words):
            for phrase in self._phrases_by_first_word.get(word, ()):
                if at >= taken and words[at : at + len(phrase)] == phrase:
                    found.append(self._by_phrase["_".join(phrase)])
                    taken = at + len(phrase)
        return found


def canonical_type(stated: str, overrides: Weights = NO_OVERRIDES) -> str:
    """Return a stated type's one spelling, or raise ProofchartError listing the known types."""
    return SourceTypes(overrides).canonical(stated)


def check_weights(overrides: Weights) -> None:
    """Refuse a weight outside 0 to 1, a type with no name, and a type that is given twice."""
    spellings: dict[str, str] = {}
    for name in sorted(overrides):
        field, key = f"weights.{name[:60]}", _key(name)
        check_range(field, overrides[name])
        if not key:
            raise invalid("weights", f'"{name[:60]}" cannot name a type: it has no letter or digit')
        if spellings.setdefault(key, name) != name:
            raise invalid(field, f'is the same type as "{spellings[key][:60]}"; keep one')


def _key(name: str) -> str:
    plain = "_".join(_WORD.findall(name.casefold()))
    return _BY_LETTERS.get(plain.replace("_", ""), plain)


def _words(text: str) -> list[str]:
    return _WORD.findall((text if text.islower() else _HUMP.sub(" ", text)).casefold())
