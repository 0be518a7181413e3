"""What the model is asked, and the forms that it fills in. They are flat, for small models."""

from typing import Literal

from msgspec import Struct

PathName = Literal["literal", "intentional", "procedural"]

MOST_CRITIQUES = 6

_QUOTING = """Copy `quote` word for word from the text whose id you give in `source_id`. \
Use no quotation marks anywhere else. Write one or two plain sentences in each other field."""

ARGUE = f"""You are counsel for a claim. Write one argument for each of the listed paths.
A literal path shows that the words of the record state the claim. An intentional path shows it by \
purpose or knowledge. A procedural path shows it by dated steps.
Quote only a text that is in the path's `may_quote`. {_QUOTING}"""

CRITICIZE = f"""You are opposing counsel. Find real weaknesses in the listed paths for a claim, at \
most {MOST_CRITIQUES}. Do not repeat those in `already_raised`. If there are none, list none.
Quote the words that each weakness is about: from the record, from an uncited passage, or from the \
claim itself, whose id is claim. `remedy` says what evidence would cure it. {_QUOTING}"""

DEFEND = f"""You are counsel for a claim. Answer a critique only where the record or an uncited \
passage truly meets it, and leave the others out. Better evidence for the claim does not explain \
away evidence against it. If you can answer none, give an empty list. {_QUOTING}"""


class DraftArgument(Struct):
    path: PathName
    source_id: str
    quote: str
    argument: str


class DraftCritique(Struct):
    path: PathName
    source_id: str
    quote: str
    weakness: str
    remedy: str
    severity: Literal["minor", "material", "serious"]


class DraftDefense(Struct):
    critique_id: str
    source_id: str
    quote: str
    answer: str


class Arguments(Struct):
    arguments: list[DraftArgument]


class Critiques(Struct):
    critiques: list[DraftCritique]


class Defenses(Struct):
    defenses: list[DraftDefense]
