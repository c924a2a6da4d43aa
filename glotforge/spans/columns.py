"""Finds the tokens and tags among the columns of a CoNLL file."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from glotforge.formats.row import field_key
from glotforge.spans.tags import TAG
from glotforge.util.errors import InputError
from glotforge.util.progress import notice

DOCUMENT_START = "-DOCSTART-"
LINES_SAMPLED = 5000
# CoNLL-U numbers a contraction 3-4 and an elided word 3.1, beside the words themselves.
INDEX = re.compile(r"[0-9]+([-.][0-9]+)?")
CONLLU_COLUMNS = 10
# The phrases of CoNLL-2000, and of CoNLL-2003's German files.
CHUNKS = frozenset({"NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "CONJP", "INTJ", "NC", "VC", "PC"})
_TOKEN_HEADING = re.compile(r"(tok|token|word|form)s?|text")
_TAG_HEADING = re.compile(r"(ner?|bio|iob|entity|gold)?(tag|label)s?|ner?|bio|iob2?|entity|gold|necoarse.*")
_PREDICTION_HEADING = re.compile(r"pred.*|guess.*")
_SENTENCE_HEADING = re.compile(r"sent(ence)?(id|idx|no|num|number|#)?")
_LANGUAGE_PREFIX = re.compile(r"(?:[a-z]{2,3}(?:-[a-z]+)*|simple):(?=\S)")


class Line(NamedTuple):
    """A line's number, text and columns. A line that ends a sentence has no columns."""

    number: int
    text: str
    cells: list[str]
    is_token: bool = False

    @classmethod
    def of_text(cls, number: int, text: str) -> "Line":
        """Split at tabs, or else at spaces."""
        if not text.strip() or text.startswith(DOCUMENT_START):
            return cls(number, text, [])
        # Not str.split(): a no-break space belongs to its token, as in the French "10 000".
        separator = "\t" if "\t" in text.strip(" \t") else " "
        return cls(number, text, [bare for cell in text.split(separator) if (bare := cell.strip(" \t"))])


@dataclass(frozen=True)
class Columns:
    """Which columns hold the token and the tag, and how many a line has."""

    count: int
    token: int
    tags: tuple[int, ...] = ()
    """Every column of tags, the one to read first."""
    rivals: tuple[int, ...] = ()
    """The other columns that may hold the entities."""
    key: str | None = None
    """What comes before the tag in CoNLL-U's MISC column, such as `name=`."""
    is_bare: bool = False
    """Whether the tag column holds bare labels or class numbers."""

    @property
    def tag(self) -> int | None:
        """The column to read."""
        return self.tags[0] if self.tags else None

    def tag_in(self, cell: str) -> str:
        """The tag in a cell of a tag column."""
        return cell if self.key is None else _attributes(cell).get(self.key, "O")

    def with_tag(self, cell: str, tag: str) -> str:
        """The cell, with this tag for its own."""
        if self.key is None:
            return tag
        return "|".join(key + value for key, value in (_attributes(cell) | {self.key: tag}).items())

    def announce(self, path: str | Path) -> None:
        """Say which column was read, if another might have been meant."""
        if self.rivals:
            notice(
                f"{path} has several columns of tags. Column {self.tags[0] + 1} was read; "
                f"`convert --tag-column {self.rivals[0] + 1}` reads another."
            )


def find_columns(lines: Sequence[Line]) -> Columns:
    """The columns that most of these lines have."""
    rows = [line.cells for line in lines if line.cells and not line.cells[0].startswith("#")]
    rows = rows or [line.cells for line in lines if len(line.cells) == 2 and TAG.fullmatch(line.cells[1])]
    if not rows:
        return Columns(count=1, token=0)
    [(count, _)] = Counter(map(len, rows)).most_common(1)
    columns = list(zip(*(row for row in rows if len(row) == count), strict=True))
    tags = [n for n in range(1, count) if 2 * _count_tags(columns[n]) >= len(columns[n])]
    is_numbered = count > 1 and 1 not in tags and all(map(INDEX.fullmatch, columns[0]))
    is_conllu = is_numbered and count == CONLLU_COLUMNS
    if is_conllu and (key := _tag_key(columns[-1])) is not None:
        return Columns(count, token=1, tags=(count - 1,), key=key)
    # UNER and GermEval put the main tags first; CoNLL-2003 puts them last, after its chunk tags.
    tags = tags if is_numbered else tags[::-1]
    chunks = [n for n in tags if _are_chunks(columns[n])]
    entities = _outermost_first([n for n in tags if n not in chunks], columns)
    if tags and not any(set(columns[n]) - set("Oo_-") for n in entities):
        # Beside chunks or an empty column, the entities may be bare labels or class numbers.
        others = [n for n in range(1 + is_numbered, count) if n not in tags]
        bare = [n for n in others if _are_bare_labels(columns[n], follows_chunks=n - 1 in chunks)]
        entities = [*bare[-1:], *entities]
    return Columns(count, int(is_numbered), (*entities, *chunks), tuple(entities[1:]))


def as_plain_columns(lines: Sequence[Line], path: str | Path) -> list[Line]:
    """The lines without a table's header row, or the language that WikiANN puts before each token."""
    lines = _without_header(lines, path)
    firsts = [line.cells[0] for line in lines[:LINES_SAMPLED] if line.cells]
    if len(firsts) < 2 or sum(bool(_LANGUAGE_PREFIX.match(first)) for first in firsts) < 0.95 * len(firsts):
        return list(lines)
    prefixes = (_LANGUAGE_PREFIX.match(line.text) for line in lines)
    return [
        Line.of_text(line.number, line.text[prefix.end() :]) if prefix else line
        for line, prefix in zip(lines, prefixes, strict=True)
    ]


def _without_header(lines: Sequence[Line], path: str | Path) -> Sequence[Line]:
    header = next((line for line in lines if line.cells and not line.text.startswith("#")), None)
    if header is None or _count_tags(header.cells[1:]):
        return lines
    separator = next((mark for mark in "\t,;" if mark in header.text), " ")
    names = [field_key(name) for name in _fields(header, separator, path)]
    token, tag, sentence = (
        next((n for n, name in enumerate(names) if heading.fullmatch(name)), None)
        for heading in (_TOKEN_HEADING, _TAG_HEADING, _SENTENCE_HEADING)
    )
    if token is None or tag is None:
        return lines
    rest = [line for line in lines if line is not header]
    if token == 0 and sentence is None and separator in "\t ":
        return rest
    tags = [
        n for n, name in enumerate(names) if _TAG_HEADING.fullmatch(name) or _PREDICTION_HEADING.match(name)
    ]
    return list(_table_lines(rest, path, separator, len(names), [token, *tags], sentence))


def _table_lines(
    lines: Sequence[Line],
    path: str | Path,
    separator: str,
    count: int,
    kept: Sequence[int],
    sentence: int | None,
) -> Iterator[Line]:
    """The kept columns of each row. A sentence ends where its id changes; an empty id carries on."""
    current = ""
    for line in lines:
        fields = [field.strip(" ") for field in _fields(line, separator, path)] if line.cells else []
        if not any(fields) or (line.text.startswith("#") and len(fields) != count):
            yield line if any(fields) else Line(line.number, "", [])
            continue
        if len(fields) != count or not all(fields[n] for n in kept):
            raise InputError(f"{path}, line {line.number}: the row does not fill the header's columns.")
        if sentence is not None and fields[sentence] not in ("", current):
            current = fields[sentence]
            yield Line(line.number, "", [])
        yield Line.of_text(line.number, "\t".join(fields[n] for n in kept))


def _fields(line: Line, separator: str, path: str | Path) -> list[str]:
    if separator in "\t ":
        return line.text.split("\t") if separator == "\t" else line.cells
    try:
        return next(csv.reader([line.text], delimiter=separator))
    except csv.Error as error:
        raise InputError(f"{path}, line {line.number}: this is not a row of a table ({error}).") from None


def _count_tags(cells: Sequence[str]) -> int:
    return sum(bool(TAG.fullmatch(cell)) for cell in cells)


def _are_bare_labels(cells: Sequence[str], follows_chunks: bool) -> bool:
    outside = cells.count("O") + cells.count("0")
    return 4 * outside > len(cells) or (follows_chunks and all(map(str.isupper, cells)))


def _are_chunks(cells: Sequence[str]) -> bool:
    labels = [cell[2:] for cell in cells if cell[2:]]
    return 3 * sum(label in CHUNKS for label in labels) > len(labels)


def _outermost_first(tags: Sequence[int], columns: Sequence[Sequence[str]]) -> list[int]:
    """A column of nested entities marks only tokens that another marks. One that marks them all is no NER."""
    marked = {n: {row for row, cell in enumerate(columns[n]) if cell not in "Oo_-"} for n in tags}
    outer = [rows for rows in marked.values() if len(rows) < len(columns[0])]
    return sorted(tags, key=lambda n: not marked[n] or any(marked[n] < rows for rows in outer))


def _attributes(cell: str) -> dict[str, str]:
    parts = (part.partition("=") for part in cell.split("|") if part != "_")
    return {(key + mark if mark else ""): (value if mark else key) for key, mark, value in parts}


def _tag_key(cells: Sequence[str]) -> str | None:
    values = defaultdict(list)
    for cell in cells:
        for key, value in _attributes(cell).items():
            values[key].append(value)
    keys = [key for key, found in values.items() if 2 * _count_tags(found) > len(found)]
    return max(keys, key=lambda key: (not _are_chunks(values[key]), len(values[key])), default=None)
