"""The one exception that Proofchart raises, in servers and clients alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto


class Reason(Enum):
    """Mirrors `ErrorReason` in errors.proto, which says what each one guarantees."""

    INVALID_FIELD = auto()
    LIMIT_EXCEEDED = auto()
    UNREADABLE_FILE = auto()
    QUOTE_NOT_VERIFIED = auto()
    UNAUTHENTICATED = auto()
    PERMISSION_DENIED = auto()
    PERSON_REQUIRED = auto()
    NOT_FOUND = auto()
    ALREADY_EXISTS = auto()
    CONFLICT = auto()
    AUTHORITY_NOT_ACKNOWLEDGED = auto()
    STALE_EVIDENCE = auto()
    GAP_REQUIRED = auto()
    ASSESSMENT_OUTDATED = auto()
    UNAVAILABLE = auto()
    DEADLINE_EXCEEDED = auto()
    INTERNAL = auto()
    MODEL_NOT_CONFIGURED = auto()
    MODEL_FAILED = auto()
    PLAN_NOT_READY = auto()
    GATE_CLOSED = auto()


class ProofchartError(Exception):
    """A refusal or failure: a reason for programs, a message for people, and the field at fault."""

    def __init__(self, reason: Reason, message: str, field: str = "") -> None:
        super().__init__(reason, message, field)
        self.reason = reason
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message

    def within(self, parent: str) -> "ProofchartError":
        """Return the same error, with its field placed under `parent`."""
        field = f"{parent}.{self.field}" if self.field else parent
        return ProofchartError(self.reason, self.message, field)


def is_outage(fault: BaseException) -> bool:
    """Say whether the same call may work later, once a service is back."""
    outages = (Reason.UNAVAILABLE, Reason.DEADLINE_EXCEEDED)
    return isinstance(fault, ProofchartError) and fault.reason in outages


def invalid(field: str, message: str) -> ProofchartError:
    return ProofchartError(Reason.INVALID_FIELD, message, field)


def check_range(field: str, value: float, low: float = 0, high: float = 1) -> None:
    """Refuse a number outside the range, or one that is not a number."""
    if not low <= value <= high:
        raise invalid(field, f"must be a number from {low:g} to {high:g}, not {value:g}")


@contextmanager
def at(field: str) -> Iterator[None]:
    """Place any error raised within under a field of the request."""
    try:
        yield
    except ProofchartError as error:
        raise error.within(field) from None
