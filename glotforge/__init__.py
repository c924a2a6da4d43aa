"""Turns Wikipedia dumps into a versioned multilingual benchmark.

The names below are the public API, and docs/reference/python.md describes them. Submodules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from glotforge.api.extract import extract
    from glotforge.api.labelled import project_file
    from glotforge.api.ner import tag
    from glotforge.api.ordering import order
    from glotforge.api.projection import project
    from glotforge.api.readability import Jargon, Rating, find_jargon, rate
    from glotforge.api.scoring.events import score_events
    from glotforge.api.scoring.ner import score_ner
    from glotforge.api.scoring.ordering import score_ordering
    from glotforge.api.scoring.simplification import score_simplification
    from glotforge.api.simplification import simplify
    from glotforge.api.tables import read_table
    from glotforge.api.text import segment, translate
    from glotforge.spans import LabelledSentence, Projection, Span
    from glotforge.spans.entities import Tagged
    from glotforge.util.errors import GlotforgeError

__all__ = [
    "GlotforgeError",
    "Jargon",
    "LabelledSentence",
    "Projection",
    "Rating",
    "Span",
    "Tagged",
    "extract",
    "find_jargon",
    "order",
    "project",
    "project_file",
    "rate",
    "read_table",
    "score_events",
    "score_ner",
    "score_ordering",
    "score_simplification",
    "segment",
    "simplify",
    "tag",
    "translate",
]

# Imported on first use, so that importing the package is instant.
_MODULES = {
    "api.extract": ("extract",),
    "api.labelled": ("project_file",),
    "api.ner": ("tag",),
    "api.ordering": ("order",),
    "api.projection": ("project",),
    "api.readability": ("Jargon", "Rating", "find_jargon", "rate"),
    "api.scoring.events": ("score_events",),
    "api.scoring.ner": ("score_ner",),
    "api.scoring.ordering": ("score_ordering",),
    "api.scoring.simplification": ("score_simplification",),
    "api.simplification": ("simplify",),
    "api.tables": ("read_table",),
    "api.text": ("segment", "translate"),
    "spans": ("LabelledSentence", "Projection", "Span"),
    "spans.entities": ("Tagged",),
    "util.errors": ("GlotforgeError",),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
