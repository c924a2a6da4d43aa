"""Turns Wikipedia dumps into a versioned multilingual benchmark.

The names below are the public API, and docs/python.md describes them. Submodules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from glotforge.errors import GlotforgeError
    from glotforge.releases.reading import read_table
    from glotforge.scoring.entities import score_ner
    from glotforge.scoring.events import score_events
    from glotforge.scoring.ordering import score_ordering
    from glotforge.scoring.simplification import score_simplification
    from glotforge.spans import LabelledSentence, Projection, Span
    from glotforge.stages.labelled import project_file
    from glotforge.stages.ordering import order
    from glotforge.stages.projection import project
    from glotforge.stages.readability import Jargon, Rating, find_jargon, rate
    from glotforge.stages.simplification import simplify
    from glotforge.stages.tagging import tag
    from glotforge.stages.text import segment, translate
    from glotforge.tagging import Tagged
    from glotforge.wikipedia.extract import extract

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
    "errors": ("GlotforgeError",),
    "releases.reading": ("read_table",),
    "scoring.entities": ("score_ner",),
    "scoring.events": ("score_events",),
    "scoring.ordering": ("score_ordering",),
    "scoring.simplification": ("score_simplification",),
    "spans": ("LabelledSentence", "Projection", "Span"),
    "stages.labelled": ("project_file",),
    "stages.ordering": ("order",),
    "stages.projection": ("project",),
    "stages.readability": ("Jargon", "Rating", "find_jargon", "rate"),
    "stages.simplification": ("simplify",),
    "stages.tagging": ("tag",),
    "stages.text": ("segment", "translate"),
    "tagging": ("Tagged",),
    "wikipedia.extract": ("extract",),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
