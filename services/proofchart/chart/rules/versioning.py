"""When an upload or a change of details makes a new version of a source."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass

from proofchart.chart.rules.digests import digest
from proofchart.chart.rules.naming import checked_note
from proofchart.errors import ProofchartError, Reason, check_range, invalid
from proofchart.source_types import SourceTypes, canonical_type
from proofchart.v1.case_pb2 import Policy
from proofchart.v1.extraction_pb2 import DocumentSummary
from proofchart.v1.source_pb2 import Source, SourceDetails, UploadHeader


@dataclass(frozen=True)
class CaseFileLink:
    """What a case file last loaded into a source, and the version that it left."""

    case_file: str = ""
    digest: str = ""
    version: int = 0


@dataclass(frozen=True)
class HeldSource:
    source: Source
    content_id: int
    link: CaseFileLink


def merged_details(earlier: SourceDetails, stated: SourceDetails, policy: Policy) -> SourceDetails:
    """Apply the details that are set. An empty one clears its field."""
    details = copy.deepcopy(earlier)
    for field, value in stated.ListFields():
        details.ClearField(field.name)  # type: ignore[arg-type]
        if isinstance(value, str):
            value = checked_note(f"details.{field.name}", value)
        if value != "":
            details.MergeFrom(SourceDetails(**{field.name: value}))
    check_range("details.quality_score", details.quality_score, 0, 100)
    try:
        details.retrieve_time.ToDatetime()
    except (ValueError, OverflowError):
        raise invalid("details.retrieve_time", "is not a valid time") from None
    if stated.type.strip():
        try:
            details.type = canonical_type(details.type, policy.scoring.weights)
        except ProofchartError as error:
            raise invalid("details.type", error.message) from None
    return details


def with_types(sources: Sequence[Source], policy: Policy) -> Sequence[Source]:
    """Fill in each source's type, which the case's policy has a say in."""
    types = SourceTypes(policy.scoring.weights)
    for source in sources:
        title = source.details.title or source.document.title
        source.type = source.details.type or types.infer(source.name, title)
    return sources


def upload_details(held: HeldSource | None, header: UploadHeader, policy: Policy) -> SourceDetails:
    """A case file states all of a source's details; any other upload adds to them."""
    earlier = held.source.details if held and not header.case_file else SourceDetails()
    return merged_details(earlier, header.details, policy)


def case_file_digest(header: UploadHeader, details: SourceDetails) -> str:
    return digest(header.sha256, details)


def changes_source(held: HeldSource, header: UploadHeader, details: SourceDetails) -> bool:
    """Say whether an upload is a new version. Raises CONFLICT if it would undo another's work."""
    source = held.source
    if not source.removed and (source.sha256, source.details) == (header.sha256, details):
        return False
    if not header.case_file or header.overwrite:
        return True
    if held.link.digest == case_file_digest(header, details):
        return False
    check_loaded_from(held, header.case_file)
    return True


def reads_differently(held: HeldSource, header: UploadHeader, read: DocumentSummary) -> bool:
    """The same bytes keep their stored text, unless it was asked that they be read again."""
    if held.source.sha256 != header.sha256:
        return True
    old, new = (
        (each.text_sha256, each.length, list(each.unread_pages), list(each.unread_files))
        for each in (held.source.document, read)
    )
    return header.reread and old != new


def check_loaded_from(held: HeldSource, case_file: str) -> None:
    """Refuse to let a case file undo a version that was made some other way."""
    source = held.source
    if (held.link.case_file, held.link.version) != (case_file, source.version):
        raise ProofchartError(
            Reason.CONFLICT,
            f"{source.name} was {'removed' if source.removed else 'uploaded or changed'} by"
            f" {source.updated_by} outside {case_file}; overwrite it to use the file's",
        )


def link_after(header: UploadHeader, details: SourceDetails, source: Source) -> CaseFileLink | None:
    """Return the link to record, if the source now stands as the upload's case file has it."""
    agrees = not source.removed and (source.sha256, source.details) == (header.sha256, details)
    if header.case_file and agrees:
        return CaseFileLink(header.case_file, case_file_digest(header, details), source.version)
    return None


def check_version(source: Source, version: int) -> None:
    if not version:
        raise invalid("version", "is required: pass the one that you last read")
    if version != source.version:
        raise ProofchartError(
            Reason.CONFLICT, f"{source.name} is now at version {source.version}; read it again"
        )
    if source.removed:
        raise ProofchartError(Reason.NOT_FOUND, f"{source.name} was removed")
