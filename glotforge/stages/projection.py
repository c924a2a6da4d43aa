"""Carries labelled spans onto translations."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from glotforge.errors import ConfigError, InputError
from glotforge.spans import LabelledSentence, Projection
from glotforge.stages.common import open_shelf, tracked

if TYPE_CHECKING:
    pass

PROJECTED_AT_ONCE = 64
METHODS = ("codec",)


def project(
    sentences: Iterable[LabelledSentence],
    source: str,
    target: str,
    method: str = "codec",
    *,
    onto: Iterable[Sequence[str]] | None = None,
    workspace: str | Path = ".",
) -> list[Projection]:
    """Carry each sentence's spans onto its machine translation, or onto the matching tokens of `onto`."""
    if method.lower() not in METHODS:
        raise ConfigError(
            f"There is no projection method called {method!r}. Choose from {', '.join(METHODS)}."
        )
    sentences, templates = list(sentences), None if onto is None else list(onto)
    if templates is not None and len(templates) != len(sentences):
        raise InputError(
            f"The source has {len(sentences)} sentences and the target {len(templates)}. Give one for each."
        )
    shelf = open_shelf(workspace)
    direction = shelf.translator.files.direction(*map(shelf.workspace.language, (source, target)))
    projections: list[Projection] = []
    for chunk in tracked("projecting", sentences, PROJECTED_AT_ONCE):
        given = None if templates is None else templates[len(projections) : len(projections) + len(chunk)]
        projections += shelf.projector.project(chunk, direction, given)
    return projections
