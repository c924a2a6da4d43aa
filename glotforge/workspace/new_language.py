"""Adds a language to `glotforge.toml`, keeping the user's layout, and drafts its rules if it has none."""

import difflib
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit

from glotforge.config import SETTINGS_FILE, language_folder
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.config.settings import Settings
from glotforge.formats.output import open_output
from glotforge.formats.text import read_text
from glotforge.formats.toml import parse_toml
from glotforge.languages import get_language
from glotforge.languages.codes import standard_code, wikipedias
from glotforge.languages.loader import language_files
from glotforge.translation.machines import ByModel
from glotforge.util.errors import ConfigError, InputError
from glotforge.util.progress import log, notice
from glotforge.wikipedia import drafting
from glotforge.wikipedia.dump import open_dump
from glotforge.wikipedia.sources import is_json_lines, wiki_name
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache
from glotforge.workspace.translators import translator_for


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
        dump = dump.resolve()
        name = dump.relative_to(workspace.root) if dump.is_relative_to(workspace.root) else dump
        document.setdefault("data", {}).setdefault("dumps", {})[code] = [name.as_posix()]
        changed.append("data.dumps")
    if code not in (SOURCE_LANGUAGE, *settings.targets):
        translator = translator_for(ModelCache(workspace), workspace.language(SOURCE_LANGUAGE), language)
        if not (isinstance(translator, ByModel) and translator.reason_unsupported):
            document.setdefault("targets", []).append(code)
            changed.append("targets")
        else:
            model = settings.translator_of(SOURCE_LANGUAGE, code).model
            notice(f"{code} is not added as a target: {model} lacks that language. Add one of [translators].")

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


def draft_if_needed(root: Path, code: str, dump: Path | None) -> Path | None:
    """Refuse an unknown code. Draft wiki rules from `dump` if there are none, and return their file.

    It does not open the workspace, whose settings may already name the language that has no file.
    """
    folder = language_folder(root)
    if folder is None:
        return None
    files = language_files(folder)
    code = standard_code(code, files)
    if code not in files and code not in wikipedias():
        raise ConfigError(f"There is no Wikipedia with the code {code!r}. {_suggestion(code)}")
    if dump is None or (code in files and get_language(code, folder).wikipedia):
        return None
    if (origin := open_dump(dump).wiki) not in (None, wiki_name(code)):
        notice(f"{dump.name} says that it is from {origin}. It is read as {code}.")
    draft = drafting.draft_rules(dump)
    if code in files:
        text = f"{read_text(files[code]).rstrip()}\n\n{drafting.wikipedia_table(draft)}"
    else:
        text = drafting.language_file(wikipedias()[code], draft)
    is_own = code in files and files[code].parent == folder
    path = files[code] if is_own else folder / f"{code}.toml"
    folder.mkdir(exist_ok=True)
    with open_output(path) as file:
        file.write(text)
    log.info("%s", drafting.summary(draft))
    notice(f"Drafted {path} from {draft.articles:,} articles. Check it against the examples in it.")
    return path


def _suggestion(written: str) -> str:
    by_name = {wiki.name.lower(): wiki for wiki in wikipedias().values()}
    if close := difflib.get_close_matches(written, by_name, n=1, cutoff=0.8):
        return f"Did you mean {by_name[close[0]].code} ({by_name[close[0]].name})?"
    return "Give the code in the wiki's URL, such as nl for nl.wikipedia.org."
