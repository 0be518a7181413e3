"""The configured model, which every call of one process shares."""

import asyncio
from typing import TYPE_CHECKING, Self

from proofchart.errors import ProofchartError, Reason
from proofchart.llm.conversation import Conversation
from proofchart.llm.exchange import Prompt, Reply
from proofchart.settings.environment import Settings

if TYPE_CHECKING:
    from proofchart.llm.endpoint import Endpoint

# We give up this much of the time early, so that the caller hears why before its own wait ends.
MARGIN_SHARE, LONGEST_MARGIN_SECONDS = 0.1, 1.0


class LanguageModel:
    """Close it with `async with`. Nothing is loaded or sent until it is first asked."""

    def __init__(self, settings: Settings) -> None:
        self.name = settings.llm_model
        self._settings = settings
        self._endpoint: Endpoint | None = None
        self._opening = asyncio.Lock()

    @classmethod
    def from_settings(cls, settings: Settings) -> Self | None:
        return cls(settings) if settings.llm_url else None

    def conversation(self, deadline_seconds: float | None) -> Conversation:
        """Begin the questions of one call, which share a token budget and a deadline."""
        seconds = self._settings.llm_timeout_seconds
        if deadline_seconds is not None:
            seconds = max(0, min(seconds, deadline_seconds))
        seconds -= min(seconds * MARGIN_SHARE, LONGEST_MARGIN_SECONDS)
        return Conversation(
            self.name, self._send, token_budget=self._settings.llm_token_budget, seconds=seconds
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._endpoint:
            await self._endpoint.close()

    async def _send(self, prompt: Prompt) -> Reply:
        async with self._opening:
            self._endpoint = self._endpoint or await asyncio.to_thread(self._open)
        return await self._endpoint.send(prompt)

    def _open(self) -> "Endpoint":
        # The client library takes a second to import, and most servers never need it.
        from proofchart.llm.endpoint import Endpoint

        return Endpoint(self._settings.llm_url, self.name, self._settings.llm_api_key)


def required(model: LanguageModel | None) -> LanguageModel:
    """Return the model, or raise MODEL_NOT_CONFIGURED."""
    if model is None:
        raise ProofchartError(
            Reason.MODEL_NOT_CONFIGURED,
            "no language model is configured: start the server with PROOFCHART_LLM_URL and"
            " PROOFCHART_LLM_MODEL, or use the built-in agents",
        )
    return model
