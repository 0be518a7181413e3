"""Writing an ONNX graph node by node.

Each weight goes to disk as it is added, so a build never holds the model in memory, and
onnxruntime can map the file in place of reading it.
"""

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


class Graph:
    def __init__(self, weights: BinaryIO) -> None:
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
            self._constants.append(self._on_disk(name, array))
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

    def _on_disk(self, name: str, array: Array) -> TensorProto:
        self._weights.write(bytes(-self._weights.tell() % PAGE_BYTES))
        place = {
            "location": Path(self._weights.name).name,
            "offset": self._weights.tell(),
            "length": array.nbytes,
        }
        self._weights.write(np.ascontiguousarray(array).data)
        return TensorProto(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
            external_data=[{"key": key, "value": str(value)} for key, value in place.items()],
        )


def ints(*values: int) -> Array:
    return np.array(values, np.int64)


def scalar(value: float) -> Array:
    return np.array(value, np.float32)
