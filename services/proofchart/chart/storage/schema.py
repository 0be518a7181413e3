"""The tables. A `body` is a protobuf message; other columns exist to be queried."""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

REVISION = "0001"

metadata = MetaData()


def required(name: str, *details: Any) -> Column[Any]:
    return Column(name, *details, nullable=False)


def key(name: str, *details: Any) -> Column[Any]:
    return Column(name, *details, primary_key=True)


organizations = Table("organizations", metadata, key("id", Text), required("name", Text))

members = Table(
    "members",
    metadata,
    key("id", Text),
    required("organization_id", ForeignKey("organizations.id")),
    required("name", Text),
    required("name_key", Text),
    required("role", Integer),
    required("agent", Boolean),
    required("disabled", Boolean),
    UniqueConstraint("organization_id", "name_key"),
)

identity = Table(
    "identity", metadata, key("epoch", Text), required("owner_id", ForeignKey("members.id"))
)

tokens = Table(
    "tokens",
    metadata,
    key("id", Text),
    required("member_id", ForeignKey("members.id")),
    required("secret_sha256", Text),
    required("label", Text),
    required("created", Double),
    Column("expires", Double),
    required("revoked", Boolean),
    UniqueConstraint("secret_sha256"),
)

cases = Table(
    "cases",
    metadata,
    key("id", Text),
    required("organization_id", ForeignKey("organizations.id")),
    required("name_key", Text),
    required("body", LargeBinary),
    UniqueConstraint("organization_id", "name_key"),
)

grants = Table(
    "grants",
    metadata,
    key("case_id", ForeignKey("cases.id")),
    key("member_id", ForeignKey("members.id")),
    required("access", Integer),
)

sources = Table(
    "sources",
    metadata,
    key("id", Text),
    required("case_id", ForeignKey("cases.id")),
    required("name", Text),
    required("name_key", Text),
    required("file_name_key", Text),
    required("version", Integer),
    required("removed", Boolean),
    required("restricted", Boolean),
    # The `name_key` of the source, this or one that encloses it, on which the restriction was set.
    required("restricted_on", Text),
    required("partly_read", Boolean),
    required("case_file", Text),
    required("case_file_digest", Text),
    required("case_file_version", Integer),
    UniqueConstraint("case_id", "name_key"),
    Index("sources_by_file_name", "case_id", "file_name_key"),
    Index("sources_by_condition", "case_id", "restricted", "partly_read"),
)

source_readers = Table(
    "source_readers",
    metadata,
    key("source_id", ForeignKey("sources.id")),
    key("member_id", ForeignKey("members.id")),
)

# A file and its text. Versions that differ only in their details share one.
contents = Table(
    "contents",
    metadata,
    key("id", Integer),
    required("source_id", ForeignKey("sources.id")),
    required("sketches", LargeBinary),
)

source_versions = Table(
    "source_versions",
    metadata,
    key("source_id", ForeignKey("sources.id")),
    key("version", Integer),
    required("content_id", ForeignKey("contents.id")),
    required("body", LargeBinary),
)

file_chunks = Table(
    "file_chunks",
    metadata,
    key("content_id", ForeignKey("contents.id")),
    key("number", Integer),
    required("data", LargeBinary),
)

passages = Table(
    "passages",
    metadata,
    key("id", Integer),
    required("content_id", ForeignKey("contents.id")),
    required("number", Integer),
    required("start", Integer),
    required("text", Text),
    # What the index holds, where that is not `text`. An entry is deleted by its indexed words.
    Column("search_text", Text),
    required("marks", LargeBinary),
    UniqueConstraint("content_id", "number"),
    UniqueConstraint("content_id", "start"),
)

charts = Table(
    "charts",
    metadata,
    key("key", Integer),
    required("case_id", ForeignKey("cases.id")),
    required("id", Text),
    required("kind", Integer),
    required("deleted", Boolean),
    required("body", LargeBinary),
    required("assessment", LargeBinary),
    Column("review_key", Integer),
    Column("announced_review_key", Integer),
    Index("charts_by_id", "case_id", "id"),
    Index(
        "one_live_chart",
        "case_id",
        "id",
        unique=True,
        sqlite_where=text("NOT deleted"),
        postgresql_where=text("NOT deleted"),
    ),
)

claims = Table(
    "claims",
    metadata,
    key("chart_key", ForeignKey("charts.key")),
    key("id", Text),
    required("body", LargeBinary),
    required("assessment", LargeBinary),
)

# Apart from `charts`, whose rows are scanned and should stay small.
verdicts = Table(
    "verdicts", metadata, key("chart_key", ForeignKey("charts.key")), required("body", LargeBinary)
)

article_texts = Table(
    "article_texts", metadata, key("chart_key", ForeignKey("charts.key")), required("text", Text)
)

citations = Table(
    "citations",
    metadata,
    key("chart_key", ForeignKey("charts.key")),
    key("source_id", ForeignKey("sources.id")),
    Index("citations_by_source", "source_id"),
)

reviews = Table(
    "reviews",
    metadata,
    key("key", Integer),
    required("chart_key", ForeignKey("charts.key")),
    required("body", LargeBinary),
)

events = Table(
    "events",
    metadata,
    key("case_id", ForeignKey("cases.id")),
    key("sequence", Integer),
    required("kind", Integer),
    Column("chart_key", ForeignKey("charts.key")),
    Column("source_id", ForeignKey("sources.id")),
    required("body", LargeBinary),
    Column("request_key", Text),
    Column("request_digest", Text),
    UniqueConstraint("request_key"),
)

outbox = Table("outbox", metadata, key("id", Integer), required("body", LargeBinary))
