"""A built model, loaded and ready to run."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from numpy.typing import NDArray

from proofchart.matching.models.catalog import FLOAT_GRAPH, INT8_GRAPH, TOKENIZER, Model
from proofchart.matching.models.tokens import Row, Tokens

Floats = NDArray[np.float32]

TOKENS_IN_A_BATCH = 512
# Rounding to int8 can swap two labels whose probabilities are nearer than this.
CLOSE_CALL = 0.2


class Encoder:
    def __init__(self, model: Model, built: Path) -> None:
        self._built, self._int8 = built, model.int8
        # Compiling a tokenizer takes as long as opening a graph, and leaves the interpreter free.
        with ThreadPoolExecutor(1) as meanwhile:
            tokens = meanwhile.submit(Tokens, built / TOKENIZER, model.max_tokens)
            self._session = open_session(built / (INT8_GRAPH if model.int8 else FLOAT_GRAPH))
        self.tokens = tokens.result()
        self._width = self._session.get_outputs()[0].shape[1]

    def run(self, rows: Sequence[Row | None], unread: Sequence[float] = (0,)) -> Floats:
        """Return the model's output for each row, and `unread` where there is no row."""
        outputs = outputs_of(self._session, {row for row in rows if row})
        if self._int8 and (close := [row for row in outputs if is_close_call(outputs[row])]):
            outputs |= outputs_of(self._referee, close)
        in_order = [outputs[row] if row else unread for row in rows]
        return np.array(in_order, np.float32).reshape(-1, self._width)

    @cached_property
    def _referee(self) -> onnxruntime.InferenceSession:
        """It is seldom asked, so it reads its weights from the mapped file, and copies none."""
        return open_session(self._built / FLOAT_GRAPH, copy_weights=False)


def is_close_call(probabilities: Floats) -> bool:
    *_, second, first = np.sort(probabilities)
    return bool(first - second < CLOSE_CALL)


def outputs_of(session: onnxruntime.InferenceSession, rows: Iterable[Row]) -> dict[Row, Floats]:
    outputs: dict[Row, Floats] = {}
    for batch in batches(rows):
        ids = np.array([row.ids for row in batch], np.int64)
        segments = np.arange(ids.shape[1]) >= [[row.second_text_at] for row in batch]
        [output] = session.run(None, {"ids": ids, "segments": segments.astype(np.int64)})
        outputs.update(zip(batch, output, strict=True))
    return outputs


def batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Batch only rows of one length: padding wastes work, and would let neighbors sway a result."""
    by_length = defaultdict(list)
    for row in rows:
        by_length[len(row.ids)].append(row)
    for length, alike in sorted(by_length.items()):
        size = max(1, TOKENS_IN_A_BATCH // length)
        for start in range(0, len(alike), size):
            yield alike[start : start + size]


def open_session(graph: Path, *, copy_weights: bool = True) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The graph is written in its final form, so optimizing would only slow each start.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False
    # Threads that spin while they wait take the cores from the service's other calls.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry("session.disable_prepacking", "0" if copy_weights else "1")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
