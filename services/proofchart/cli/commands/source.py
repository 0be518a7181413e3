from pathlib import Path, PurePosixPath
from typing import Any

import click

from proofchart.cli import options, views
from proofchart.cli.files.listing import Listed, list_files
from proofchart.cli.files.messages import moment
from proofchart.cli.intake import note_unread_pages
from proofchart.cli.lookups import PAGE_SIZE, all_sources, source_named
from proofchart.cli.progress import progress
from proofchart.cli.session import CaseSession, on_case
from proofchart.cli.uploading import upload_files
from proofchart.client import pages
from proofchart.errors import ProofchartError, Reason
from proofchart.v1.gateway_pb2 import UploadSourceResponse
from proofchart.v1.source_pb2 import (
    DownloadSourceRequest,
    GetSourceResponse,
    ListPassagesRequest,
    ListPassagesResponse,
    ListSourcesResponse,
    ListSourceVersionsRequest,
    ListSourceVersionsResponse,
    RemoveSourceRequest,
    RestrictSourceRequest,
    SourceDetails,
    UpdateSourceRequest,
    UploadHeader,
)

named = click.argument("name", metavar="SOURCE")
versioned = click.option("--version", type=options.POSITIVE, help="An earlier version.")
stated_details = options.together(
    click.option("--type", help="Such as contract or email. Otherwise it is inferred."),
    click.option("--title", help="The document's title."),
    click.option("--url", help="Where it came from. It is never fetched."),
    click.option("--summary", help="What it is, for readers."),
    click.option("--quality-score", type=float, help="From 0 to 100."),
    click.option("--retrieve-time", metavar="TIME", help="Such as 2025-03-20T14:30:00Z."),
    click.option("--manifest-reference", help="Its entry in a production or research manifest."),
)


@click.group()
def source() -> None:
    """Add, read, restrict or remove a case's documents.

    SOURCE is a source's name, the end of its name, or its id.
    """


@source.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.FILE_OR_FOLDER)
@click.option("--name", default="", help="A name for one file, or a prefix for a folder's files.")
@stated_details
@click.option(
    "--restrict-to", metavar="MEMBER", multiple=True, help="Who may see it. Can be repeated."
)
@click.option("--reread", is_flag=True, help="Read unchanged files again, as after installing OCR.")
@on_case
async def add(
    session: CaseSession,
    paths: tuple[Path, ...],
    name: str,
    restrict_to: tuple[str, ...],
    reread: bool,
    **stated: Any,
) -> None:
    """Add files, folders or ZIPs. A name that exists gets a new version."""
    details, data = _details(stated), session.target.data
    listed = [Listed(path, name, details) for path in paths]
    listing = list_files(listed, skip=[data] if data else [])
    header = UploadHeader(case_id=session.case.id, restricted_to=restrict_to, reread=reread)
    uploaded = await upload_files(session.client, listing, header)
    session.show(
        UploadSourceResponse(uploads=uploaded.uploads, omissions=uploaded.omissions),
        lambda: views.sources.loaded(session.case.name, uploaded, []),
    )
    if session.as_json:
        note_unread_pages(uploaded.account.documents)
    uploaded.fail_on(uploaded.failures)


@source.command("list")
@click.option("--removed", is_flag=True, help="Include the sources that were removed.")
@on_case
async def list_sources(session: CaseSession, removed: bool) -> None:
    """List a case's sources."""
    sources = await all_sources(session.client, session.case.id, removed=removed)
    session.show(ListSourcesResponse(sources=sources), lambda: views.sources.listing(sources))


@source.command()
@named
@on_case
async def show(session: CaseSession, name: str) -> None:
    """Show what is known of a source."""
    found = await source_named(session.client, session.case.id, name)
    session.show(GetSourceResponse(source=found), lambda: views.sources.details(found))


@source.command()
@named
@on_case
async def versions(session: CaseSession, name: str) -> None:
    """List a source's versions, newest first."""
    request = ListSourceVersionsRequest(case_id=session.case.id, source=name, page_size=PAGE_SIZE)
    listing = pages(session.client.sources.ListSourceVersions, request)
    found = [version async for page in listing for version in page.versions]
    session.show(ListSourceVersionsResponse(versions=found), lambda: views.sources.history(found))


@source.command()
@named
@versioned
@click.option("--passages", "numbered", is_flag=True, help="Show each passage's number and span.")
@on_case
async def text(session: CaseSession, name: str, version: int | None, numbered: bool) -> None:
    """Print the text that was read from a source."""
    current = await source_named(session.client, session.case.id, name)
    # Naming the version keeps an upload meanwhile from mixing two texts.
    version = version or current.version
    request = ListPassagesRequest(
        case_id=session.case.id, source=current.id, version=version, page_size=PAGE_SIZE
    )
    response = ListPassagesResponse(version=version)
    async for page in pages(session.client.sources.ListPassages, request):
        response.passages.extend(page.passages)
    session.show(response, lambda: views.sources.full_text(response.passages, numbered=numbered))


@source.command()
@named
@versioned
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A file to create. The source's own name, unless given.",
)
@on_case
async def download(
    session: CaseSession, name: str, version: int | None, output: Path | None
) -> None:
    """Save a source's file as it was uploaded. It replaces no file."""
    current = await source_named(session.client, session.case.id, name)
    path = output or Path(PurePosixPath(current.name).name)
    request = DownloadSourceRequest(
        case_id=session.case.id, source=current.id, version=version or 0
    )
    try:
        file = path.open("xb")
    except FileExistsError:
        message = f"{path} already exists; name another file with --output"
        raise ProofchartError(Reason.ALREADY_EXISTS, message) from None
    try:
        with file, progress(current.name, None if version else current.size) as advance:
            async for response in session.client.sources.DownloadSource(request):
                advance(file.write(response.chunk))
    except BaseException:
        path.unlink()
        raise
    session.show({"path": str(path)}, lambda: views.terminal.say(f"Saved {path}."))


@source.command()
@named
@stated_details
@on_case
async def update(session: CaseSession, name: str, **stated: Any) -> None:
    """Change a source's details.

    This makes a new version, so evidence and reviews that cite the source go stale.
    """
    options.require_one(stated)
    current = await source_named(session.client, session.case.id, name)
    request = UpdateSourceRequest(
        case_id=session.case.id,
        source=current.id,
        version=current.version,
        details=_details(stated),
    )
    response = await session.client.sources.UpdateSource(request)
    session.show(response, lambda: views.sources.revised(current, response.source))


@source.command()
@named
@click.argument("members", metavar="[MEMBER]...", nargs=-1)
@click.option("--lift", is_flag=True, help="Open it again to everyone with a grant.")
@on_case
async def restrict(session: CaseSession, name: str, members: tuple[str, ...], lift: bool) -> None:
    """Close a source, and the charts that cite it, to all but some."""
    if bool(members) == lift:
        raise click.UsageError("name the members who may see it, or give --lift")
    request = RestrictSourceRequest(case_id=session.case.id, source=name, members=members)
    response = await session.client.sources.RestrictSource(request)
    session.show(response, lambda: views.sources.restricted(response.source))


@source.command()
@named
@on_case
async def remove(session: CaseSession, name: str) -> None:
    """Take a source out of the record. Its versions are kept.

    Evidence and reviews that cite it go stale.
    """
    current = await source_named(session.client, session.case.id, name)
    request = RemoveSourceRequest(
        case_id=session.case.id, source=current.id, version=current.version
    )
    response = await session.client.sources.RemoveSource(request)
    session.show(response, lambda: views.sources.revised(current, response.source))


def _details(stated: dict[str, Any]) -> SourceDetails:
    if stated["retrieve_time"] is not None:
        try:
            stated = stated | {"retrieve_time": moment(stated["retrieve_time"])}
        except ProofchartError as error:
            raise error.within("--retrieve-time") from None
    return SourceDetails(**stated)
