"""A flaw that the critic has found, before it is put to a path."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from proofchart.deliberation.record import Exhibit
from proofchart.deliberation.wording import BUILTIN, BUILTIN_PREFIX, PATH_NAMES
from proofchart.text.particulars import Particular
from proofchart.v1.deliberation_pb2 import Critique, Flaw, PathType

# Left unanswered under the default thresholds, FATAL rejects a path and the others make it
# conditional.
FATAL = 0.9
SERIOUS = 0.7
MATERIAL = 0.5
NOTABLE = 0.4


class Need(Enum):
    """The kind of passage that would answer an objection."""

    ANOTHER_SOURCE = auto()
    THE_SAME_WORDS = auto()
    THE_ANSWER = auto()
    A_PARTICULAR = auto()
    KNOWLEDGE = auto()
    A_CAUSE = auto()
    A_GAP_CLOSED = auto()
    AN_ASSUMPTION_STATED = auto()


@dataclass(frozen=True, kw_only=True)
class Objection:
    flaw: Flaw.ValueType
    # Tells this objection from others of its flaw, and outlasts unrelated changes to the record.
    subject: str
    severity: float
    content: str
    remedy: str
    about: Sequence[Exhibit] = ()
    need: Need | None = None
    # The particular that no quote covers, or the words of the gap or assumption.
    missing: Particular | None = None
    unproved: str = ""

    def against(self, target: PathType.ValueType) -> Critique:
        flaw = Flaw.Name(self.flaw).removeprefix("FLAW_").lower()
        subject = hashlib.sha256(self.subject.encode()).hexdigest()[:12]
        return Critique(
            id=f"{BUILTIN_PREFIX}{PATH_NAMES[target]}:{flaw}:{subject}",
            target=target,
            severity=self.severity,
            content=self.content,
            remedy=self.remedy,
            item_ids=[exhibit.id for exhibit in self.about],
            flaw=self.flaw,
            author=BUILTIN,
        )
