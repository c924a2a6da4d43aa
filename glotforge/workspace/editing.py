"""Adds a language to `glotforge.toml`, keeping the user's comments and layout."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit

from glotforge.config import SETTINGS_FILE
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.config.settings import Settings
from glotforge.formats.output import open_output
from glotforge.formats.text import read_text
from glotforge.formats.toml import parse_toml
from glotforge.translation.directions import TranslationModel
from glotforge.util.errors import ConfigError, InputError
from glotforge.util.progress import notice
from glotforge.wikipedia.dump import open_dump
from glotforge.wikipedia.sources import is_json_lines
from glotforge.workspace.folder import Workspace


def add_language(workspace: Workspace, code: str, dump: Path | None = None) -> list[str]:
    """Add a wiki, and a target where the translator covers it. Returns the keys that changed."""
    settings, language = workspace.settings, workspace.language(code)
    code, path = language.code, workspace.root / SETTINGS_FILE
    document: Any = tomlkit.parse(read_text(path).replace("\r\n", "\n"))
    changed = []
    if language.wikipedia is None:
        lack = f"The language file of {code} has no [wikipedia] table"
        if dump is not None:
            raise ConfigError(f"{lack} to find plots with. Add one.")
        notice(f"{lack}, so it is not added as a wiki. To draft one, add --dump FILE.")
    elif code not in settings.wikis:
        document["wikis"].append(code)
        changed.append("wikis")
    if dump is not None:
        if not dump.is_file():
            raise InputError(f"{dump} is not a file. Give --dump a MediaWiki XML dump.")
        if not is_json_lines(dump):
            open_dump(dump)  # A wrong file is refused now, and not by the next run.
        document.setdefault("data", {}).setdefault("dumps", {})[code] = [
            _name_of(dump.resolve(), workspace.root)
        ]
        changed.append("data.dumps")
    if code not in (SOURCE_LANGUAGE, *settings.targets):
        translator = TranslationModel.fetch(workspace.hub, settings.translation, weights=False)
        if translator.covers(workspace.language(SOURCE_LANGUAGE), language):
            document.setdefault("targets", []).append(code)
            changed.append("targets")
        else:
            notice(f"{code} is not added as a target: {settings.translation.model} lacks that language.")

    if changed:
        text = tomlkit.dumps(document)
        updated = replace(workspace, settings=parse_toml(text, Settings, path))
        with open_output(path) as file:
            file.write(text)
        if code in updated.settings.wikis and code not in updated.wikis:
            notice(
                f"The wiki {code} has no input yet. Give it one with "
                f"`glotforge add-language {code} --dump FILE`."
            )
    return changed


def _name_of(dump: Path, root: Path) -> str:
    return dump.relative_to(root).as_posix() if dump.is_relative_to(root) else str(dump)
