"""A built model, loaded and ready to run."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from proofchart.matching.models.catalog import GRAPH, TOKENIZER, Model
from proofchart.matching.models.tokens import Row, Tokens

Floats = NDArray[np.float32]

TOKENS_IN_A_BATCH = 512


class Encoder:
    def __init__(self, model: Model, built: Path) -> None:
        self.tokens = Tokens(built / TOKENIZER, model.max_tokens)
        self._session = open_session(built / GRAPH)
        self._width = self._session.get_outputs()[0].shape[1]

    def run(self, rows: Sequence[Row | None], unread: Sequence[float] = (0,)) -> Floats:
        """Return the model's output for each row, and `unread` where there is no row."""
        outputs: dict[Row | None, Sequence[float]] = {None: unread}
        for batch in batches(row for row in dict.fromkeys(rows) if row):
            ids = np.array([row.ids for row in batch], np.int64)
            segments = np.arange(ids.shape[1]) >= [[row.second_text_at] for row in batch]
            [output] = self._session.run(None, {"ids": ids, "segments": segments.astype(np.int64)})
            outputs.update(zip(batch, output, strict=True))
        return np.array([outputs[row] for row in rows], np.float32).reshape(-1, self._width)


def batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Batch only rows of one length: padding wastes work, and would let neighbors sway a result."""
    by_length = defaultdict(list)
    for row in rows:
        by_length[len(row.ids)].append(row)
    for length, alike in sorted(by_length.items()):
        size = max(1, TOKENS_IN_A_BATCH // length)
        for start in range(0, len(alike), size):
            yield alike[start : start + size]


def open_session(graph: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The graph is written in its final form, so optimizing would only slow each start.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False
    # Threads that spin while they wait take the cores from the service's other calls.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
