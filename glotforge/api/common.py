"""What the single stages share."""

from pathlib import Path
from typing import TYPE_CHECKING

from glotforge.catalogue import open_workspace

if TYPE_CHECKING:
    from glotforge.workspace.model_cache import ModelCache


def open_models(workspace: str | Path) -> "ModelCache":
    # Imported here, so that `segment` does not wait for the lake and the models.
    from glotforge.workspace.model_cache import ModelCache

    return ModelCache(open_workspace(workspace))
