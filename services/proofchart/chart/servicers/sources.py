"""SourceService: reading, describing, restricting, removing and searching sources."""

import asyncio
import copy
import itertools
from collections.abc import AsyncIterator
from dataclasses import dataclass

from proofchart.chart.checking import library_for
from proofchart.chart.finding import find_passages
from proofchart.chart.revising import (
    add_version,
    readers_named,
    remove,
    remove_enclosed,
    shown,
)
from proofchart.chart.rules.naming import checked_name
from proofchart.chart.rules.permissions import require_person
from proofchart.chart.rules.versioning import (
    CaseFileLink,
    HeldSource,
    check_loaded_from,
    check_version,
    merged_details,
    with_types,
)
from proofchart.chart.storage import contents, sources
from proofchart.chart.store import Store, Visit
from proofchart.rpc.interceptor import Context
from proofchart.v1 import source_pb2 as pb
from proofchart.v1.event_pb2 import EVENT_KIND_SOURCE_RESTRICTED, Event
from proofchart.v1.source_pb2_grpc import SourceServiceServicer


@dataclass(frozen=True)
class SourceServicer(SourceServiceServicer):
    store: Store

    async def GetSource(
        self, request: pb.GetSourceRequest, context: Context
    ) -> pb.GetSourceResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            return pb.GetSourceResponse(source=await shown(visit, request.source))

    async def ListSources(
        self, request: pb.ListSourcesRequest, context: Context
    ) -> pb.ListSourcesResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            found, token = await sources.list_sources(
                visit.tx, visit.caller, visit.case.id, request, removed=request.show_removed
            )
        return pb.ListSourcesResponse(
            sources=with_types(found, visit.case.policy), next_page_token=token
        )

    async def ListSourceVersions(
        self, request: pb.ListSourceVersionsRequest, context: Context
    ) -> pb.ListSourceVersionsResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            held = await _find(visit, request.source)
            found, token = await sources.list_versions(visit.tx, held.source.id, request)
        for version in found:
            version.restricted_to.extend(held.source.restricted_to)
        return pb.ListSourceVersionsResponse(
            versions=with_types(found, visit.case.policy), next_page_token=token
        )

    async def UpdateSource(
        self, request: pb.UpdateSourceRequest, context: Context
    ) -> pb.UpdateSourceResponse:
        async with self.store.editing(context, request.case_id) as visit:
            held = await _find(visit, request.source)
            check_version(held.source, request.version)
            details = merged_details(held.source.details, request.details, visit.case.policy)
            if details != held.source.details:
                source = copy.deepcopy(held.source)
                source.details.CopyFrom(details)
                source.case_file = ""
                await add_version(self.store, visit, held, source, held.content_id)
            return pb.UpdateSourceResponse(source=await shown(visit, held.source.id))

    async def RestrictSource(
        self, request: pb.RestrictSourceRequest, context: Context
    ) -> pb.RestrictSourceResponse:
        async with self.store.editing(context, request.case_id) as visit:
            readers = await readers_named(visit, request.members)
            before = (await _find(visit, request.source)).source
            await sources.restrict(visit.tx, visit.case.id, before, readers)
            source = await shown(visit, before.id)
            if source.restricted_to != before.restricted_to:
                event = Event(
                    case_id=visit.case.id,
                    kind=EVENT_KIND_SOURCE_RESTRICTED,
                    actor=visit.caller.name,
                    summary=f"restricted {source.name} to {', '.join(source.restricted_to)}"
                    if readers
                    else f"lifted the restriction on {source.name}",
                    source_id=source.id,
                    source_version=source.version,
                )
                await self.store.record(visit.tx, event)
        return pb.RestrictSourceResponse(source=source)

    async def RemoveSource(
        self, request: pb.RemoveSourceRequest, context: Context
    ) -> pb.RemoveSourceResponse:
        async with self.store.editing(context, request.case_id) as visit:
            require_person(visit.caller, "remove a source")
            held = await _find(visit, request.source)
            check_version(held.source, request.version)
            if request.case_file:
                check_loaded_from(held, checked_name("case_file", request.case_file))
            source = await remove(self.store, visit, held, request.case_file)
            await remove_enclosed(self.store, visit, source.name)
            if request.case_file:
                link = CaseFileLink(request.case_file, version=source.version)
                await sources.set_link(visit.tx, source.id, link)
            return pb.RemoveSourceResponse(source=await shown(visit, source.id))

    async def ListPassages(
        self, request: pb.ListPassagesRequest, context: Context
    ) -> pb.ListPassagesResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            source = (await _find(visit, request.source)).source
            content_id = await sources.content_of(visit.tx, source, request.version)
            found, token = await contents.list_passages(
                visit.tx, content_id, request.start, request
            )
        return pb.ListPassagesResponse(
            passages=found, version=request.version or source.version, next_page_token=token
        )

    async def DownloadSource(
        self, request: pb.DownloadSourceRequest, context: Context
    ) -> AsyncIterator[pb.DownloadSourceResponse]:
        reference, version = request.source, request.version
        # A transaction for each chunk, so that a slow client holds no connection.
        for number in itertools.count(1):
            async with self.store.viewing(context, request.case_id) as visit:
                source = (await _find(visit, reference)).source
                reference, version = source.id, version or source.version
                content_id = await sources.content_of(visit.tx, source, version)
                chunk = await contents.chunk(visit.tx, content_id, number)
            if chunk is None:
                return
            yield pb.DownloadSourceResponse(chunk=chunk)

    async def SearchPassages(
        self, request: pb.SearchPassagesRequest, context: Context
    ) -> pb.SearchPassagesResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            return await find_passages(self.store, visit, request)

    async def CheckQuotes(
        self, request: pb.CheckQuotesRequest, context: Context
    ) -> pb.CheckQuotesResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            library = await library_for(self.store, visit, request)
        checks = await asyncio.to_thread(library.check, request.quotes, self.store.limits)
        return pb.CheckQuotesResponse(quotes=checks)


async def _find(visit: Visit, reference: str) -> HeldSource:
    return await sources.find(visit.tx, visit.caller, visit.case.id, reference)
