"""What passes between a conversation and an endpoint, in terms that need no HTTP client."""

from dataclasses import dataclass
from typing import Any

import msgspec

Schema = dict[str, Any]


@dataclass(frozen=True)
class Prompt:
    instructions: str
    material: str
    schema: Schema
    most_tokens: int


@dataclass(frozen=True)
class Reply:
    text: str
    cut_short: bool
    # Of the prompt and the reply together, or 0 if the endpoint did not say.
    tokens: int


class EndpointError(Exception):
    """Its message completes "the model ...", and repeats nothing that the endpoint said."""


class RateLimitError(Exception):
    def __init__(self, retry_after_seconds: float) -> None:
        self.retry_after_seconds = retry_after_seconds


def schema_of(reply_type: type[msgspec.Struct]) -> Schema:
    """Return the strict form that endpoints enforce: every field required, and no others."""
    (root,), definitions = msgspec.json.schema_components([reply_type])
    for definition in definitions.values():
        if "properties" in definition:
            definition.update(required=list(definition["properties"]), additionalProperties=False)
            for field in definition["properties"].values():
                field.pop("default", None)
    schema: Schema = definitions.pop(root["$ref"].rpartition("/")[2])
    return schema | {"$defs": definitions} if definitions else schema
