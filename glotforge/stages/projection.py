"""Carries labelled spans onto translations."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from glotforge.errors import ModelError
from glotforge.faithfulness import skipped_checks
from glotforge.progress import notice
from glotforge.projection.settings import method_named
from glotforge.spans import LabelledSentence, Projection
from glotforge.stages.common import open_shelf
from glotforge.tagging.silver import project_all


def project(
    sentences: Iterable[LabelledSentence],
    source: str,
    target: str,
    method: str | None = None,
    *,
    onto: Iterable[Sequence[str]] | None = None,
    workspace: str | Path = ".",
) -> list[Projection]:
    """Carry each sentence's spans onto its machine translation, or onto the matching tokens of `onto`.

    The default method is the workspace's `projection.method`.
    """
    from glotforge.projection.projector import check_input, open_projector

    method = None if method is None else method_named(method)
    sentences, templates = list(sentences), None if onto is None else list(onto)
    check_input(sentences, templates)
    shelf = open_shelf(workspace)
    projector = open_projector(shelf, method or shelf.workspace.settings.projection.method)
    languages = shelf.workspace.language(source), shelf.workspace.language(target)
    if lack := projector.lack(*languages, given=templates is not None):
        raise ModelError(lack)
    for note in [*projector.notes(*languages), *(skipped_checks(*languages) if templates is None else [])]:
        notice(note)
    return list(project_all(projector, sentences, *languages, templates))
