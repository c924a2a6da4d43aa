"""Carries labelled spans onto translations."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from glotforge.api.common import open_models
from glotforge.config.projection import method_named
from glotforge.spans import LabelledSentence, Projection
from glotforge.tasks.projection.silver import project_all
from glotforge.text.faithfulness import skipped_checks
from glotforge.util.errors import ModelError
from glotforge.util.progress import notice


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
    from glotforge.tasks.projection.projector import check_input, open_projector

    method = None if method is None else method_named(method)
    sentences, templates = list(sentences), None if onto is None else list(onto)
    check_input(sentences, templates)
    models = open_models(workspace)
    projector = open_projector(models, method or models.workspace.settings.projection.method)
    languages = models.workspace.language(source), models.workspace.language(target)
    if lack := projector.lack(*languages, given=templates is not None):
        raise ModelError(lack)
    for note in [*projector.notes(*languages), *(skipped_checks(*languages) if templates is None else [])]:
        notice(note)
    return list(project_all(projector, sentences, *languages, templates))
