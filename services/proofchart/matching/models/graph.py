"""Writing an ONNX graph node by node.

Each weight goes to disk as it is added, so a build never holds the model in memory, and
onnxruntime can map the file in place of reading it.
"""

import hashlib
import itertools
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[Any]
Value = str
"""The name of a tensor in the graph."""

INPUTS = IDS, SEGMENTS = ("ids", "segments")
OPSETS = {"": 20, "com.microsoft": 1}
IR_VERSION = 9
PAGE_BYTES = 4096


class WeightFile:
    """Holds each array once, however many graphs use it."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets: dict[bytes, int] = {}

    def tensor(self, name: str, array: Array) -> TensorProto:
        place = {
            "location": Path(self._file.name).name,
            "offset": self._offset_of(np.ascontiguousarray(array).data),
            "length": array.nbytes,
        }
        return TensorProto(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
            external_data=[{"key": key, "value": str(value)} for key, value in place.items()],
        )

    def _offset_of(self, content: memoryview) -> int:
        digest = hashlib.sha256(content).digest()
        if digest not in self._offsets:
            self._file.write(bytes(-self._file.tell() % PAGE_BYTES))
            self._offsets[digest] = self._file.tell()
            self._file.write(content)
        return self._offsets[digest]


class Graph:
    def __init__(self, weights: WeightFile) -> None:
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._names = (f"v{number}" for number in itertools.count())

    def op(self, kind: str, *inputs: Value | Array, **attributes: Any) -> Value:
        names = [given if isinstance(given, str) else self.constant(given) for given in inputs]
        output = next(self._names)
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def fused(self, kind: str, *inputs: Value | Array, **attributes: Any) -> Value:
        """Add one of onnxruntime's own operators."""
        return self.op(kind, *inputs, domain="com.microsoft", **attributes)

    def constant(self, array: Array) -> Value:
        name = next(self._names)
        if array.nbytes < PAGE_BYTES:
            self._constants.append(numpy_helper.from_array(array, name))
        else:
            self._constants.append(self._weights.tensor(name, array))
        return name

    def save(self, path: Path, output: Value, width: int) -> None:
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, ["rows", "tokens"])
            for name in INPUTS
        ]
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, ["rows", width])
        graph = helper.make_graph(self._nodes, path.stem, inputs, [result], self._constants)
        opsets = [helper.make_opsetid(*opset) for opset in OPSETS.items()]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
        path.write_bytes(model.SerializeToString())


def ints(*values: int) -> Array:
    return np.array(values, np.int64)


def scalar(value: float) -> Array:
    return np.array(value, np.float32)
