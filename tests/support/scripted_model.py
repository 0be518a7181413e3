"""A real OpenAI-compatible server on loopback, which plays scripted replies in order.

    async with scripted_model(rate_limited(1), {"answer": "yes"}) as script:
        await script.model.conversation(None).ask(...)
        script.requests[0].material

A dict is played as the model's JSON reply, a str as its raw text, and a function is called with
the Request to get either. Past the end of the script, every request gets HTTP 500.
"""

import json
import threading
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from proofchart.llm import LanguageModel
from proofchart.settings.environment import Settings

NAME = "scripted-1"
TOKENS_PER_REPLY = 100
STALL = object()
HANG_UP = object()


@dataclass
class Response:
    status: int
    body: str
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: Message
    body: dict

    @property
    def instructions(self):
        return self.body["messages"][0]["content"]

    @property
    def material(self):
        return json.loads(self.body["messages"][1]["content"])

    @property
    def schema(self):
        return self.body["response_format"]["json_schema"]["schema"]


def reply(content, *, tokens=TOKENS_PER_REPLY, finish_reason="stop"):
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    usage = None if tokens is None else {"total_tokens": tokens}
    return Response(200, json.dumps({"choices": [choice], "usage": usage}))


def garbage():
    return reply("Certainly! Here is what I think.")


def truncated(content):
    text = json.dumps(content)
    return reply(text[: len(text) // 2], finish_reason="length")


def failure(status=500, message="it broke", headers=None):
    return Response(status, json.dumps({"error": {"message": message}}), headers or {})


def rate_limited(retry_after=0):
    return failure(429, "slow down", {"Retry-After": str(retry_after)})


class Script(ThreadingHTTPServer):
    """`environment` configures a server to use it, and `model` is a client of it."""

    def __init__(self, replies, settings):
        super().__init__(("127.0.0.1", 0), _Player)
        self.replies = list(replies)
        self.requests = []
        self.finished = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.environment = {"PROOFCHART_LLM_URL": self.url, "PROOFCHART_LLM_MODEL": NAME}
        self.settings = Settings(**{"llm_url": self.url, "llm_model": NAME} | settings)
        self.model = LanguageModel(self.settings)


class _Player(BaseHTTPRequestHandler):
    def do_POST(self):
        script = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        script.requests.append(request := Request(self.path, self.headers, body))
        played = script.replies.pop(0) if script.replies else failure(500, "the script has ended")
        played = played(request) if callable(played) else played
        if played is STALL:
            script.finished.wait()
        elif played is not HANG_UP:
            self._send(played if isinstance(played, Response) else reply(played))

    def _send(self, response):
        body = response.body.encode()
        self.send_response(response.status)
        usual = {"Content-Type": "application/json", "Content-Length": str(len(body))}
        for name, value in (usual | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@asynccontextmanager
async def scripted_model(*replies, **settings):
    """Serve the replies. Keywords are Settings, such as `llm_token_budget`."""
    with Script(replies, settings) as script:
        threading.Thread(target=script.serve_forever, args=(0.01,), daemon=True).start()
        try:
            async with script.model:
                yield script
        finally:
            script.finished.set()
            script.shutdown()
