"""Finds a language's file and completes it with what all wikis share."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from glotforge.formats.toml import load_toml
from glotforge.languages.codes import standard_code, wikipedias
from glotforge.languages.schema import BUNDLED, Language, Wikipedia
from glotforge.util.errors import ConfigError

ALL_WIKIS = BUNDLED / "_all_wikis.toml"


def known_languages(folder: Path | None = None) -> list[str]:
    """The codes that have a language file, bundled or in `folder`."""
    return sorted(language_files(folder))


def get_language(code: str, folder: Path | None = None) -> Language:
    """Load a language by its code: de, or DE, deu, de_AT. A file in `folder` replaces the bundled one."""
    files = language_files(folder)
    wanted = standard_code(code, files)
    if wanted not in files:
        raise ConfigError(f"There is no language file for {code!r}. {_remedy(wanted, sorted(files))}")
    path = files[wanted]
    language = _bundled(path) if path.parent == BUNDLED else load_toml(path, Language)
    if language.code != wanted:
        raise ConfigError(f'{path}: code is {language.code!r}. Write code = "{wanted}", or rename the file.')
    if "faithfulness" not in language.model_fields_set and (bundled := BUNDLED / f"{wanted}.toml").is_file():
        language = language.model_copy(update={"faithfulness": _bundled(bundled).faithfulness})
    if language.wikipedia is None:
        return language
    if not language.wikipedia.headings:
        raise ConfigError(f'{path}: wikipedia.headings is missing. List the plot headings, as in ["Plot"].')
    return language.model_copy(update={"wikipedia": with_shared_entries(language.wikipedia)})


def language_files(folder: Path | None) -> dict[str, Path]:
    """The file of each code. One in `folder` takes the place of a bundled one."""
    paths = [*_files_in(BUNDLED), *(sorted(folder.glob("*.toml")) if folder else ())]
    return {path.stem.lower(): path for path in paths if not path.name.startswith(("_", "."))}


def _remedy(code: str, known: list[str]) -> str:
    if code in wikipedias():
        return (
            f"Draft one for {wikipedias()[code].name} with `glotforge add-language {code} --dump FILE`, "
            f"or add languages/{code}.toml to the workspace."
        )
    return f"Choose one of {', '.join(known)}, or add languages/{code}.toml to the workspace."


@cache
def _files_in(unchanging: Path) -> list[Path]:
    return list(unchanging.glob("*.toml"))


@cache
def _bundled(path: Path) -> Language:
    """`status` asks for each language hundreds of times. Only a workspace's own files change meanwhile."""
    return Language.model_validate(tomllib.loads(path.read_text(encoding="utf-8")), context=BUNDLED)


@cache
def _all_wikis() -> Wikipedia:
    return load_toml(ALL_WIKIS, Wikipedia)


def with_shared_entries(own: Wikipedia) -> Wikipedia:
    """One wiki's rules, completed with what all wikis share."""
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
