"""Hashes that depend on what a message says, not on how protobuf happened to encode it."""

import hashlib
import json

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message


def digest(*parts: Message | str | int) -> str:
    plain = [MessageToDict(part) if isinstance(part, Message) else part for part in parts]
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()
