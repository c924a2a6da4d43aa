"""What the functions of the Python API share."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from glotforge.config import SETTINGS_FILE
from glotforge.util.errors import ConfigError
from glotforge.util.user_code import split_reference

if TYPE_CHECKING:
    from glotforge.config.settings import Settings
    from glotforge.workspace.model_cache import ModelCache


def open_models(workspace: str | Path, translator: str | Path | None = None) -> "ModelCache":
    """A workspace's models. The default folder, ".", need not be a workspace.

    `translator` replaces the configured one. The imports are here so that `segment` does not wait for them.
    """
    from glotforge.catalogue import TABLES, open_workspace
    from glotforge.workspace.model_cache import ModelCache, NoWorkspace

    # Settings that are misnamed, or behind a broken link, must not be passed over.
    has_settings = any(map(os.path.lexists, (SETTINGS_FILE, f"{SETTINGS_FILE}.txt")))
    is_meant = Path(workspace) != Path() or has_settings
    opened = open_workspace(workspace) if is_meant else NoWorkspace.of(TABLES)
    settings = opened.settings
    if translator:
        opened = replace(opened, settings=_with_translator(settings, translator))
    return ModelCache(opened)


def _with_translator(settings: "Settings", translator: str | Path) -> "Settings":
    """One of `[translators]`, a function, or else a model. Only a file keeps to its own directions."""
    from glotforge.config.translation import TranslatorSettings
    from glotforge.workspace.model_cache import pretrained_name

    chosen = settings.translators.get(str(translator))
    if not chosen and ".py:" in str(translator):
        reference = str(Path(translator).expanduser().absolute())
        try:
            split_reference(reference)
        except ValueError as error:
            raise ConfigError(f"The translator is {translator}: {error}") from None
        chosen = TranslatorSettings(function=reference)
    changes: dict[str, object] = {"translators": {}}
    if chosen:
        changes["translators"] = {
            str(translator): chosen if chosen.file else chosen.model_copy(update={"targets": ()})
        }
    elif (name := pretrained_name(translator)) != settings.translation.model:
        changes["translation"] = settings.translation.model_copy(update={"model": name, "tokenizer": None})
    if chosen or "translation" in changes:  # The tuning on markers belongs to the configured translator.
        changes["projection"] = settings.projection.model_copy(update={"tuning": None})
    return settings.model_copy(update=changes)
