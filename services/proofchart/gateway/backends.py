"""The services behind the gateway, and how long each may take."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TypedDict

from google.protobuf.message import Message

from proofchart.rpc.channel import Connection, Metadata
from proofchart.rpc.interceptor import SERVICE_KEY_HEADER, Context, header
from proofchart.settings.environment import Settings
from proofchart.v1.access_pb2 import GetCallerRequest
from proofchart.v1.access_pb2_grpc import AccessServiceStub
from proofchart.v1.adjudication_pb2 import AdjudicateRequest, BatchAdjudicateRequest
from proofchart.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from proofchart.v1.article_pb2_grpc import ArticleServiceStub
from proofchart.v1.case_pb2 import Case, GetCaseRequest
from proofchart.v1.case_pb2_grpc import CaseServiceStub
from proofchart.v1.chart_pb2_grpc import ChartServiceStub
from proofchart.v1.deliberation_pb2 import (
    AGENTS_LLM,
    BatchDeliberateRequest,
    DeliberateRequest,
    StreamDeliberationRequest,
)
from proofchart.v1.deliberation_pb2_grpc import DeliberationServiceStub
from proofchart.v1.extraction_pb2_grpc import ExtractionServiceStub
from proofchart.v1.matching_pb2_grpc import MatchingServiceStub
from proofchart.v1.scoring_pb2_grpc import ScoringServiceStub
from proofchart.v1.store_pb2_grpc import StoreServiceStub

NAMES = ("chart", "scoring", "deliberation", "adjudication", "extraction", "matching")
# The rest of a caller's time is kept for telling them which service was slow.
SHARE_OF_DEADLINE = 0.9
# A large upload can keep the chart service's only writer busy for a while.
CHART_SECONDS = 300
# Models are downloaded on first use, and a long draft takes minutes to judge.
MATCHING_SECONDS = 3600


class CallOptions(TypedDict):
    metadata: Metadata
    timeout: float


class Backends:
    def __init__(self, connections: Mapping[str, Connection], settings: Settings) -> None:
        self.connections = connections
        self.limits = settings.limits
        self.access = connections["chart"].stub(AccessServiceStub)
        self.charts = connections["chart"].stub(ChartServiceStub)
        self.store = connections["chart"].stub(StoreServiceStub)
        self.scoring = connections["scoring"].stub(ScoringServiceStub)
        self.deliberation = connections["deliberation"].stub(DeliberationServiceStub)
        self.adjudication = connections["adjudication"].stub(AdjudicationServiceStub)
        self.extraction = connections["extraction"].stub(ExtractionServiceStub)
        self.cases = connections["chart"].stub(CaseServiceStub)
        self._model_seconds = settings.llm_timeout_seconds
        self.articles = connections["chart"].stub(ArticleServiceStub)
        self.matching = connections["matching"].stub(MatchingServiceStub)
        engine = settings.engine_timeout_seconds
        self._seconds = dict.fromkeys(NAMES, engine) | {
            "matching": MATCHING_SECONDS,
            "chart": CHART_SECONDS,
            "extraction": settings.limits.max_extraction_seconds + engine,
        }

    def timeout(self, name: str, context: Context | None, request: Message | None = None) -> float:
        """Return how long to wait for a service, within the deadline of the call being served."""
        seconds = self._seconds[name] + (self._model_seconds if asks_a_model(request) else 0)
        remaining = context.time_remaining() if context else None
        return seconds if remaining is None else min(seconds, remaining * SHARE_OF_DEADLINE)

    async def authenticate(self, context: Context) -> None:
        await self.access.GetCaller(GetCallerRequest(), **self.as_caller(context))

    async def case_of(self, case_id: str, context: Context) -> Case:
        """Return a case as the caller sees it, with their own access."""
        request = GetCaseRequest(case_id=case_id)
        return (await self.cases.GetCase(request, **self.as_caller(context))).case

    def as_caller(self, context: Context) -> CallOptions:
        """Return the options for calling the chart service, which alone sees a caller's token."""
        token = (("authorization", header(context, "authorization")),)
        return {"metadata": token, "timeout": self.timeout("chart", context)}


def asks_a_model(request: Message | None) -> bool:
    match request:
        case DeliberateRequest():
            return request.config.agents == AGENTS_LLM
        case AdjudicateRequest():
            return request.agents == AGENTS_LLM
        case StreamDeliberationRequest():
            return asks_a_model(request.request)
        case BatchDeliberateRequest() | BatchAdjudicateRequest():
            return any(map(asks_a_model, request.requests))
    return False


@asynccontextmanager
async def connect(settings: Settings) -> AsyncIterator[Backends]:
    key = ((SERVICE_KEY_HEADER, settings.service_key),)
    async with AsyncExitStack() as stack:
        connections = {
            name: await stack.enter_async_context(
                Connection(
                    getattr(settings, f"{name}_address"), peer=f"the {name} service", metadata=key
                )
            )
            for name in NAMES
        }
        yield Backends(connections, settings)
