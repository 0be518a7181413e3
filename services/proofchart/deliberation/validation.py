"""Refuses a request that cannot be judged as it stands, naming the field and the value."""

from collections.abc import Collection, Mapping, Sequence

from google.protobuf.descriptor import EnumDescriptor

from proofchart.deliberation.wording import BUILTIN_PREFIX, PATH_NAMES, quoted
from proofchart.errors import at, check_range, invalid
from proofchart.settings.limits import Limits
from proofchart.v1.deliberation_pb2 import (
    Agents,
    ArguedPath,
    Critique,
    Defense,
    DeliberateRequest,
    DeliberationConfig,
    Flaw,
    Lead,
    PathType,
    RecordItem,
)
from proofchart.v1.text_pb2 import STANCE_CONTRADICTS, STANCE_SUPPORTS

LAST_OFFSET = 2**31 - 1

Items = Mapping[str, RecordItem]


def check_request(request: DeliberateRequest, limits: Limits) -> None:
    """Check all but what each defense answers, which is known once the critic has spoken."""
    _check_sizes(request, limits)
    _require("question", request.question)
    with at("config"):
        _check_config(request.config)

    _check_unique("evidence", "id", [item.id for item in request.evidence])
    for index, item in enumerate(request.evidence):
        with at(f"evidence[{index}]"):
            _check_item(item, limits)
    items = {item.id: item for item in request.evidence}
    for index, lead in enumerate(request.leads):
        with at(f"leads[{index}]"):
            _check_lead(lead, limits)

    for index, path in enumerate(request.paths):
        with at(f"paths[{index}]"):
            _check_path(path, items, limits)
    _check_unique("paths", "type", [PATH_NAMES[path.type] for path in request.paths])
    argued = [path.type for path in request.paths] or list(PATH_NAMES)

    _check_unique("critiques", "id", [critique.id for critique in request.critiques])
    for index, critique in enumerate(request.critiques):
        with at(f"critiques[{index}]"):
            _check_critique(critique, argued, items)
    for index, defense in enumerate(request.defenses):
        with at(f"defenses[{index}]"):
            _check_defense(defense, items)


def check_answered(defenses: Sequence[Defense], critique_ids: Collection[str]) -> None:
    for index, defense in enumerate(defenses):
        if defense.response_to not in critique_ids:
            raise invalid(
                f"defenses[{index}].response_to",
                f"there is no critique with the id {quoted(defense.response_to)}",
            )


def _check_sizes(request: DeliberateRequest, limits: Limits) -> None:
    limits.check("max_claim_bytes", len(request.question.encode()), "bytes", "question")
    for field in ("evidence", "critiques", "defenses", "gaps", "leads"):
        limits.check("max_arguments", len(getattr(request, field)), "entries", field)


def _check_config(config: DeliberationConfig) -> None:
    _check_member("agents", config.agents, Agents.DESCRIPTOR)
    check_range("min_solidity", config.min_solidity)
    check_range("severity_threshold", config.severity_threshold)
    if config.HasField("max_critiques") and config.max_critiques < 1:
        raise invalid("max_critiques", f"must be 1 or more, not {config.max_critiques}")


def _check_item(item: RecordItem, limits: Limits) -> None:
    _require("id", item.id)
    _require("quote", item.quote)
    limits.check("max_quote_characters", len(item.quote), "characters", "quote")
    check_range("merit", item.merit)
    if item.stance not in (STANCE_SUPPORTS, STANCE_CONTRADICTS):
        raise invalid("stance", f"must be supports or contradicts{_but_is(item.stance)}")


def _check_lead(lead: Lead, limits: Limits) -> None:
    _require("source", lead.source)
    limits.check("max_claim_bytes", len(lead.text.encode()), "bytes", "text")
    check_range("start", lead.start, high=LAST_OFFSET - len(lead.text))


def _check_path(path: ArguedPath, items: Items, limits: Limits) -> None:
    _check_path_type("type", path.type)
    check_range("base_score", path.base_score)
    limits.check("max_claim_bytes", len(path.argument.encode()), "bytes", "argument")
    limits.check("max_arguments", len(path.assumptions), "entries", "assumptions")
    _check_cited(path.item_ids, items)
    for index, item_id in enumerate(path.item_ids):
        if items[item_id].stance == STANCE_CONTRADICTS:
            raise invalid(
                f"item_ids[{index}]",
                f"{quoted(item_id)} contradicts the claim, so a path cannot rest on it",
            )


def _check_critique(critique: Critique, argued: Sequence[PathType.ValueType], items: Items) -> None:
    _require("id", critique.id)
    if critique.id.startswith(BUILTIN_PREFIX):
        raise invalid(
            "id", f"{quoted(critique.id)} starts with {BUILTIN_PREFIX!r}, which is the critic's own"
        )
    _check_path_type("target", critique.target)
    if critique.target not in argued:
        names = ", ".join(PATH_NAMES[path] for path in argued)
        raise invalid(
            "target", f"no {PATH_NAMES[critique.target]} path is argued; the paths are: {names}"
        )
    if not critique.HasField("severity"):
        raise invalid("severity", "is required: a number from 0 to 1")
    check_range("severity", critique.severity)
    _require("content", critique.content)
    _check_member("flaw", critique.flaw, Flaw.DESCRIPTOR)
    _check_cited(critique.item_ids, items)


def _check_defense(defense: Defense, items: Items) -> None:
    _require("response_to", defense.response_to)
    _require("defense", defense.defense)
    check_range("strength", defense.strength)
    _check_cited(defense.item_ids, items)
    if defense.evidence.strip() and not defense.item_ids and not defense.HasField("strength"):
        raise invalid("strength", "is required with evidence: a number from 0 to 1")


def _check_path_type(field: str, value: PathType.ValueType) -> None:
    if value not in PATH_NAMES:
        raise invalid(field, f"must be literal, intentional or procedural{_but_is(value)}")


def _check_member(field: str, value: int, enum: EnumDescriptor) -> None:
    if value not in enum.values_by_number:
        raise invalid(field, f"{value} is not a value of {enum.name}")


def _check_cited(item_ids: Sequence[str], items: Items) -> None:
    for index, item_id in enumerate(item_ids):
        if item_id not in items:
            raise invalid(f"item_ids[{index}]", f"no evidence has the id {quoted(item_id)}")


def _check_unique(field: str, key: str, values: Sequence[str]) -> None:
    first_use: dict[str, int] = {}
    for index, value in enumerate(values):
        if value and first_use.setdefault(value, index) != index:
            raise invalid(
                f"{field}[{index}].{key}",
                f"{quoted(value)} is already the {key} of {field}[{first_use[value]}]",
            )


def _require(field: str, text: str) -> None:
    if not text.strip():
        raise invalid(field, "is required")


def _but_is(enum_value: int) -> str:
    return f", not {enum_value}" if enum_value else ", and is missing"
