"""The workspace's list of stories to leave out."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from glotforge.formats.output import open_output, taking_turns
from glotforge.formats.row import Row, field_key, find_field
from glotforge.formats.rows import TABLE_SUFFIXES, stream_rows
from glotforge.formats.text import read_lines
from glotforge.util.errors import InputError
from glotforge.util.folders import is_blank_file

EXCLUDED = "excluded"
"""The reason under which they are dropped."""
EXCLUSIONS_FILE = "excluded.txt"

# A word processor's file is taken too, so that it is refused and not overlooked.
_FILE_NAME = re.compile(r"excluded(\.txt)?(\.(txt|csv|tsv|xlsx|docx|rtf))?", re.IGNORECASE)
_DECORATION = re.compile(r"^[-*•]\s+|(^|\s)#(\s.*|$)|^#.*")
_FIRST_CELL = re.compile(r'"((?:[^"]|"")*)"|(.*?)(?=[,;](?! )|$)')
_URL = re.compile(r"(?:https?://)?([\w-]+)\.(?:m\.)?wikipedia\.org/wiki/([^?#]+).*")
_COLUMNS = ("story_id", "id", "title")
_AS_TYPED = str.maketrans("_‘’“”„«»–—", ' \'\'"""""--', "\u200b\u200c\u200e\u200f\ufeff")


class Line(NamedTuple):
    """An entry. `wiki` is set where a URL names one."""

    place: str
    name: str
    wiki: str | None = None


def name_key(name: str) -> str:
    """What is left of a title or an id without its case, spacing, style of punctuation and outer quotes."""
    plain = " ".join(unicodedata.normalize("NFKC", name).casefold().translate(_AS_TYPED).split())
    return plain.strip("\"' ") or plain


def parse_name(written: str, place: str = "") -> Line:
    """An id, a title, or a page's URL."""
    url = _URL.fullmatch(written)
    return Line(place, unquote(url[2]), url[1].lower()) if url else Line(place, written)


def exclusion_files(root: Path) -> list[Path]:
    """excluded.txt, under whichever name an editor or a spreadsheet saved it."""
    return sorted(path for path in root.iterdir() if _FILE_NAME.fullmatch(path.name) and path.is_file())


class Exclusions:
    """Story ids, Wikidata ids, titles and URLs, one a line."""

    def __init__(self, files: Iterable[Path] = ()) -> None:
        self.lines = [line for path in files for line in _read(path)]
        self._by_key = defaultdict(list)
        for line in self.lines:
            self._by_key[name_key(line.name)].append(line)

    def naming(self, story: Mapping[str, Any], wiki: str) -> list[Line]:
        """The lines that name a story of this wiki."""
        keys = dict.fromkeys(name_key(story[column]) for column in ("story_id", "work_id", "title"))
        return [line for key in keys for line in self._by_key.get(key, ()) if line.wiki in (None, wiki)]


def add_exclusions(root: Path, lines: Iterable[str]) -> list[str]:
    """Append those lines whose entry is not listed yet, and return them."""
    with taking_turns(root):
        path, listed = root / EXCLUSIONS_FILE, Exclusions(exclusion_files(root)).lines
        known = {name_key(line.name) for line in listed if line.wiki is None}
        new = [line for line in lines if name_key(_DECORATION.sub("", line)) not in known]
        if new:
            old = [] if not path.is_file() or is_blank_file(path) else read_lines(path)
            with open_output(path) as file:
                file.writelines(f"{line}\n" for line in (*old, *new))
    return new


def _read(path: Path) -> list[Line]:
    if is_blank_file(path):
        return []
    for column in _COLUMNS if path.suffix.lower() in TABLE_SUFFIXES else ():
        with suppress(InputError):  # A table with none of these headings is a list, and is read as one.
            entries = ((row.place, _entry(row)) for row in stream_rows(path, [column]))
            return [parse_name(name, place.replace(str(path), path.name)) for place, name in entries if name]
    return list(_listed(path))


def _entry(row: Row) -> str:
    """The most exact name in a table's row. A bare number in `id` only counts the rows."""
    columns = filter(None, (find_field(column, row, row.place) for column in _COLUMNS))
    names = [row.text(column).strip() for column in columns if row[column] not in (None, "")]
    return next((name for name in names if not name.isdigit()), names[-1] if names else "")


def _listed(path: Path) -> Iterator[Line]:
    for number, line in enumerate(read_lines(path), 1):
        entry = _DECORATION.sub("", line.strip().partition("\t")[0]).strip()
        if path.suffix.lower() == ".csv" and (cell := _FIRST_CELL.match(entry)):
            entry = cell[0] if cell[1] is None else cell[1].replace('""', '"')
        is_header = number == 1 and field_key(entry) in map(field_key, _COLUMNS)
        if entry and not is_header:
            yield parse_name(entry, f"{path.name}, line {number}")
