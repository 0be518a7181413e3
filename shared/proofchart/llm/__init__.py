"""A language model at an OpenAI-compatible endpoint. It is off unless one is configured."""

from proofchart.llm.conversation import Conversation
from proofchart.llm.model import LanguageModel, required

__all__ = ["Conversation", "LanguageModel", "required"]
