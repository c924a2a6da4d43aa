"""What the functions of the Python API share."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from glotforge.config import SETTINGS_FILE

if TYPE_CHECKING:
    from glotforge.workspace.model_cache import ModelCache


def open_models(workspace: str | Path, translator: str | Path | None = None) -> "ModelCache":
    """A workspace's models. The default folder, ".", need not be a workspace.

    `translator` replaces the configured one. The imports are here so that `segment` does not wait for them.
    """
    from glotforge.catalogue import TABLES, open_workspace
    from glotforge.workspace.model_cache import ModelCache, NoWorkspace, pretrained_name

    # Settings that are misnamed, or behind a broken link, must not be passed over.
    has_settings = any(map(os.path.lexists, (SETTINGS_FILE, f"{SETTINGS_FILE}.txt")))
    is_meant = Path(workspace) != Path() or has_settings
    opened = open_workspace(workspace) if is_meant else NoWorkspace.of(TABLES)
    settings = opened.settings
    if translator and (name := pretrained_name(translator)) != settings.translation.model:
        # The tokenizer and the tuning on markers belong to the configured translator.
        changes = {
            "translation": settings.translation.model_copy(update={"model": name, "tokenizer": None}),
            "projection": settings.projection.model_copy(update={"tuning": None}),
        }
        opened = replace(opened, settings=settings.model_copy(update=changes))
    return ModelCache(opened)
