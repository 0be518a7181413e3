"""Starts each part of the system. Whatever is started ends, in reverse, with the assembly.

A part is imported only when it is started, so that a process pays only for its own role.
"""

import asyncio
import secrets
from collections.abc import Coroutine, Iterable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from proofchart.rpc.server import Service, service, service_in, serving
from proofchart.settings.environment import Settings
from proofchart.wiring.folder import Folder

if TYPE_CHECKING:
    from proofchart.chart.relay import Publish
    from proofchart.chart.store import Store
    from proofchart.events.stream import Stream
    from proofchart.gateway.backends import Backends
    from proofchart.gateway.worker import Reconciler
    from proofchart.llm import LanguageModel

ENGINES = ("scoring", "deliberation", "adjudication", "extraction", "matching")
ANY_LOOPBACK_PORT = "127.0.0.1:0"


def new_secret() -> str:
    return secrets.token_urlsafe(32)


@dataclass
class Assembly:
    stack: AsyncExitStack
    settings: Settings
    owner_token: str = field(default_factory=new_secret)

    async def engine(self, name: str) -> Service:
        limits = self.settings.limits
        if name == "scoring":
            from proofchart.scoring.servicer import ScoringServicer
            from proofchart.v1 import scoring_pb2

            return service(service_in(scoring_pb2), ScoringServicer(limits))
        if name == "deliberation":
            from proofchart.deliberation.servicer import DeliberationServicer
            from proofchart.v1 import deliberation_pb2

            return service(
                service_in(deliberation_pb2), DeliberationServicer(limits, await self._model())
            )
        if name == "adjudication":
            from proofchart.adjudication.servicer import AdjudicationServicer
            from proofchart.v1 import adjudication_pb2

            return service(
                service_in(adjudication_pb2), AdjudicationServicer(limits, await self._model())
            )
        if name == "matching":
            from proofchart.matching.models import Models
            from proofchart.matching.servicer import MatchingServicer
            from proofchart.v1 import matching_pb2

            folder = Path(self.settings.model_folder) if self.settings.model_folder else None
            models = Models(folder) if self.settings.models else None
            return service(service_in(matching_pb2), MatchingServicer(limits, models))
        from proofchart.extraction.servicer import ExtractionServicer
        from proofchart.v1 import extraction_pb2

        extraction = await self.stack.enter_async_context(ExtractionServicer(limits))
        return service(service_in(extraction_pb2), extraction)

    async def store(self, folder: Folder) -> "Store":
        """Open a store whose lock this process holds."""
        from proofchart.chart.store import open_store

        return await self.stack.enter_async_context(
            open_store(folder.database, owner_token=self.owner_token, limits=self.settings.limits)
        )

    async def internal(
        self, names: Iterable[str], store: "Store | None" = None, address: str = ANY_LOOPBACK_PORT
    ) -> str:
        """Serve engines, and the store if given, behind the service key; later parts use them."""
        here = list(names)
        services = [await self.engine(name) for name in here]
        if store:
            from proofchart.chart.services import services_of

            services += services_of(store)
            here.append("chart")
        address = await self.listen(services, address, self.settings.service_key)
        addresses: dict[str, Any] = {f"{name}_address": address for name in here}
        self.settings = replace(self.settings, **addresses)
        return address

    async def backends(self) -> "Backends":
        from proofchart.gateway.backends import connect

        return await self.stack.enter_async_context(connect(self.settings))

    async def gateway(self, backends: "Backends", address: str = ANY_LOOPBACK_PORT) -> str:
        from proofchart.gateway.services import public_services

        return await self.listen(public_services(backends), address, None)

    async def stream(self) -> "Stream | None":
        if not self.settings.redis_url:
            return None
        from proofchart.events.stream import open_stream

        return await self.stack.enter_async_context(
            open_stream(self.settings.redis_url, self.settings.redis_prefix)
        )

    def worker(self, backends: "Backends", stream: "Stream | None") -> "Reconciler":
        from proofchart.events.consumer import Consumer
        from proofchart.gateway.worker import Reconciler, Worker

        worker = Worker(backends)
        reconciler = Reconciler(worker, self.settings.reconcile_seconds)
        self._in_background(reconciler.run())
        groups = {"recalculation": worker.recalculate, "invalidation": worker.invalidate}
        for group, handle in groups.items():
            if stream:
                consumer = Consumer(
                    stream,
                    group,
                    handle,
                    on_join=reconciler.sweep_soon,
                    reclaim_seconds=self.settings.reclaim_seconds,
                    max_deliveries=self.settings.max_deliveries,
                )
                self._in_background(consumer.run())
        return reconciler

    def relay(self, store: "Store", publish: "Publish") -> None:
        from proofchart.chart.relay import relay

        self._in_background(relay(store, publish))

    async def listen(self, services: list[Service], address: str, service_key: str | None) -> str:
        return await self.stack.enter_async_context(
            serving(services, address=address, service_key=service_key)
        )

    async def _model(self) -> "LanguageModel | None":
        from proofchart.llm import LanguageModel

        model = LanguageModel.from_settings(self.settings)
        return model and await self.stack.enter_async_context(model)

    def _in_background(self, loop: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(loop)

        async def stop() -> None:
            # A library that is inside a timeout of its own can swallow one cancellation.
            while not task.done():
                task.cancel()
                await asyncio.wait([task], timeout=0.1)

        self.stack.push_async_callback(stop)
