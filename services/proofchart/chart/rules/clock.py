"""The server's time, as messages hold it."""

import time

from google.protobuf.timestamp_pb2 import Timestamp


def now() -> Timestamp:
    return timestamp(time.time())


def timestamp(seconds: float) -> Timestamp:
    return Timestamp(seconds=int(seconds), nanos=int(seconds % 1 * 1000) * 1_000_000)
