"""Opens taggers as the workspace's settings say. PyTorch is imported only when one is needed."""

from pathlib import Path
from typing import TYPE_CHECKING

from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache

if TYPE_CHECKING:
    from glotforge.tasks.ner.tagger import Tagger


def trained_tagger(models: ModelCache, name: str | None) -> "Tagger":
    """An experiment's tagger. None means the default experiment."""
    return _load(models.workspace, models.trained("ner", name))


def published_tagger(workspace: Workspace, name: str) -> "Tagger":
    """A tagger from the hub, or from a folder."""
    return _load(workspace, workspace.hub.fetch(name).folder)


def _load(workspace: Workspace, folder: Path) -> "Tagger":
    from glotforge.tasks.ner.tagger import Tagger

    tagger = Tagger.load(folder)
    if workspace.settings.ner.int8:
        tagger.quantise()
    return tagger
