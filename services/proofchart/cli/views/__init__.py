"""Output for people. Each module loads on first use, so that a --json run never imports rich."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = [
    "access",
    "account",
    "anchors",
    "articles",
    "cases",
    "changes",
    "charts",
    "evidence",
    "hearing",
    "matrix",
    "mermaid",
    "passages",
    "quotes",
    "research",
    "scores",
    "search",
    "sources",
    "suggestions",
    "terminal",
    "verdicts",
]

if TYPE_CHECKING:
    from proofchart.cli.views import (
        access,
        account,
        anchors,
        articles,
        cases,
        changes,
        charts,
        evidence,
        hearing,
        matrix,
        mermaid,
        passages,
        quotes,
        research,
        scores,
        search,
        sources,
        suggestions,
        terminal,
        verdicts,
    )


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(name)
    return import_module(f"{__name__}.{name}")
