"""The one place that speaks HTTP to a model."""

from http import HTTPStatus
from typing import Annotated

import httpx2
import msgspec
import openai

from proofchart.llm.exchange import EndpointError, Prompt, RateLimitError, Reply

ADVICE: dict[int, str] = {
    HTTPStatus.BAD_REQUEST: "its context may be too small, or it may not take a JSON schema",
    HTTPStatus.UNAUTHORIZED: "check PROOFCHART_LLM_API_KEY",
    HTTPStatus.FORBIDDEN: "check PROOFCHART_LLM_API_KEY",
    HTTPStatus.NOT_FOUND: "check PROOFCHART_LLM_MODEL and PROOFCHART_LLM_URL, often ending in /v1",
}


class _Message(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    total_tokens: Annotated[int, msgspec.Meta(ge=0, le=10**8)] = 0


class _Completion(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: _Usage | None = None


class Endpoint:
    """Sends to one URL: it follows no redirect, and uses no proxy that the environment names."""

    def __init__(self, url: str, model_name: str, api_key: str) -> None:
        self._model_name = model_name
        self._api_key = api_key
        self._client = openai.AsyncOpenAI(
            base_url=url,
            api_key="set with the other headers",
            max_retries=0,
            timeout=None,
            http_client=httpx2.AsyncClient(
                follow_redirects=False,
                trust_env=False,
                event_hooks={"request": [self._set_headers]},
            ),
        )

    async def send(self, prompt: Prompt) -> Reply:
        """Raise RateLimitError or EndpointError unless the model answers."""
        body = {
            "model": self._model_name,
            "messages": [
                {"role": "system", "content": prompt.instructions},
                {"role": "user", "content": prompt.material},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": prompt.schema, "strict": True},
            },
            "max_completion_tokens": prompt.most_tokens,
        }
        try:
            # The library's typed call does not check a reply's shape, so we take the bytes.
            response = await self._client.post(
                "/chat/completions", body=body, cast_to=httpx2.Response
            )
        except openai.RateLimitError as error:
            if error.code == "insufficient_quota":
                raise EndpointError("refused: the account's quota is used up") from None
            seconds = error.response.headers.get("retry-after", "")
            raise RateLimitError(float(seconds) if seconds.isdecimal() else 0) from None
        except openai.APIStatusError as error:
            raise EndpointError(_refusal(error.response)) from None
        except openai.APIConnectionError:
            raise EndpointError("cannot be reached at PROOFCHART_LLM_URL") from None
        return _reply(response.content)

    async def close(self) -> None:
        await self._client.close()

    async def _set_headers(self, request: httpx2.Request) -> None:
        """Replace the library's, which take keys and names from OPENAI_* variables."""
        request.headers = httpx2.Headers(
            {
                "Host": request.url.netloc.decode(),
                "Content-Length": str(len(request.content)),
                "Content-Type": "application/json",
                "Accept": "application/json",
                "User-Agent": "proofchart",
            }
        )
        if self._api_key:
            request.headers["Authorization"] = f"Bearer {self._api_key}"


def _refusal(response: httpx2.Response) -> str:
    """Give only the status, since the body may repeat the material or the key."""
    failed = f"failed with HTTP {response.status_code}"
    if response.is_redirect:
        return f"{failed}: a redirect is not followed, so give PROOFCHART_LLM_URL the final address"
    advice = ADVICE.get(response.status_code)
    return f"{failed}: {advice}" if advice else failed


def _reply(body: bytes) -> Reply:
    try:
        completion = msgspec.json.decode(body, type=_Completion)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise EndpointError("sent no chat completion: check PROOFCHART_LLM_URL") from None
    choice = completion.choices[0]
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise EndpointError("declined to answer")
    return Reply(
        text=choice.message.content or "",
        cut_short=choice.finish_reason == "length",
        tokens=completion.usage.total_tokens if completion.usage else 0,
    )
