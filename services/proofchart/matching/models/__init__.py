"""The three local models: embeddings, a reranker and entailment, on onnxruntime."""

from proofchart.matching.models.models import Models

__all__ = ["Models"]
