"""Finds a language's file and completes it with what all wikis share."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from glotforge.errors import ConfigError
from glotforge.languages.schema import Language, Wikipedia
from glotforge.validation import load_toml

BUNDLED = Path(__file__).parent
ALL_WIKIS = BUNDLED / "_all_wikis.toml"


def known_languages(folder: Path | None = None) -> list[str]:
    """The codes that have a language file, bundled or in `folder`."""
    return sorted(_language_files(folder))


def get_language(code: str, folder: Path | None = None) -> Language:
    """Load a language by its Wikipedia code, such as 'de'. A file in `folder` replaces the bundled one."""
    files = _language_files(folder)
    wanted = code.strip().lower()
    if wanted not in files:
        wanted = _aliases().get(wanted, wanted)
    if wanted not in files:
        raise ConfigError(
            f"There is no language file for {code!r}. Choose one of {', '.join(sorted(files))}, "
            f"or add languages/{wanted}.toml to the workspace."
        )
    path = files[wanted]
    language = load_toml(path, Language)
    if language.code != wanted:
        raise ConfigError(f'{path}: code is {language.code!r}. Write code = "{wanted}", or rename the file.')
    if language.wikipedia is None:
        return language
    if not language.wikipedia.headings:
        raise ConfigError(f'{path}: wikipedia.headings is missing. List the plot headings, as in ["Plot"].')
    return language.model_copy(update={"wikipedia": _with_shared_entries(language.wikipedia)})


def _language_files(folder: Path | None) -> dict[str, Path]:
    paths = [*BUNDLED.glob("*.toml"), *(sorted(folder.glob("*.toml")) if folder else ())]
    return {path.stem.lower(): path for path in paths if not path.name.startswith(("_", "."))}


@cache
def _aliases() -> dict[str, str]:
    table = tomllib.loads((BUNDLED / "_codes.toml").read_text(encoding="utf-8"))
    return {alias: code for code, aliases in table.items() for alias in aliases.split()}


@cache
def _all_wikis() -> Wikipedia:
    return load_toml(ALL_WIKIS, Wikipedia)


def _with_shared_entries(own: Wikipedia) -> Wikipedia:
    shared = _all_wikis()
    merged: dict[str, Any] = {
        key: entries + getattr(shared, key) for key, entries in own if isinstance(entries, tuple)
    }
    for key in ("infoboxes", "categories"):
        ours, theirs = getattr(own, key), getattr(shared, key)
        merged[key] = {kind: ours.get(kind, ()) + theirs.get(kind, ()) for kind in ours | theirs}
    redefined = {name.casefold() for name in (*own.templates, *own.silent_templates, *own.block_templates)}
    inherited = {
        name: formats for name, formats in shared.templates.items() if name.casefold() not in redefined
    }
    merged["templates"] = inherited | own.templates
    return own.model_copy(update=merged)
