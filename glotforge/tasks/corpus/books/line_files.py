"""Reads texts that are aligned by line: one file a language, or one table with a column a language."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.formats.compression import content_suffix
from glotforge.formats.row import find_field, list_names
from glotforge.formats.rows import JSON_SUFFIXES, TABLE_SUFFIXES, stream_rows
from glotforge.formats.text import read_lines
from glotforge.tasks.corpus.books.texts import AlignedText, row_of
from glotforge.util.errors import InputError

CodeOf = Callable[[str], str | None]
"""Our code for a language, however a user spelt it; None if it is no language."""
Note = Callable[[str], None]

NTREX_DOCUMENTS = "DOCUMENT_IDS.tsv"
_ENDINGS = re.compile(r"(\.(txt|csv|tsv|tab|xlsx|jsonl|ndjson|json))?(\.(gz|bz2|xz))?$", re.IGNORECASE)
_LANGUAGE = re.compile(r"(?:(.*)[._-])?([A-Za-z]{2,3})")
_REGION = re.compile(r"(?<=[._-][a-z]{2})[-_][A-Z]{2}$|(?<=[._-][a-z]{3})[-_][A-Z]{2}$")
_HEADING = re.compile(r"\s*<h[1-6]>")
_STYLES = re.compile(r"</?(?:i|b|u|em|strong)>")
_BREAKS = re.compile(r"<(?:delimiter|br ?/?|img\d*)>")


def read_texts(
    files: Sequence[Path], root: Path, codes: Sequence[str], code_of: CodeOf, note: Note
) -> Iterator[AlignedText]:
    """Tables, and sets of files named `<text>_<language>.txt`, `<text>.<language>` or `<language>.txt`."""
    by_text: dict[str, dict[str, Path]] = defaultdict(dict)
    unread = []
    for path in files:
        folders = path.relative_to(root).parts[:-1]
        if content_suffix(path) in (*TABLE_SUFFIXES, *JSON_SUFFIXES):
            yield _read_table(path, "/".join([*folders, path.name]), codes, code_of)
            continue
        stem, code = _stem_and_language(path, code_of)
        if code is None:
            unread.append(path.name)
        elif code in codes:
            name = "/".join(dict.fromkeys(filter(None, [*folders, stem]))) or root.name
            if (other := by_text[name].setdefault(code, path)) != path:
                raise InputError(f"{other} and {path} are both {name} in {code}. Keep one.")
    if unread:
        note(f"Not read, since no known language's code ends their names: {list_names(unread)}.")
    for name, paths in by_text.items():
        rows = _side_by_side(paths)
        yield AlignedText(name, [_without_markup(row) for row in rows])


def read_ntrex(files: Sequence[Path], root: Path, codes: Sequence[str], code_of: CodeOf) -> AlignedText:
    """All the news as one text, with a break between documents. English is the source, not a reference."""
    paths = {"": root / NTREX_DOCUMENTS}
    # The shortest name wins: fra before fra-CA, and ref before ref-2.
    for path in sorted(files, key=lambda path: (len(path.name), path.name)):
        code = _stem_and_language(path, code_of)[1]
        if code and code in codes:
            paths.setdefault(code, path)
    rows: list[dict[str, str]] = []
    current = None
    for cells in _side_by_side(paths):
        if (document := cells.pop("")) != current:
            rows.append({})
            current = document
        rows.append(row_of(cells))
    return AlignedText("news", rows)


def _stem_and_language(path: Path, code_of: CodeOf) -> tuple[str, str | None]:
    found = _LANGUAGE.fullmatch(_REGION.sub("", _ENDINGS.sub("", path.name, count=1)))
    return (found[1] or "", code_of(found[2])) if found else ("", None)


def _side_by_side(paths: Mapping[str, Path]) -> list[dict[str, str]]:
    lines = {code: read_lines(path) for code, path in paths.items()}
    filled = {
        code: max((n for n, line in enumerate(texts, 1) if line.strip()), default=0)
        for code, texts in lines.items()
    }
    longest, shortest = max(lines, key=filled.__getitem__), min(lines, key=lambda code: len(lines[code]))
    if len(lines[shortest]) < filled[longest]:
        raise InputError(
            f"{paths[shortest]} has {len(lines[shortest]):,} lines, and {paths[longest]} has "
            f"{filled[longest]:,}. Give them the same lines, and leave an untranslated one blank."
        )
    return [{code: texts[n] for code, texts in lines.items()} for n in range(filled[longest])]


def _without_markup(cells: Mapping[str, str]) -> dict[str, str]:
    if any(map(_HEADING.match, cells.values())):
        return {}
    return row_of({code: _BREAKS.sub(" ", _STYLES.sub("", text)) for code, text in cells.items()})


def _read_table(path: Path, name: str, codes: Sequence[str], code_of: CodeOf) -> AlignedText:
    rows: list[dict[str, str]] = []
    current = None
    for row in stream_rows(path, [SOURCE_LANGUAGE]):
        column = find_field("document", row, row.place)
        if column and row[column] not in (current, None, ""):
            rows.append({})
            current = row[column]
        columns = {code: field for field in row if (code := code_of(field)) and code in codes}
        cells = {code: row.text(field) for code, field in columns.items() if row[field] not in (None, "")}
        rows.append(_without_markup(cells))
    return AlignedText(name, rows)
