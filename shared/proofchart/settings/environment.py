"""A server's settings. Each is set by PROOFCHART_ and its name in capitals."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import urlsplit

import msgspec

from proofchart.errors import invalid
from proofchart.settings.limits import Limits

PREFIX = "PROOFCHART_"

Seconds = Annotated[float, msgspec.Meta(gt=0, le=86_400)]


@dataclass(frozen=True, kw_only=True)
class Settings:
    listen: str = ""
    service_key: str = field(default="", repr=False)
    open_engine: bool = False
    chart_address: str = "127.0.0.1:7411"
    scoring_address: str = "127.0.0.1:7412"
    deliberation_address: str = "127.0.0.1:7413"
    adjudication_address: str = "127.0.0.1:7414"
    extraction_address: str = "127.0.0.1:7415"
    matching_address: str = "127.0.0.1:7417"
    models: bool = True
    model_folder: str = ""
    redis_url: str = field(default="", repr=False)
    redis_prefix: str = "proofchart"
    engine_timeout_seconds: Seconds = 30
    reconcile_seconds: Seconds = 30
    reclaim_seconds: Seconds = 30
    max_deliveries: Annotated[int, msgspec.Meta(ge=1)] = 5
    llm_url: str = field(default="", repr=False)
    llm_model: str = ""
    llm_api_key: str = field(default="", repr=False)
    llm_token_budget: Annotated[int, msgspec.Meta(ge=1, le=10**8)] = 100_000
    llm_timeout_seconds: Seconds = 300
    limits: Limits = field(default_factory=Limits)

    def __post_init__(self) -> None:
        if bool(self.llm_url) != bool(self.llm_model):
            missing, given = ("MODEL", "URL") if self.llm_url else ("URL", "MODEL")
            raise invalid(f"{PREFIX}LLM_{missing}", f"is required when {PREFIX}LLM_{given} is set")
        if self.llm_url and not _is_base_url(self.llm_url):
            raise invalid(
                f"{PREFIX}LLM_URL",
                "must be an address such as http://127.0.0.1:8080/v1, with no password or query",
            )
        if not re.fullmatch(r"[!-~]*", self.llm_api_key):
            raise invalid(f"{PREFIX}LLM_API_KEY", "must be ASCII, with no spaces")

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        given = {
            name.removeprefix(PREFIX).lower(): value.strip()
            for name, value in environment.items()
            if name.startswith(PREFIX) and value.strip()
        }
        try:
            return msgspec.convert({**given, "limits": given}, cls, strict=False)
        except msgspec.ValidationError as error:
            cause, _, path = str(error).rpartition(" - at ")
            name = re.findall(r"\w+", path)[-1]
            raise invalid(PREFIX + name.upper(), f"{given[name]!r}: {cause.lower()}") from None


def _is_base_url(text: str) -> bool:
    try:
        url = urlsplit(text)
        has_host = bool(url.hostname) and url.port != 0
    except ValueError:
        return False
    return url.scheme in ("http", "https") and has_host and not re.search(r"[@?#\s]", text)
