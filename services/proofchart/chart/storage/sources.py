"""Sources, their versions, and who may read them."""

import copy
from collections.abc import Collection, Sequence

from sqlalchemy import and_, bindparam, delete, insert, or_, select, update

from proofchart.chart.rules.naming import name_key
from proofchart.chart.rules.permissions import Caller
from proofchart.chart.rules.versioning import CaseFileLink, HeldSource
from proofchart.chart.storage.database import Row, Transaction
from proofchart.chart.storage.paging import PageRequest, page
from proofchart.chart.storage.schema import members, source_readers, source_versions, sources
from proofchart.chart.storage.visibility import SOURCE_IS_OPEN
from proofchart.errors import ProofchartError, Reason, invalid
from proofchart.v1.source_pb2 import Source

CURRENT = select(sources, source_versions.c.body, source_versions.c.content_id).join(
    source_versions,
    and_(
        source_versions.c.source_id == sources.c.id, source_versions.c.version == sources.c.version
    ),
)
IN_CASE = sources.c.case_id == bindparam("in_case")
BY_NAME = CURRENT.add_columns(SOURCE_IS_OPEN.label("open")).where(
    IN_CASE, sources.c.name_key == bindparam("name")
)
BY_REFERENCE = CURRENT.where(
    or_(
        and_(IN_CASE, sources.c.id == bindparam("id")),
        and_(IN_CASE, sources.c.file_name_key == bindparam("file_name")),
    ),
    SOURCE_IS_OPEN,
)
OPEN_NOW = CURRENT.where(IN_CASE, ~sources.c.removed, SOURCE_IS_OPEN).order_by(sources.c.name_key)
# Every name that starts with "x/" lies between "x/" and "x0".
UNDER = CURRENT.where(
    IN_CASE, sources.c.name_key > bindparam("after"), sources.c.name_key < bindparam("before")
).order_by(sources.c.name_key)
OPEN_UNDER = UNDER.where(SOURCE_IS_OPEN)
CONTAINERS_READERS = (
    select(sources.c.name_key, sources.c.restricted_on, source_readers.c.member_id)
    .join(source_readers)
    .where(IN_CASE, sources.c.name_key.in_(bindparam("names", expanding=True)))
)
VERSIONS = select(source_versions).where(source_versions.c.source_id == bindparam("source_id"))
VERSION = VERSIONS.where(source_versions.c.version == bindparam("version"))
ADD, ADD_VERSION = insert(sources), insert(source_versions)
UPDATE = update(sources).where(sources.c.id == bindparam("source_id"))
READERS = (
    select(source_readers.c.source_id, members.c.name)
    .join(members)
    .where(source_readers.c.source_id.in_(bindparam("ids", expanding=True)))
    .order_by(members.c.name_key)
)


async def find(
    tx: Transaction, caller: Caller, case_id: str, reference: str, *, to_quote: bool = False
) -> HeldSource:
    """Find a source by its id, its name, or the end of its name.

    A typed quote is checked against what is found, so `to_quote` also takes a file that moved
    into a folder, and a path from the folder above ("record/lease.pdf" for "lease.pdf").
    """
    key = name_key(reference.replace("\\", "/")).removeprefix("./")
    if not key:
        raise invalid("source", "is required")
    rows = await tx.run(
        BY_REFERENCE, in_case=case_id, reader=caller.id, id=reference, file_name=_file_name(key)
    )
    exact = [row for row in rows if reference == row["id"] or key == row["name_key"]]
    ending = [row for row in rows if row["name_key"].endswith(f"/{key}")]
    if to_quote:
        within = [row for row in rows if key.endswith(f"/{row['name_key']}")]
        found = _live(exact) or _live(ending) or exact or _live(within) or ending or within
    else:
        found = exact or _live(ending) or ending
    if not found:
        raise ProofchartError(Reason.NOT_FOUND, f"the case has no source {reference!r}", "source")
    if len(found) > 1:
        names = " or ".join(sorted(row["name"] for row in found)[:5])
        raise invalid("source", f"{reference!r} could be {names}; give its folder too")
    return (await _held(tx, found))[0]


async def named(tx: Transaction, caller: Caller, case_id: str, name: str) -> HeldSource | None:
    """Return the source that an upload under this name would replace."""
    row = await tx.first(BY_NAME, in_case=case_id, reader=caller.id, name=name_key(name))
    if row is None:
        return None
    if not row["open"]:
        raise ProofchartError(Reason.ALREADY_EXISTS, f"{name} is taken; choose another", "name")
    return (await _held(tx, [row]))[0]


async def current(tx: Transaction, caller: Caller, case_id: str) -> list[HeldSource]:
    return await _held(tx, await tx.run(OPEN_NOW, in_case=case_id, reader=caller.id))


async def enclosed(
    tx: Transaction, case_id: str, name: str, *, open_to: Caller | None = None
) -> list[HeldSource]:
    """Return the sources that are named under an archive or a mail, at any depth."""
    if open_to:
        rows = await tx.run(OPEN_UNDER, reader=open_to.id, **_under(case_id, name))
    else:
        rows = await tx.run(UNDER, **_under(case_id, name))
    return await _held(tx, _live(rows))


async def inherit_restriction(tx: Transaction, case_id: str, source: Source) -> bool:
    """Restrict a new source as the nearest restricted one that it is named under, if any."""
    folders = name_key(source.name).split("/")[:-1]
    names = ["/".join(folders[: depth + 1]) for depth in range(len(folders))]
    rows = await tx.run(CONTAINERS_READERS, in_case=case_id, names=names) if names else []
    if rows:
        nearest = max(rows, key=lambda row: len(row["name_key"]))
        readers = [row["member_id"] for row in rows if row["name_key"] == nearest["name_key"]]
        await _set_readers(tx, source.id, readers, nearest["restricted_on"])
    return bool(rows)


async def content_of(tx: Transaction, source: Source, version: int) -> int:
    row = await tx.first(VERSION, source_id=source.id, version=version or source.version)
    if row is None:
        raise ProofchartError(Reason.NOT_FOUND, f"{source.name} has no version {version}")
    return int(row["content_id"])


async def list_sources(
    tx: Transaction, caller: Caller, case_id: str, request: PageRequest, *, removed: bool
) -> tuple[list[Source], str]:
    query = CURRENT.where(IN_CASE, SOURCE_IS_OPEN)
    if not removed:
        query = query.where(~sources.c.removed)
    rows, token = await page(
        tx, query, sources.c.name_key, request, in_case=case_id, reader=caller.id
    )
    return [held.source for held in await _held(tx, rows)], token


async def list_versions(
    tx: Transaction, source_id: str, request: PageRequest
) -> tuple[list[Source], str]:
    rows, token = await page(
        tx, VERSIONS, source_versions.c.version, request, backward=True, source_id=source_id
    )
    return [Source.FromString(row["body"]) for row in rows], token


async def create(tx: Transaction, case_id: str, source: Source) -> None:
    """Make the row for a source that has no version yet."""
    key = name_key(source.name)
    await tx.run(
        ADD,
        id=source.id,
        case_id=case_id,
        name=source.name,
        name_key=key,
        file_name_key=_file_name(key),
        version=0,
        removed=False,
        restricted=False,
        restricted_on="",
        partly_read=False,
        **_link_columns(CaseFileLink()),
    )


async def add_version(tx: Transaction, source: Source, content_id: int) -> None:
    body = copy.deepcopy(source)
    body.ClearField("restricted_to")
    await tx.run(
        ADD_VERSION,
        source_id=source.id,
        version=source.version,
        content_id=content_id,
        body=body.SerializeToString(),
    )
    await tx.run(
        UPDATE,
        source_id=source.id,
        version=source.version,
        removed=source.removed,
        partly_read=bool(source.document.unread_pages or source.document.unread_files)
        and not source.removed,
    )


async def set_link(tx: Transaction, source_id: str, link: CaseFileLink) -> None:
    await tx.run(UPDATE, source_id=source_id, **_link_columns(link))


async def restrict(tx: Transaction, case_id: str, source: Source, readers: Collection[str]) -> None:
    """What the source encloses follows it, unless restricted on its own or from nearer by."""
    key = name_key(source.name)
    rows = await tx.run(UNDER, **_under(case_id, source.name))
    followers = [row["id"] for row in rows if len(row["restricted_on"]) <= len(key)]
    for source_id in (source.id, *followers):
        await _set_readers(tx, source_id, readers, key if readers else "")


async def _set_readers(
    tx: Transaction, source_id: str, member_ids: Collection[str], on: str
) -> None:
    await tx.run(delete(source_readers).where(source_readers.c.source_id == source_id))
    await tx.run_each(
        insert(source_readers), [{"source_id": source_id, "member_id": id_} for id_ in member_ids]
    )
    await tx.run(UPDATE, source_id=source_id, restricted=bool(member_ids), restricted_on=on)


async def _held(tx: Transaction, rows: Sequence[Row]) -> list[HeldSource]:
    held = {}
    for row in rows:
        source = Source.FromString(row["body"])
        link = CaseFileLink(row["case_file"], row["case_file_digest"], row["case_file_version"])
        source.case_file = link.case_file if link.version == source.version else ""
        held[source.id] = HeldSource(source, row["content_id"], link)
    if restricted := [row["id"] for row in rows if row["restricted"]]:
        for reader in await tx.run(READERS, ids=restricted):
            held[reader["source_id"]].source.restricted_to.append(reader["name"])
    return list(held.values())


def _link_columns(link: CaseFileLink) -> dict[str, str | int]:
    return {
        "case_file": link.case_file,
        "case_file_digest": link.digest,
        "case_file_version": link.version,
    }


def _under(case_id: str, name: str) -> dict[str, str]:
    return {"in_case": case_id, "after": f"{name_key(name)}/", "before": f"{name_key(name)}0"}


def _live(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if not row["removed"]]


def _file_name(key: str) -> str:
    return key.rpartition("/")[2]
