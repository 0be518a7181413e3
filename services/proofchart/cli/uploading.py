"""Uploads files a few at a time. One that fails never stops the rest."""

import asyncio
from collections.abc import Callable, Sequence

from proofchart.cli.failures import advised, file_problem
from proofchart.cli.files.listing import Listed
from proofchart.cli.printable import counted, printable
from proofchart.cli.progress import progress
from proofchart.client import Client
from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.v1.source_pb2 import Upload, UploadHeader

AT_A_TIME = 4
OVERWRITE_ADVICE = "To replace what is stored with the case file's version, add --overwrite."


async def upload_files(
    client: Client, files: Sequence[Listed], shared: UploadHeader
) -> tuple[list[Upload], list[ProofchartError]]:
    """Return the uploads and the failures, each in the order of `files`."""
    turns = asyncio.Semaphore(AT_A_TIME)

    async def attempt(file: Listed, done: Callable[[int], None]) -> list[Upload] | ProofchartError:
        async with turns:
            try:
                return await _upload(client, file, shared)
            except OSError as error:
                return file_problem(file.path, error)
            except ProofchartError as error:
                return _naming(file, error, shared)
            finally:
                done(1)

    with progress(f"Reading {counted(len(files), 'file')}", len(files)) as advance:
        results = await asyncio.gather(*(attempt(file, advance) for file in files))
    uploads = [upload for result in results if isinstance(result, list) for upload in result]
    return uploads, [result for result in results if isinstance(result, ProofchartError)]


async def _upload(client: Client, file: Listed, shared: UploadHeader) -> list[Upload]:
    if not file.path.is_file():
        raise invalid("", "is a broken link, or not an ordinary file")
    if printable(file.name) != file.name:
        raise invalid("", "its name has characters that are not text; rename it")
    header = UploadHeader(name=file.name, details=file.details)
    header.MergeFrom(shared)
    return list((await client.upload(file.path, header)).uploads)


def _naming(file: Listed, error: ProofchartError, shared: UploadHeader) -> ProofchartError:
    if error.reason is Reason.CONFLICT and shared.case_file:
        error = advised(error, OVERWRITE_ADVICE)
    _, in_details, detail = error.field.partition("details.")
    place = f"{file.path}, {detail}" if in_details else str(file.path)
    return ProofchartError(error.reason, error.message.removeprefix(f"{file.name}: "), place)
