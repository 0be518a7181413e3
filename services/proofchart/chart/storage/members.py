"""Organizations, members and tokens."""

import hashlib
import secrets
import time
from collections.abc import Iterable

from sqlalchemy import bindparam, insert, or_, select, update

from proofchart.chart.rules.clock import timestamp
from proofchart.chart.rules.naming import name_key, new_id
from proofchart.chart.storage.database import Row, Transaction
from proofchart.chart.storage.paging import PageRequest, page
from proofchart.chart.storage.schema import identity, members, organizations, tokens
from proofchart.errors import ProofchartError, Reason
from proofchart.v1.access_pb2 import ROLE_SUPER_ADMIN, Member, Role, Token

OWNER = "owner"

BY_ID = select(members).where(members.c.id == bindparam("credential"))
BY_TOKEN = (
    select(members)
    .join(tokens)
    .where(
        tokens.c.secret_sha256 == bindparam("credential"),
        ~tokens.c.revoked,
        or_(tokens.c.expires.is_(None), tokens.c.expires > bindparam("now")),
        ~members.c.disabled,
    )
)
TOKENS = select(tokens, members.c.name, members.c.role).join(members)


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def member_of(row: Row) -> Member:
    return Member(
        id=row["id"],
        name=row["name"],
        role=row["role"],
        agent=bool(row["agent"]),
        disabled=bool(row["disabled"]),
    )


def token_of(row: Row) -> Token:
    return Token(
        id=row["id"],
        member=row["name"],
        label=row["label"],
        create_time=timestamp(row["created"]),
        expire_time=timestamp(row["expires"]) if row["expires"] else None,
        revoked=bool(row["revoked"]),
    )


async def establish_identity(tx: Transaction) -> Row:
    """Return the store's epoch and owner, making both for a new store."""
    if (found := await tx.first(select(identity))) is None:
        owner = await add_member(tx, await add_organization(tx, "default"), OWNER, ROLE_SUPER_ADMIN)
        await tx.run(insert(identity), epoch=new_id("epoch"), owner_id=owner.id)
        return await establish_identity(tx)
    return found


async def add_organization(tx: Transaction, name: str) -> str:
    organization_id = new_id("org")
    await tx.run(insert(organizations), id=organization_id, name=name)
    return organization_id


async def add_member(
    tx: Transaction, organization_id: str, name: str, role: Role.ValueType, *, agent: bool = False
) -> Member:
    if await _named(tx, organization_id, name):
        raise ProofchartError(Reason.ALREADY_EXISTS, f"there is already a member {name}", "name")
    fields = {"id": new_id("member"), "name": name, "role": role, "agent": agent, "disabled": False}
    await tx.run(
        insert(members), organization_id=organization_id, name_key=name_key(name), **fields
    )
    return await find_member(tx, organization_id, name)


async def find_member(tx: Transaction, organization_id: str, name: str) -> Member:
    if (row := await _named(tx, organization_id, name)) is None:
        raise ProofchartError(Reason.NOT_FOUND, f"the organization has no member {name!r}")
    return member_of(row)


async def find_members(tx: Transaction, organization_id: str, names: Iterable[str]) -> set[str]:
    return {(await find_member(tx, organization_id, name)).id for name in set(names)}


async def save_member(tx: Transaction, member: Member) -> None:
    statement = update(members).where(members.c.id == member.id)
    await tx.run(statement, role=member.role, disabled=member.disabled)


async def list_members(
    tx: Transaction, organization_id: str, request: PageRequest
) -> tuple[list[Member], str]:
    query = select(members).where(members.c.organization_id == organization_id)
    rows, token = await page(tx, query, members.c.name_key, request)
    return [member_of(row) for row in rows], token


async def add_token(
    tx: Transaction, member_id: str, label: str = "", lifetime: float | None = None
) -> tuple[str, str]:
    """Return a new token's id and its secret."""
    token_id, secret, created = new_id("token"), f"pc_{secrets.token_urlsafe(32)}", time.time()
    await tx.run(
        insert(tokens),
        id=token_id,
        member_id=member_id,
        secret_sha256=hashed(secret),
        label=label,
        created=created,
        expires=None if lifetime is None else created + lifetime,
        revoked=False,
    )
    return token_id, secret


async def find_token(tx: Transaction, organization_id: str, token_id: str) -> Row:
    query = TOKENS.where(tokens.c.id == token_id, members.c.organization_id == organization_id)
    if (row := await tx.first(query)) is None:
        raise ProofchartError(Reason.NOT_FOUND, f"there is no token {token_id!r}")
    return row


async def revoke_token(tx: Transaction, token_id: str) -> None:
    await tx.run(update(tokens).where(tokens.c.id == token_id), revoked=True)


async def list_tokens(
    tx: Transaction, organization_id: str, member_id: str | None, request: PageRequest
) -> tuple[list[Token], str]:
    query = TOKENS.where(members.c.organization_id == organization_id)
    if member_id is not None:
        query = query.where(members.c.id == member_id)
    rows, token = await page(tx, query, tokens.c.id, request)
    return [token_of(row) for row in rows], token


async def _named(tx: Transaction, organization_id: str, name: str) -> Row | None:
    return await tx.first(
        select(members).where(
            members.c.organization_id == organization_id, members.c.name_key == name_key(name)
        )
    )
