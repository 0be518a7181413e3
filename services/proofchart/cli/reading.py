"""Has files read by the extraction engine, which keeps nothing."""

from collections.abc import Sequence
from pathlib import Path

from proofchart.cli.files.listing import Listed, list_paths
from proofchart.cli.intake import Account, FileProgress, left_out_of, refusal, take_in
from proofchart.client import Client, Extracted
from proofchart.errors import ProofchartError


async def read_paths(client: Client, paths: Sequence[Path], *, with_text: bool) -> Extracted:
    """Read files and folders as one record. Whatever was not read is among its omissions."""

    async def read(file: Listed, moving: FileProgress) -> Extracted:
        return await client.extract(
            file.path, file.name, with_text=with_text, on_sent=moving.sent, on_page=moving.reached
        )

    listing = list_paths(paths)
    record = Extracted(omissions=left_out_of(listing))
    for file, result in zip(listing.files, await take_in(listing.files, read), strict=True):
        if isinstance(result, ProofchartError):
            record.omissions.append(refusal(file.name, result))
        else:
            record.documents += result.documents
            record.omissions += result.omissions
    return record


def account_of(record: Extracted) -> Account:
    return Account([document.summary for document in record.documents], record.omissions)
