"""Uploads the files of a listing, and says what became of each."""

from dataclasses import dataclass, field

import click

from proofchart.cli.failures import REFUSED, advised, fail_on
from proofchart.cli.files.listing import Listed, Listing
from proofchart.cli.intake import (
    Account,
    FileProgress,
    left_out_of,
    note_refused,
    refusal,
    take_in,
)
from proofchart.client import Client
from proofchart.errors import ProofchartError, Reason
from proofchart.v1.extraction_pb2 import Omission
from proofchart.v1.gateway_pb2 import UploadSourceResponse
from proofchart.v1.source_pb2 import UPLOAD_OUTCOME_REMOVED, Upload, UploadHeader

OVERWRITE_ADVICE = "To replace what is stored with the case file's version, add --overwrite."
REFUSED_BEFORE = "was refused when it was first added; `source add --reread` tries it again"


@dataclass
class Uploaded:
    uploads: list[Upload] = field(default_factory=list)
    omissions: list[Omission] = field(default_factory=list)
    # The refused among the omissions are of two kinds: listed files, and files enclosed in them.
    failures: list[ProofchartError] = field(default_factory=list)
    refused_within: list[Omission] = field(default_factory=list)

    @property
    def account(self) -> Account:
        present = (each for each in self.uploads if each.outcome != UPLOAD_OUTCOME_REMOVED)
        return Account([upload.source.document for upload in present], self.omissions)

    def fail_on(self, problems: list[ProofchartError]) -> None:
        """Report the enclosed files that were refused, and the problems, and end if any."""
        note_refused(self.refused_within)
        fail_on(problems)
        if self.refused_within:
            raise click.exceptions.Exit(REFUSED)


async def upload_files(client: Client, listing: Listing, shared: UploadHeader) -> Uploaded:
    async def upload(file: Listed, moving: FileProgress) -> UploadSourceResponse:
        header = UploadHeader(name=file.name, details=file.details)
        header.MergeFrom(shared)
        return await client.upload(file.path, header, on_sent=moving.sent)

    done = Uploaded(omissions=left_out_of(listing), failures=list(listing.unreadable_folders))
    for file, result in zip(listing.files, await take_in(listing.files, upload), strict=True):
        if isinstance(result, ProofchartError):
            done.failures.append(_naming(file, result, shared))
            done.omissions.append(refusal(file.name, result))
        else:
            omissions = _omissions(result)
            done.uploads += result.uploads
            done.omissions += omissions
            done.refused_within += [each for each in omissions if not each.skipped]
    return done


def _omissions(response: UploadSourceResponse) -> list[Omission]:
    """An unchanged file is not read again, and only its summary tells what was refused."""
    told = {omission.name for omission in response.omissions}
    earlier = [
        Omission(name=name, cause=REFUSED_BEFORE)
        for name in response.uploads[0].source.document.unread_files
        if name not in told
    ]
    return [*response.omissions, *earlier]


def _naming(file: Listed, error: ProofchartError, shared: UploadHeader) -> ProofchartError:
    if error.reason is Reason.CONFLICT and shared.case_file:
        error = advised(error, OVERWRITE_ADVICE)
    _, in_details, detail = error.field.partition("details.")
    place = f"{file.path}, {detail}" if in_details else str(file.path)
    return ProofchartError(error.reason, error.message, place)
