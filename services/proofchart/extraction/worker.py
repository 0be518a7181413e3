"""The process that parses untrusted files, one at a time, and the frames that it answers in.

Standard input is a socket that brings jobs, one line of JSON each, and takes the frames back.
"""

import gc
import json
import os
import resource
import signal
import socket
import struct
import sys
import threading
import time
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path

from proofchart.errors import ProofchartError, Reason
from proofchart.extraction.enclosures.unpacking import Unpacking, unpack
from proofchart.extraction.reading import read_file
from proofchart.settings.limits import Limits

FRAME_HEADER = struct.Struct("!BI")
_PARENT_CHECK_SECONDS = 0.5
# Readers make many objects and few cycles, so looking for cycles often is wasted work.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


class Frame(IntEnum):
    RESPONSE = 1
    UNPACKED = 2
    REFUSAL = 3
    # A refusal after which the worker is not to be trusted with another file.
    FAULT = 4
    DRAFT = 5


def job_line(
    name: str, path: Path, limits: Limits, unpacking: Unpacking | None, plan: bool | None
) -> bytes:
    """Ask for a file's text; with `unpacking`, its enclosures; or with any `plan`, its claims."""
    job = {"name": name, "path": str(path), "limits": limits, "unpacking": unpacking, "plan": plan}
    return json.dumps(job, default=vars).encode() + b"\n"


def stopped(cause: str, limits: Limits) -> str:
    """Native parsers fail in the same way for a broken file as for want of memory."""
    return (
        f"its reader stopped ({cause}): the file is broken, or needs over {_memory_limit(limits)}"
    )


def _memory_limit(limits: Limits) -> str:
    return (
        f"{limits.max_extraction_memory_bytes:,} bytes of memory "
        "(PROOFCHART_MAX_EXTRACTION_MEMORY_BYTES)"
    )


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    threading.Thread(target=_end_with, args=(int(sys.argv[1]),), daemon=True).start()
    with socket.socket(fileno=0) as server, server.makefile("rb") as jobs:
        for line in jobs:
            job = json.loads(line)
            limits = Limits(**job["limits"])
            unpacking = Unpacking(**job["unpacking"]) if job["unpacking"] else None
            _cap_memory(limits.max_extraction_memory_bytes)
            # The alarm's default action ends the process even inside a parser's native code.
            signal.alarm(limits.max_extraction_seconds)
            for kind, body in _frames(
                job["name"], Path(job["path"]), limits, unpacking, job["plan"]
            ):
                server.sendall(FRAME_HEADER.pack(kind, len(body)) + body)
            signal.alarm(0)


def _frames(
    name: str, path: Path, limits: Limits, unpacking: Unpacking | None, plan: bool | None
) -> Iterator[tuple[Frame, bytes]]:
    kind = Frame.FAULT
    try:
        if unpacking:
            files = unpack(name, path, unpacking, limits)
            yield Frame.UNPACKED, json.dumps(files, default=vars).encode()
        elif plan is not None:
            # Imported only now, since most workers read no draft and its patterns are many.
            from proofchart.extraction.drafts.reading import read_draft

            yield Frame.DRAFT, read_draft(name, path, limits, plan=plan).SerializeToString()
        else:
            for response in read_file(name, path, limits):
                yield Frame.RESPONSE, response.SerializeToString()
        return
    except ProofchartError as error:
        kind, reason, message = Frame.REFUSAL, error.reason, error.message
    except MemoryError:
        reason, message = Reason.LIMIT_EXCEEDED, f"reading it needs over {_memory_limit(limits)}"
    except Exception as fault:
        reason, message = Reason.UNREADABLE_FILE, stopped(type(fault).__name__, limits)
    yield kind, json.dumps([reason.name, message]).encode()


def _cap_memory(allowed: int) -> None:
    if sys.platform == "linux":
        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        capped = allowed if ceiling == resource.RLIM_INFINITY else min(allowed, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (capped, ceiling))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_PARENT_CHECK_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    main()
