"""CaseService: cases, grants, activity and watching."""

import copy
from collections.abc import AsyncIterator
from dataclasses import dataclass

from proofchart.chart.rules.clock import now
from proofchart.chart.rules.freshness import check_etag
from proofchart.chart.rules.naming import checked_name, checked_note, folded_id
from proofchart.chart.rules.permissions import (
    require_administrator,
    require_attorney,
    require_person,
)
from proofchart.chart.rules.policy import checked_policy
from proofchart.chart.storage import cases, events, members
from proofchart.chart.store import Store, Visit
from proofchart.errors import invalid
from proofchart.rpc.interceptor import Context
from proofchart.v1 import case_pb2 as pb
from proofchart.v1 import event_pb2
from proofchart.v1.case_pb2_grpc import CaseServiceServicer
from proofchart.v1.event_pb2 import Event, EventKind

# How soon a watch notices that its token has expired. Everything else wakes it at once.
RECHECK_SECONDS = 5
ACCESS_WORDS = {pb.ACCESS_NONE: "no", pb.ACCESS_VIEW: "view", pb.ACCESS_EDIT: "edit"}


@dataclass(frozen=True)
class CaseServicer(CaseServiceServicer):
    store: Store

    async def CreateCase(
        self, request: pb.CreateCaseRequest, context: Context
    ) -> pb.CreateCaseResponse:
        async with self.store.database.writing() as tx:
            caller = await self.store.authenticate(tx, context)
            require_person(caller, "create a case")
            case = pb.Case(
                name=checked_name("name", request.name),
                description=checked_note("description", request.description),
                policy=checked_policy(request.policy),
                policy_version=1,
                access=pb.ACCESS_EDIT,
                create_time=now(),
            )
            await cases.save_case(tx, caller.organization_id, case)
            await cases.set_grant(tx, case.id, caller.id, pb.ACCESS_EDIT)
            visit = Visit(tx, caller, case)
            await self._record(visit, event_pb2.EVENT_KIND_CASE_CREATED, "created the case")
        return pb.CreateCaseResponse(case=case)

    async def GetCase(self, request: pb.GetCaseRequest, context: Context) -> pb.GetCaseResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            return pb.GetCaseResponse(case=visit.case)

    async def ListCases(
        self, request: pb.ListCasesRequest, context: Context
    ) -> pb.ListCasesResponse:
        async with self.store.database.reading() as tx:
            caller = await self.store.authenticate(tx, context)
            if request.all:
                require_administrator(caller, "list every case")
            found, token = await cases.list_cases(tx, caller, request, ungranted=request.all)
        return pb.ListCasesResponse(cases=found, next_page_token=token)

    async def UpdateCase(
        self, request: pb.UpdateCaseRequest, context: Context
    ) -> pb.UpdateCaseResponse:
        async with self.store.editing(context, request.case_id) as visit:
            require_attorney(visit.caller, visit.case, "change a case")
            check_etag(request.etag, visit.case.etag, "the case")
            case = copy.deepcopy(visit.case)
            if request.HasField("name"):
                case.name = checked_name("name", request.name)
            if request.HasField("description"):
                case.description = checked_note("description", request.description)
            if case != visit.case:
                await self._record(visit, event_pb2.EVENT_KIND_CASE_UPDATED, "changed the details")
            if request.HasField("policy") and checked_policy(request.policy) != case.policy:
                case.policy.CopyFrom(checked_policy(request.policy))
                case.policy_version += 1
                await self._record(visit, event_pb2.EVENT_KIND_POLICY_CHANGED, "changed the policy")
            if case != visit.case:
                await cases.save_case(visit.tx, visit.caller.organization_id, case)
        return pb.UpdateCaseResponse(case=case)

    async def SetGrant(self, request: pb.SetGrantRequest, context: Context) -> pb.SetGrantResponse:
        async with self.store.database.writing() as tx:
            visit = await self.store.enter(tx, context, request.case_id, to_administer=True)
            if not visit.caller.administers:
                require_attorney(visit.caller, visit.case, "grant access")
            if request.access not in ACCESS_WORDS:
                raise invalid("access", "must be none, view or edit")
            member = await members.find_member(tx, visit.caller.organization_id, request.member)
            if await cases.set_grant(tx, visit.case.id, member.id, request.access):
                summary = f"gave {member.name} {ACCESS_WORDS[request.access]} access"
                await self._record(visit, event_pb2.EVENT_KIND_GRANT_CHANGED, summary)
        return pb.SetGrantResponse(grant=pb.Grant(member=member.name, access=request.access))

    async def ListGrants(
        self, request: pb.ListGrantsRequest, context: Context
    ) -> pb.ListGrantsResponse:
        async with self.store.database.reading() as tx:
            visit = await self.store.enter(tx, context, request.case_id, to_administer=True)
            found, token = await cases.list_grants(tx, visit.case.id, request)
        return pb.ListGrantsResponse(grants=found, next_page_token=token)

    async def ListActivity(
        self, request: pb.ListActivityRequest, context: Context
    ) -> pb.ListActivityResponse:
        async with self.store.viewing(context, request.case_id) as visit:
            found, token = await events.list_activity(
                visit.tx, visit.caller, visit.case.id, folded_id(request.chart_id), request
            )
        return pb.ListActivityResponse(events=found, next_page_token=token)

    async def WatchCase(
        self, request: pb.WatchCaseRequest, context: Context
    ) -> AsyncIterator[pb.WatchCaseResponse]:
        seen = request.after_sequence if request.HasField("after_sequence") else None
        greeted = False
        with self.store.watchers.watching(request.case_id) as signal:
            while True:
                async with self.store.viewing(context, request.case_id) as visit:
                    last = await events.last_sequence(visit.tx, visit.case.id)
                    seen = last if seen is None else seen
                    if not 0 <= seen <= last:
                        raise invalid("after_sequence", f"must be from 0 to {last}")
                    first, seen = seen + 1, min(last, seen + events.BATCH)
                    found = await events.between(visit.tx, visit.caller, visit.case.id, first, seen)
                if found or not greeted:
                    greeted = True
                    yield pb.WatchCaseResponse(events=found, sequence=seen)
                if seen == last:
                    await signal.wait(RECHECK_SECONDS)

    async def _record(self, visit: Visit, kind: EventKind.ValueType, summary: str) -> None:
        event = Event(case_id=visit.case.id, kind=kind, actor=visit.caller.name, summary=summary)
        await self.store.record(visit.tx, event)
