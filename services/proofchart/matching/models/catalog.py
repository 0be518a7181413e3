"""Which models are used, and what each is made of."""

from dataclasses import dataclass
from typing import Literal

CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")
FLOAT_GRAPH, INT8_GRAPH = "float32.onnx", "int8.onnx"


@dataclass(frozen=True)
class Model:
    name: str
    task: Literal["embed", "rerank", "entail"]
    max_tokens: int
    int8: bool = False

    @property
    def short_name(self) -> str:
        return self.name.rpartition("/")[2]


EMBEDDER = Model("sentence-transformers/all-MiniLM-L6-v2", "embed", max_tokens=256)
RERANKER = Model("cross-encoder/ms-marco-MiniLM-L6-v2", "rerank", max_tokens=512)
ENTAILER = Model(
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "entail", max_tokens=512, int8=True
)
