"""Carries a ProofchartError over the wire as a gRPC status with an ErrorInfo, and back."""

from typing import Any, NoReturn

import grpc
from google.rpc import error_details_pb2, status_pb2
from grpc import StatusCode

from proofchart.errors import ProofchartError, Reason

DOMAIN = "proofchart"
DETAILS_KEY = "grpc-status-details-bin"
# The message travels twice, once percent-encoded, and gRPC drops trailers past about 8 KB.
MAX_MESSAGE_BYTES = 1200

CODES = {
    Reason.INVALID_FIELD: StatusCode.INVALID_ARGUMENT,
    Reason.LIMIT_EXCEEDED: StatusCode.INVALID_ARGUMENT,
    Reason.UNREADABLE_FILE: StatusCode.INVALID_ARGUMENT,
    Reason.QUOTE_NOT_VERIFIED: StatusCode.FAILED_PRECONDITION,
    Reason.UNAUTHENTICATED: StatusCode.UNAUTHENTICATED,
    Reason.PERMISSION_DENIED: StatusCode.PERMISSION_DENIED,
    Reason.PERSON_REQUIRED: StatusCode.PERMISSION_DENIED,
    Reason.NOT_FOUND: StatusCode.NOT_FOUND,
    Reason.ALREADY_EXISTS: StatusCode.ALREADY_EXISTS,
    Reason.CONFLICT: StatusCode.ABORTED,
    Reason.AUTHORITY_NOT_ACKNOWLEDGED: StatusCode.FAILED_PRECONDITION,
    Reason.STALE_EVIDENCE: StatusCode.FAILED_PRECONDITION,
    Reason.GAP_REQUIRED: StatusCode.FAILED_PRECONDITION,
    Reason.ASSESSMENT_OUTDATED: StatusCode.FAILED_PRECONDITION,
    Reason.PLAN_NOT_READY: StatusCode.FAILED_PRECONDITION,
    Reason.GATE_CLOSED: StatusCode.FAILED_PRECONDITION,
    Reason.UNAVAILABLE: StatusCode.UNAVAILABLE,
    Reason.DEADLINE_EXCEEDED: StatusCode.DEADLINE_EXCEEDED,
    Reason.INTERNAL: StatusCode.INTERNAL,
    Reason.MODEL_NOT_CONFIGURED: StatusCode.FAILED_PRECONDITION,
    Reason.MODEL_FAILED: StatusCode.UNAVAILABLE,
}


async def abort(context: grpc.aio.ServicerContext[Any, Any], error: ProofchartError) -> NoReturn:
    """End the call with the error's status."""
    code = CODES[error.reason]
    field = _clip(error.field, 200)
    message = _clip(f"{field}: {error.message}" if field else error.message, MAX_MESSAGE_BYTES)
    status = status_pb2.Status(code=code.value[0], message=message)
    status.details.add().Pack(
        error_details_pb2.ErrorInfo(
            reason=error.reason.name, domain=DOMAIN, metadata={"field": field} if field else {}
        )
    )
    await context.abort(code, message, ((DETAILS_KEY, status.SerializeToString()),))


def error_of(failure: grpc.aio.AioRpcError, peer: str) -> ProofchartError:
    """Return the error that a server raised or, where the call itself failed, one naming `peer`."""
    details = (failure.trailing_metadata() or grpc.aio.Metadata()).get(DETAILS_KEY)
    if isinstance(details, bytes):
        status, info = status_pb2.Status.FromString(details), error_details_pb2.ErrorInfo()
        if any(detail.Unpack(info) for detail in status.details) and info.domain == DOMAIN:
            field = info.metadata.get("field", "")
            message = status.message.removeprefix(f"{field}: ")
            reason = Reason.__members__.get(info.reason, Reason.INTERNAL)
            return ProofchartError(reason, message, field)
    match failure.code():
        case StatusCode.UNAVAILABLE | StatusCode.CANCELLED:
            return ProofchartError(Reason.UNAVAILABLE, f"{peer} cannot be reached")
        case StatusCode.DEADLINE_EXCEEDED:
            return ProofchartError(Reason.DEADLINE_EXCEEDED, f"{peer} did not answer in time")
        case StatusCode.RESOURCE_EXHAUSTED:
            return ProofchartError(Reason.LIMIT_EXCEEDED, f"{peer} refused: {failure.details()}")
    return ProofchartError(Reason.INTERNAL, f"{peer} failed with {failure.code().name}")


def _clip(text: str, size: int) -> str:
    encoded = text.encode(errors="replace")
    return encoded[:size].decode(errors="ignore") + ("…" if len(encoded) > size else "")
