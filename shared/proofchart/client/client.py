"""The generated stubs on one authenticated channel, and the calls that take more than one step."""

import asyncio
import copy
import hashlib
import uuid
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from pathlib import Path
from typing import Self

from proofchart.client.chunks import CHUNK_BYTES, Chunks
from proofchart.client.extracted import Extracted, ExtractedDocument, inline_requests
from proofchart.client.matching import check_requests, find_requests
from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.rpc.channel import Connection, Metadata
from proofchart.v1.access_pb2_grpc import AccessServiceStub
from proofchart.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from proofchart.v1.article_pb2_grpc import ArticleServiceStub
from proofchart.v1.case_pb2 import WatchCaseRequest
from proofchart.v1.case_pb2_grpc import CaseServiceStub
from proofchart.v1.chart_pb2 import Chart, EditChartRequest, GetChartRequest, ReviewChartRequest
from proofchart.v1.chart_pb2_grpc import ChartServiceStub
from proofchart.v1.deliberation_pb2_grpc import DeliberationServiceStub
from proofchart.v1.draft_pb2 import Draft
from proofchart.v1.edit_pb2 import Edit
from proofchart.v1.event_pb2 import Event
from proofchart.v1.extraction_pb2 import ExtractClaimsRequest, ExtractRequest, InlineSource
from proofchart.v1.extraction_pb2_grpc import ExtractionServiceStub
from proofchart.v1.gateway_pb2 import (
    AssessChartRequest,
    PreviewUploadRequest,
    UploadSourceRequest,
    UploadSourceResponse,
)
from proofchart.v1.gateway_pb2_grpc import GatewayServiceStub
from proofchart.v1.matching_pb2 import CheckDraftResponse, FindEvidenceResponse, SoughtClaim
from proofchart.v1.matching_pb2_grpc import MatchingServiceStub
from proofchart.v1.quote_pb2 import CitedQuote, QuoteCheck
from proofchart.v1.scoring_pb2_grpc import ScoringServiceStub
from proofchart.v1.source_pb2 import UploadHeader
from proofchart.v1.source_pb2_grpc import SourceServiceStub
from proofchart.v1.text_pb2 import Passage

RECONNECT_SECONDS = 0.5


class Client:
    """Use as `async with Client("127.0.0.1:7410", token) as client`."""

    def __init__(
        self, address: str, token: str, *, timeout: float = 120, metadata: Metadata = ()
    ) -> None:
        token = token.strip()
        if not (token.isascii() and token.isprintable()):
            raise invalid("token", "holds characters that no token has; copy it again")
        self._connection = connection = Connection(
            address,
            peer=f"the server at {address}",
            metadata=(("authorization", f"Bearer {token}"), *metadata),
            timeout=timeout,
        )
        self.access = connection.stub(AccessServiceStub)
        self.cases = connection.stub(CaseServiceStub)
        self.sources = connection.stub(SourceServiceStub)
        self.charts = connection.stub(ChartServiceStub)
        self.articles = connection.stub(ArticleServiceStub)
        self.matching = connection.stub(MatchingServiceStub)
        self.gateway = connection.stub(GatewayServiceStub)
        self.scoring = connection.stub(ScoringServiceStub)
        self.deliberation = connection.stub(DeliberationServiceStub)
        self.adjudication = connection.stub(AdjudicationServiceStub)
        self.extraction = connection.stub(ExtractionServiceStub)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._connection.__aexit__()

    async def upload(
        self, path: Path, header: UploadHeader, *, on_sent: Callable[[int], None] | None = None
    ) -> UploadSourceResponse:
        """Stream a file into a case, under its own name unless the header gives one.

        `on_sent` is told the size of each chunk. Raises OSError if the file cannot be read.
        """
        header = copy.deepcopy(header)
        header.name = header.name or path.name
        with Chunks(path, on_sent) as chunks:
            file = chunks.file
            digest = await asyncio.to_thread(hashlib.file_digest, file, "sha256")
            header.sha256, header.size = digest.hexdigest(), file.tell()
            file.seek(0)
            if header.size > CHUNK_BYTES and not header.reread:
                preview = await self.gateway.PreviewUpload(PreviewUploadRequest(header=header))
                if preview.unchanged:
                    return UploadSourceResponse(uploads=preview.unchanged)

            async def parts() -> AsyncIterator[UploadSourceRequest]:
                yield UploadSourceRequest(header=header)
                for chunk in chunks:
                    yield UploadSourceRequest(chunk=chunk)

            return await self.gateway.UploadSource(parts())

    async def extract(
        self,
        path: Path,
        name: str = "",
        *,
        with_text: bool = True,
        on_sent: Callable[[int], None] | None = None,
        on_page: Callable[[int], None] | None = None,
    ) -> Extracted:
        """Have a file read, with whatever it encloses. Nothing is stored.

        `on_sent` is told the size of each chunk, and `on_page` the page that reading has reached.
        Raises OSError if the file cannot be read.
        """
        extracted = Extracted()
        passages: list[Passage] = []
        with Chunks(path, on_sent) as chunks:

            async def parts() -> AsyncIterator[ExtractRequest]:
                yield ExtractRequest(name=name or path.name)
                for chunk in chunks:
                    yield ExtractRequest(chunk=chunk)

            async for response in self.extraction.Extract(parts()):
                if with_text:
                    passages += response.passages
                if on_page and response.passages and (marks := response.passages[-1].marks):
                    on_page(max(marks[-1].page, 1))
                if response.HasField("omission"):
                    extracted.omissions.append(response.omission)
                if response.HasField("summary"):
                    # A part of a message would keep the whole of it in memory.
                    extracted.add(ExtractedDocument(copy.deepcopy(response.summary), passages))
                    passages = []
        return extracted

    async def check_inline(
        self, sources: Iterable[InlineSource], quotes: Sequence[CitedQuote]
    ) -> AsyncIterator[QuoteCheck]:
        """Yield each quote's check, against such sources as `Extracted.inline_sources()` gives."""
        async for response in self.extraction.CheckInlineQuotes(inline_requests(sources, quotes)):
            for check in response.quotes:
                yield check

    async def find(
        self,
        sources: Iterable[InlineSource],
        claims: Sequence[SoughtClaim],
        *,
        on_judged: Callable[[int], None] | None = None,
    ) -> FindEvidenceResponse:
        """Give each claim's status and best passages. `on_judged` is told each batch's size."""
        found = FindEvidenceResponse()
        async for part in self.matching.FindEvidence(find_requests(sources, claims)):
            found.claims.extend(part.claims)
            found.models[:] = part.models or found.models[:]
            if on_judged:
                on_judged(len(part.claims))
        return found

    async def read_draft(self, name: str, content: bytes) -> Draft:
        """Find a draft's claims, quotations and citations. Its name says how it is read."""
        request = ExtractClaimsRequest(name=name, content=content)
        return (await self.extraction.ExtractClaims(request)).draft

    async def check(
        self,
        sources: Iterable[InlineSource],
        draft: Draft,
        *,
        strict: bool = False,
        on_judged: Callable[[int], None] | None = None,
    ) -> CheckDraftResponse:
        """Check what `read_draft` gave. `on_judged` is told the number of claims in each batch."""
        report = CheckDraftResponse()
        async for part in self.matching.CheckDraft(check_requests(sources, draft, strict=strict)):
            report.MergeFrom(part)
            if on_judged:
                on_judged(len(part.claims))
        return report

    async def chart(self, case_id: str, chart_id: str) -> Chart:
        """Read a chart as it stands, without waiting for scores."""
        request = GetChartRequest(case_id=case_id, chart_id=chart_id)
        return (await self.charts.GetChart(request)).chart

    async def assess(self, case_id: str, chart_id: str) -> Chart:
        """Read a chart once its assessment is current."""
        request = AssessChartRequest(case_id=case_id, chart_id=chart_id)
        return (await self.gateway.AssessChart(request)).chart

    async def edit(self, chart: Chart, *edits: Edit) -> Chart:
        """Edit the chart that was read. Raises CONFLICT if it has changed since."""
        request = EditChartRequest(
            case_id=chart.case_id,
            chart_id=chart.id,
            etag=chart.etag,
            edits=edits,
            request_id=uuid.uuid4().hex,
        )
        return (await self.charts.EditChart(request)).chart

    async def review(self, chart: Chart, *, acknowledge_authority: bool) -> Chart:
        """Sign off the chart that was read. Raises CONFLICT if it has changed since."""
        request = ReviewChartRequest(
            case_id=chart.case_id,
            chart_id=chart.id,
            etag=chart.etag,
            acknowledge_authority=acknowledge_authority,
            request_id=uuid.uuid4().hex,
        )
        return (await self.charts.ReviewChart(request)).chart

    async def watch(self, case_id: str, *, after: int | None = None) -> AsyncIterator[Event]:
        """Yield a case's events for good, each once, resuming if the server goes away."""
        request = WatchCaseRequest(case_id=case_id, after_sequence=after)
        connected = False
        while True:
            try:
                async for response in self.cases.WatchCase(request):
                    connected = True
                    request.after_sequence = response.sequence
                    for event in response.events:
                        yield event
            except ProofchartError as error:
                if error.reason is not Reason.UNAVAILABLE or not connected:
                    raise
            await asyncio.sleep(RECONNECT_SECONDS)
