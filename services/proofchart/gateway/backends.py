"""The services behind the gateway, and how long each may take."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager

from proofchart.rpc.channel import Connection, Metadata
from proofchart.rpc.interceptor import SERVICE_KEY_HEADER, Context, header
from proofchart.settings.environment import Settings
from proofchart.v1.access_pb2_grpc import AccessServiceStub
from proofchart.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from proofchart.v1.chart_pb2_grpc import ChartServiceStub
from proofchart.v1.deliberation_pb2_grpc import DeliberationServiceStub
from proofchart.v1.extraction_pb2_grpc import ExtractionServiceStub
from proofchart.v1.scoring_pb2_grpc import ScoringServiceStub
from proofchart.v1.store_pb2_grpc import StoreServiceStub

NAMES = ("chart", "scoring", "deliberation", "adjudication", "extraction")
# The rest of a caller's time is kept for telling them which service was slow.
SHARE_OF_DEADLINE = 0.9
# A large upload can keep the chart service's only writer busy for a while.
CHART_SECONDS = 300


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
        engine = settings.engine_timeout_seconds
        self._seconds = dict.fromkeys(NAMES, engine) | {
            "chart": CHART_SECONDS,
            "extraction": settings.limits.max_extraction_seconds + engine,
        }

    def timeout(self, name: str, context: Context | None) -> float:
        """Return how long to wait for a service, within the deadline of the call being served."""
        remaining = context.time_remaining() if context else None
        if remaining is None:
            return self._seconds[name]
        return min(self._seconds[name], remaining * SHARE_OF_DEADLINE)


def credentials(context: Context) -> Metadata:
    """Pass the caller's token on. Only the chart service gets it, and judges it."""
    return (("authorization", header(context, "authorization")),)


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
