"""A case on a real gateway, with short ways to fill and read it."""

import asyncio
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from proofchart.client import Client
from proofchart.errors import ProofchartError
from proofchart.v1.access_pb2 import CreateMemberRequest, CreateTokenRequest
from proofchart.v1.case_pb2 import ACCESS_EDIT, CreateCaseRequest, SetGrantRequest
from proofchart.v1.chart_pb2 import CHART_KIND_INQUIRY, ChartDraft, CreateChartRequest
from proofchart.v1.claim_pb2 import ClaimDraft, Selection
from proofchart.v1.source_pb2 import UploadHeader

INQUIRY = CHART_KIND_INQUIRY
CONTRACT = (
    "Northmill shall deliver 400 steel beams to Quayside by March 3, 2025.\n\n"
    "Quayside shall pay $96,000 within 30 days of delivery.\n"
)
PROMISE = "Northmill shall deliver 400 steel beams to Quayside by March 3, 2025."


@dataclass
class Office:
    """One member's view of one case."""

    client: Client
    case_id: str
    address: str
    folder: Path
    stack: AsyncExitStack

    @classmethod
    async def open(cls, stack, address, token, folder, name="Quayside v. Northmill"):
        client = await stack.enter_async_context(Client(address, token))
        case = (await client.cases.CreateCase(CreateCaseRequest(name=name))).case
        return cls(client, case.id, address, folder, stack)

    async def upload(self, name, text, **header):
        return (await self.upload_all(name, text, **header)).uploads[0]

    async def upload_all(self, name, text, **header):
        path = self.folder / "upload"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return await self.client.upload(
            path, UploadHeader(case_id=self.case_id, name=name, **header)
        )

    async def create(self, *claims, **details):
        request = CreateChartRequest(case_id=self.case_id, chart=draft(*claims, **details))
        return (await self.client.charts.CreateChart(request)).chart

    async def read(self, chart_id="breach"):
        return await self.client.chart(self.case_id, chart_id)

    async def assess(self, chart_id="breach"):
        return await self.client.assess(self.case_id, chart_id)

    async def review(self, chart_id="breach"):
        return await self.client.review(await self.read(chart_id), acknowledge_authority=True)

    async def reviewed_chart(self):
        """Make the chart "breach": one claim, supported by contract.txt, and reviewed."""
        await self.upload("contract.txt", CONTRACT)
        await self.create(
            claim("Northmill promised delivery", supports=[("contract.txt", PROMISE)])
        )
        return await self.review()

    async def colleague(self, name, role, *, agent=False, access=ACCESS_EDIT):
        """Add a member with a token and a grant, and return the case as they see it."""
        await self.client.access.CreateMember(
            CreateMemberRequest(name=name, role=role, agent=agent)
        )
        await self.client.cases.SetGrant(
            SetGrantRequest(case_id=self.case_id, member=name, access=access)
        )
        token = await self.client.access.CreateToken(CreateTokenRequest(member=name))
        return await self.as_holder_of(token.secret)

    async def as_holder_of(self, token):
        return replace(
            self, client=await self.stack.enter_async_context(Client(self.address, token))
        )


def claim(text, *, supports=(), contradicts=(), **fields):
    """Draft a claim. Evidence is given as (source, quote)."""
    return ClaimDraft(
        text=text,
        supports=[Selection(source=source, quote=quote) for source, quote in supports],
        contradicts=[Selection(source=source, quote=quote) for source, quote in contradicts],
        **fields,
    )


def draft(*claims, chart_id="breach", kind=None):
    return ChartDraft(
        id=chart_id,
        kind=kind,
        title="Breach of contract",
        jurisdiction="Example State",
        authority="Instruction 1.1 (2025)",
        claims=claims,
    )


@contextmanager
def refused(reason, match=None):
    with pytest.raises(ProofchartError, match=match) as caught:
        yield caught
    assert caught.value.reason is reason, caught.value


async def until(probe, seconds=20):
    """Return what an async probe gives, as soon as it is truthy."""
    async with asyncio.timeout(seconds):
        while not (result := await probe()):
            await asyncio.sleep(0.01)
    return result


async def next_event(events, kind, seconds=20):
    async with asyncio.timeout(seconds):
        while (event := await anext(events)).kind != kind:
            pass
    return event
