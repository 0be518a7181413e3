"""Brings a store into line with a case file, and assesses the file's charts."""

from dataclasses import dataclass, field

from proofchart.cli.failures import advised, note
from proofchart.cli.files.case_file import CaseFile
from proofchart.cli.lookups import all_cases, all_sources, assessed_chart, case_named
from proofchart.cli.policy import policy_in_words
from proofchart.cli.uploading import OVERWRITE_ADVICE, Uploaded, upload_files
from proofchart.client import Client
from proofchart.errors import ProofchartError, Reason
from proofchart.v1.case_pb2 import Case, CreateCaseRequest, UpdateCaseRequest
from proofchart.v1.chart_pb2 import Chart, SyncChartRequest
from proofchart.v1.source_pb2 import RemoveSourceRequest, Source, UploadHeader


@dataclass
class Loaded:
    case: Case
    only_case: bool
    uploaded: Uploaded = field(default_factory=Uploaded)
    removed: list[Source] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    problems: list[ProofchartError] = field(default_factory=list)


async def load(client: Client, file: CaseFile, *, overwrite: bool = False) -> Loaded:
    """A source or a chart that is refused becomes one of the `problems`, and the rest go on."""
    cases = await all_cases(client)
    with file.document.locating():
        case = await _sync_case(client, file, case_named(cases, file.case))
    loaded = Loaded(case, only_case=all(other.id == case.id for other in cases))

    header = UploadHeader(case_id=case.id, case_file=file.file_name, overwrite=overwrite)
    loaded.uploaded = await upload_files(client, file.sources, header)
    loaded.problems += loaded.uploaded.failures
    # A file in a folder that could not be read may well still be there.
    if not file.sources.unreadable_folders:
        await _remove_unlisted(client, file, loaded)

    for index, draft in enumerate(file.charts):
        request = SyncChartRequest(case_id=case.id, chart=draft, overwrite=overwrite)
        try:
            saved = (await client.charts.SyncChart(request)).chart
            chart, outage = await assessed_chart(client, case.id, saved.id)
        except ProofchartError as error:
            loaded.problems.append(file.document.locate(_in_chart(index, error)))
            continue
        loaded.charts.append(chart)
        if outage:
            place = f"chart {chart.id} is saved, but its scores are pending"
            loaded.problems.append(ProofchartError(outage.reason, outage.message, place))
    return loaded


async def _sync_case(client: Client, file: CaseFile, case: Case | None) -> Case:
    if case is None:
        new = CreateCaseRequest(
            name=file.case, description=file.description or "", policy=file.policy
        )
        return (await client.cases.CreateCase(new)).case
    request = UpdateCaseRequest(case_id=case.id, etag=case.etag)
    if file.description is not None and file.description.strip() != case.description.strip():
        request.description = file.description
    if file.policy is not None and file.policy != case.policy:
        request.policy.CopyFrom(file.policy)
    if not (request.HasField("description") or request.HasField("policy")):
        return case
    updated = (await client.cases.UpdateCase(request)).case
    if case.description and updated.description != case.description:
        note(f'{file.file_name} replaced the case\'s description, which was "{case.description}".')
    if updated.policy_version != case.policy_version:
        was = policy_in_words(case.policy)
        note(f"{file.file_name} replaced the case's policy, which was: {was}.")
    return updated


async def _remove_unlisted(client: Client, file: CaseFile, loaded: Loaded) -> None:
    """An enclosed source has no case file of its own, and goes with what encloses it."""
    listed = {each.name.casefold() for each in file.sources.files}
    listed |= {upload.source.name.casefold() for upload in loaded.uploaded.uploads}
    for source in await all_sources(client, loaded.case.id):
        if source.case_file != file.file_name or source.name.casefold() in listed:
            continue
        request = RemoveSourceRequest(
            case_id=loaded.case.id,
            source=source.id,
            version=source.version,
            case_file=file.file_name,
        )
        try:
            loaded.removed.append((await client.sources.RemoveSource(request)).source)
        except ProofchartError as error:
            place = f"{source.name} is no longer listed, but was not removed"
            loaded.problems.append(ProofchartError(error.reason, error.message, place))


def _in_chart(index: int, error: ProofchartError) -> ProofchartError:
    if error.reason is Reason.CONFLICT:
        error = advised(error, OVERWRITE_ADVICE)
    within = error.field.removeprefix("chart") if error.field.startswith("chart.") else ""
    return ProofchartError(error.reason, error.message, f"charts[{index}]{within}")
