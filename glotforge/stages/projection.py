"""Carries labelled spans onto translations."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from glotforge.errors import ModelError
from glotforge.progress import notice
from glotforge.projection.settings import method_named
from glotforge.spans import LabelledSentence, Projection
from glotforge.stages.common import open_shelf, tracked

PROJECTED_AT_ONCE = 128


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
    from glotforge.projection.projector import check_input, open_projector

    method = method_named(method)
    sentences, templates = list(sentences), None if onto is None else list(onto)
    check_input(sentences, templates)
    shelf = open_shelf(workspace)
    projector = open_projector(shelf, method)
    languages = shelf.workspace.language(source), shelf.workspace.language(target)
    if lack := projector.lack(*languages, given=templates is not None):
        raise ModelError(lack)
    for note in projector.notes(*languages):
        notice(note)
    projections: list[Projection] = []
    for chunk in tracked("projecting", sentences, PROJECTED_AT_ONCE):
        given = None if templates is None else templates[len(projections) : len(projections) + len(chunk)]
        projections += projector.project(chunk, *languages, given)
    return projections
