"""What the functions of the Python API share."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glotforge.workspace.model_cache import ModelCache


def open_models(workspace: str | Path) -> "ModelCache":
    """A workspace's models. The imports are here so that `segment` does not wait for them."""
    from glotforge.catalogue import open_workspace
    from glotforge.workspace.model_cache import ModelCache

    return ModelCache(open_workspace(workspace))
