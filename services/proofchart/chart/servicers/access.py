"""AccessService: organizations, members and tokens."""

from dataclasses import dataclass

from proofchart.chart.rules.naming import checked_name, checked_note
from proofchart.chart.rules.permissions import denied, require_administrator
from proofchart.chart.storage import members
from proofchart.chart.store import Store
from proofchart.errors import invalid
from proofchart.rpc.interceptor import Context
from proofchart.v1 import access_pb2 as pb
from proofchart.v1.access_pb2_grpc import AccessServiceServicer

MAX_LIFETIME_SECONDS = 100 * 365 * 86_400


@dataclass(frozen=True)
class AccessServicer(AccessServiceServicer):
    store: Store

    async def GetCaller(
        self, request: pb.GetCallerRequest, context: Context
    ) -> pb.GetCallerResponse:
        async with self.store.database.glancing() as tx:
            caller = await self.store.authenticate(tx, context)
        member = pb.Member(id=caller.id, name=caller.name, role=caller.role, agent=caller.agent)
        return pb.GetCallerResponse(member=member)

    async def CreateOrganization(
        self, request: pb.CreateOrganizationRequest, context: Context
    ) -> pb.CreateOrganizationResponse:
        async with self.store.database.writing() as tx:
            caller = await self.store.authenticate(tx, context)
            require_administrator(caller, "create an organization", over=pb.ROLE_SUPER_ADMIN)
            organization_id = await members.add_organization(tx, checked_name("name", request.name))
            admin = await members.add_member(
                tx, organization_id, checked_name("admin", request.admin), pb.ROLE_ADMIN
            )
            _, secret = await members.add_token(tx, admin.id)
        return pb.CreateOrganizationResponse(
            organization_id=organization_id, admin=admin, secret=secret
        )

    async def CreateMember(
        self, request: pb.CreateMemberRequest, context: Context
    ) -> pb.CreateMemberResponse:
        async with self.store.database.writing() as tx:
            caller = await self.store.authenticate(tx, context)
            require_administrator(caller, "add such a member", over=request.role)
            name, role = checked_name("name", request.name), _checked_role(request.role)
            member = await members.add_member(
                tx, caller.organization_id, name, role, agent=request.agent
            )
        return pb.CreateMemberResponse(member=member)

    async def UpdateMember(
        self, request: pb.UpdateMemberRequest, context: Context
    ) -> pb.UpdateMemberResponse:
        async with self.store.database.writing() as tx:
            caller = await self.store.authenticate(tx, context)
            member = await members.find_member(tx, caller.organization_id, request.member)
            for role in (member.role, request.role):
                require_administrator(caller, "make this change to a member", over=role)
            if member.id in (caller.id, self.store.owner_id):
                raise denied("nobody can change their own membership, or the owner's")
            if request.HasField("role"):
                member.role = _checked_role(request.role)
            if request.HasField("disabled"):
                member.disabled = request.disabled
            await members.save_member(tx, member)
            tx.afterwards.append(self.store.watchers.wake)
        return pb.UpdateMemberResponse(member=member)

    async def ListMembers(
        self, request: pb.ListMembersRequest, context: Context
    ) -> pb.ListMembersResponse:
        async with self.store.database.reading() as tx:
            caller = await self.store.authenticate(tx, context)
            found, token = await members.list_members(tx, caller.organization_id, request)
        return pb.ListMembersResponse(members=found, next_page_token=token)

    async def CreateToken(
        self, request: pb.CreateTokenRequest, context: Context
    ) -> pb.CreateTokenResponse:
        async with self.store.database.writing() as tx:
            caller = await self.store.authenticate(tx, context)
            holder = await members.find_member(
                tx, caller.organization_id, request.member or caller.name
            )
            require_administrator(caller, f"issue a token for {holder.name}", over=holder.role)
            label = checked_note("label", request.label)
            token_id, secret = await members.add_token(tx, holder.id, label, _lifetime(request))
            token = await members.find_token(tx, caller.organization_id, token_id)
        return pb.CreateTokenResponse(token=members.token_of(token), secret=secret)

    async def ListTokens(
        self, request: pb.ListTokensRequest, context: Context
    ) -> pb.ListTokensResponse:
        async with self.store.database.reading() as tx:
            caller = await self.store.authenticate(tx, context)
            holder = None if caller.administers else caller.id
            found, token = await members.list_tokens(tx, caller.organization_id, holder, request)
        return pb.ListTokensResponse(tokens=found, next_page_token=token)

    async def RevokeToken(
        self, request: pb.RevokeTokenRequest, context: Context
    ) -> pb.RevokeTokenResponse:
        async with self.store.database.writing() as tx:
            caller = await self.store.authenticate(tx, context)
            row = await members.find_token(tx, caller.organization_id, request.token_id)
            if row["member_id"] != caller.id:
                require_administrator(caller, "revoke this member's token", over=row["role"])
            await members.revoke_token(tx, request.token_id)
            tx.afterwards.append(self.store.watchers.wake)
        token = members.token_of(row)
        token.revoked = True
        return pb.RevokeTokenResponse(token=token)


def _checked_role(role: pb.Role.ValueType) -> pb.Role.ValueType:
    if role == pb.ROLE_UNSPECIFIED or role not in pb.Role.values():
        raise invalid("role", "must be super_admin, admin, attorney, paralegal or editor")
    return role


def _lifetime(request: pb.CreateTokenRequest) -> float | None:
    if not request.HasField("lifetime"):
        return None
    seconds = request.lifetime.seconds + request.lifetime.nanos / 1e9
    if not 0 < seconds <= MAX_LIFETIME_SECONDS:
        raise invalid("lifetime", "must be more than nothing, and at most 100 years")
    return seconds
