"""Gives a workspace a drafted language file for a wiki that has no rules."""

import difflib
from pathlib import Path

from glotforge.config import language_folder
from glotforge.formats.output import open_output
from glotforge.formats.text import read_text
from glotforge.languages import get_language
from glotforge.languages.codes import standard_code, wikipedias
from glotforge.languages.loader import language_files
from glotforge.util.errors import ConfigError
from glotforge.util.progress import log, notice
from glotforge.wikipedia import drafting
from glotforge.wikipedia.dump import open_dump
from glotforge.wikipedia.sources import wiki_name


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
    return "Give the code in the wiki's address, such as nl for nl.wikipedia.org."
