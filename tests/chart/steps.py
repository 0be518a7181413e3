"""Short ways to make the calls that these tests repeat."""

import pytest

from proofchart.client import pages
from proofchart.v1 import case_pb2, chart_pb2, source_pb2
from proofchart.v1.claim_pb2 import ClaimStatus
from proofchart.v1.edit_pb2 import Edit
from proofchart.v1.text_pb2 import STANCE_SUPPORTS
from tests.support.office import PROMISE, claim, draft

on_shared_server = pytest.mark.asyncio(loop_scope="module")

PAYMENT = "Quayside shall pay $96,000 within 30 days of delivery."
DENIAL = "Northmill never agreed to a delivery date."


def promised(**fields):
    return claim("Northmill promised delivery", supports=[("contract.txt", PROMISE)], **fields)


def cite(source, claim_id="c1", stance=STANCE_SUPPORTS, **selection):
    step = {"claim_id": claim_id, "stance": stance, "selection": {"source": source, **selection}}
    return Edit(add_evidence=step)


def judge(evidence_id, state, **fields):
    return Edit(judge_evidence={"evidence_id": evidence_id, "state": state, **fields})


def reselect(evidence_id, **selection):
    return Edit(reselect_evidence={"evidence_id": evidence_id, "selection": selection})


def gap(text="No delivery note", claim_id="c1"):
    return Edit(add_gap={"claim_id": claim_id, "text": text})


def retitle(title):
    return Edit(update_details={"title": title})


def statuses(chart):
    names = (ClaimStatus.Name(each.status) for each in chart.claims)
    return [name.removeprefix("CLAIM_STATUS_").lower() for name in names]


async def edit(office, *edits):
    return await office.client.edit(await office.read(), *edits)


async def sync(office, *claims, overwrite=False):
    request = chart_pb2.SyncChartRequest(
        case_id=office.case_id, chart=draft(*claims), overwrite=overwrite
    )
    return await office.client.charts.SyncChart(request)


async def delete_chart(office):
    etag = (await office.read()).etag
    request = chart_pb2.DeleteChartRequest(case_id=office.case_id, chart_id="breach", etag=etag)
    await office.client.charts.DeleteChart(request)


async def list_charts(office):
    request = chart_pb2.ListChartsRequest(case_id=office.case_id)
    return (await office.client.charts.ListCharts(request)).charts


async def offers(office):
    request = chart_pb2.OfferAnchorsRequest(case_id=office.case_id, chart_id="breach")
    return (await office.client.charts.OfferAnchors(request)).offers


async def get_source(office, source):
    request = source_pb2.GetSourceRequest(case_id=office.case_id, source=source)
    return (await office.client.sources.GetSource(request)).source


async def describe(office, source, version=1, **details):
    request = source_pb2.UpdateSourceRequest(
        case_id=office.case_id, source=source, version=version, details=details
    )
    return (await office.client.sources.UpdateSource(request)).source


async def remove(office, source, version=1, **fields):
    request = source_pb2.RemoveSourceRequest(
        case_id=office.case_id, source=source, version=version, **fields
    )
    return (await office.client.sources.RemoveSource(request)).source


async def restrict(office, source, *members):
    request = source_pb2.RestrictSourceRequest(
        case_id=office.case_id, source=source, members=members
    )
    return (await office.client.sources.RestrictSource(request)).source


async def download(office, source, version=0):
    request = source_pb2.DownloadSourceRequest(
        case_id=office.case_id, source=source, version=version
    )
    return b"".join([part.chunk async for part in office.client.sources.DownloadSource(request)])


async def search(office, text, **fields):
    request = source_pb2.SearchPassagesRequest(case_id=office.case_id, text=text, **fields)
    return (await office.client.sources.SearchPassages(request)).passages


async def update_case(office, **fields):
    cases = office.client.cases
    case = (await cases.GetCase(case_pb2.GetCaseRequest(case_id=office.case_id))).case
    request = case_pb2.UpdateCaseRequest(case_id=case.id, **{"etag": case.etag, **fields})
    return (await cases.UpdateCase(request)).case


async def activity(office, **fields):
    request = case_pb2.ListActivityRequest(case_id=office.case_id, **fields)
    listing = pages(office.client.cases.ListActivity, request)
    return [event async for page in listing for event in page.events]


def watch(office, **fields):
    return office.client.cases.WatchCase(
        case_pb2.WatchCaseRequest(case_id=office.case_id, **fields), timeout=20
    )
