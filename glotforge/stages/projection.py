"""Carries labelled spans onto translations."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from glotforge.errors import ModelError
from glotforge.progress import notice
from glotforge.projection.settings import method_named
from glotforge.spans import LabelledSentence, Projection
from glotforge.stages.common import open_shelf
from glotforge.tagging.silver import project_all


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
    return list(project_all(projector, sentences, *languages, templates))
