"""Turns Wikipedia dumps into a versioned multilingual benchmark.

The names below are the public API, and docs/python.md describes them. Submodules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from glotforge.errors import GlotforgeError
    from glotforge.scoring import score_ner, score_ordering, score_simplification
    from glotforge.spans import LabelledSentence, Projection, Span
    from glotforge.stages import Rating, order, project, rate, segment, translate
    from glotforge.wikipedia.extract import extract

__all__ = [
    "GlotforgeError",
    "LabelledSentence",
    "Projection",
    "Rating",
    "Span",
    "extract",
    "order",
    "project",
    "rate",
    "score_ner",
    "score_ordering",
    "score_simplification",
    "segment",
    "translate",
]

# Searched from the lightest to the heaviest, and only on first use, so that importing the package is instant.
_MODULES = ("errors", "spans", "scoring", "stages", "wikipedia.extract")


def __getattr__(name: str) -> Any:
    if name in __all__:
        for module_name in _MODULES:
            module = import_module(f"{__name__}.{module_name}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
