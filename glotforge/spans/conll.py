"""Reads and writes CoNLL files: a token on each line, and a blank line between sentences."""

import json
import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from glotforge.formats.output import open_output
from glotforge.formats.text import TextFile, open_text
from glotforge.spans import LabelledSentence
from glotforge.util.errors import InputError
from glotforge.util.progress import notice

TAG = re.compile(r"O|[BIESLU]-\S+", re.IGNORECASE)
# CoNLL-U numbers a contraction 3-4 and an elided word 3.1, beside the words themselves.
INDEX = re.compile(r"[0-9]+([-.][0-9]+)?")
BILOU_AS_BIOES = {"L": "E", "U": "S"}
LINES_SAMPLED = 5000
DOCUMENT_START = "-DOCSTART-"
PROBLEM_COMMENT = "# projection_problem = "
# The token lines of a sentence with a problem, as a JSON list, so that other readers skip them.
PARTIAL_COMMENT = "# partial = "
_STRING = r'"(?:[^"\\\x00-\x1f]|\\["\\bfnrt]|\\u00[0-9a-f]{2})*+"'
_PARTIAL = re.compile(rf"{PARTIAL_COMMENT}(\[{_STRING}(?:, {_STRING})*+\])\s*")


class Line(NamedTuple):
    """A line's number, text and columns. A line that ends a sentence has no columns."""

    number: int
    text: str
    cells: list[str]
    is_token: bool = False


@dataclass(frozen=True)
class Columns:
    """Which columns hold the token and the tag, and how many a line has."""

    count: int
    token: int
    tags: tuple[int, ...] = ()
    """Every column of tags, the one to read first."""

    @property
    def tag(self) -> int | None:
        """The column to read."""
        return self.tags[0] if self.tags else None


@dataclass(frozen=True)
class Block:
    """A sentence, and every line since the sentence before it, so that it can be written as it was."""

    sentence: LabelledSentence
    lines: tuple[Line, ...]
    columns: Columns

    @property
    def problem(self) -> str | None:
        """Why the sentence lacks spans, where a projection marked it so."""
        marks = (line.text for line in self.lines if line.text.startswith(PROBLEM_COMMENT))
        return next((mark.removeprefix(PROBLEM_COMMENT).strip() for mark in marks), None)


def read_conll(path: str | Path, labelled: bool = True) -> list[LabelledSentence]:
    """The sentences of a file tagged in BIO, IOB1 or BIOES. Unless `labelled`, tags are ignored or absent."""
    with open_text(path) as file:
        blocks = read_blocks(file, labelled)
    whole = [block.sentence for block in blocks if not (labelled and block.problem)]
    if len(whole) < len(blocks):
        notice(
            f"{path}: sentences left out, as they are marked with a problem: {len(blocks) - len(whole):,}."
        )
    return whole


def read_blocks(file: TextFile, labelled: bool = True) -> list[Block]:
    """The same sentences, with their comments, document starts and other columns."""
    lines, path = list(_lines(file.lines())), file.path
    columns = _find_columns(lines[:LINES_SAMPLED])
    if labelled and columns.tag is None:
        raise InputError(
            f"{path} has no column of tags such as O and B-PER. "
            "Write a token and its tag on each line, with a blank line between sentences."
        )
    blocks = [
        Block(_sentence([line for line in group if line.is_token], columns, labelled, path), group, columns)
        for group in _groups(lines, columns)
    ]
    if not blocks:
        raise InputError(f"{path} has no sentences. Check that it is the file you meant.")
    return blocks


def retagged(block: Block, column: int, path: str | Path, strict: bool = True) -> Block:
    """The sentence with the tags of another column. Unless `strict`, what is no tag there counts as O."""
    cells = ((line.cells[column], f"{path}, line {line.number}") for line in block.lines if line.is_token)
    tags = [read_tag(cell, place) if strict or TAG.fullmatch(cell) else "O" for cell, place in cells]
    return replace(block, sentence=LabelledSentence.from_tags(block.sentence.tokens, tags))


def sample_columns(file: TextFile) -> tuple[list[Line], Columns]:
    """A file's first lines, and the columns that they would have as CoNLL."""
    lines = list(islice(_lines(file.lines()), LINES_SAMPLED))
    return lines, _find_columns(lines)


def write_conll(sentences: Iterable[LabelledSentence], path: str | Path | None) -> None:
    """Write `token TAG` lines in BIO."""
    with open_output(path) as output:
        for number, sentence in enumerate(sentences, 1):
            output.write("\n".join(token_lines(sentence.tokens, sentence.tags, number)) + "\n\n")


def token_lines(tokens: Sequence[str], tags: Sequence[str], number: int) -> Iterator[str]:
    """The `token TAG` lines of the sentence with this number."""
    if not tokens:
        raise InputError(f"Sentence {number} has no tokens. Remove it from the input.")
    for token, tag in zip(tokens, tags, strict=True):
        if not token.strip(" ") or re.search("[\t\r\n]", token):
            raise InputError(
                f"Sentence {number} has the token {token!r}, which a CoNLL line cannot hold. "
                "Remove it from the input."
            )
        separator = "\t" if " " in token else " "
        yield f"{token}{separator}{tag}"


def _lines(texts: Iterable[str]) -> Iterator[Line]:
    for number, written in enumerate(texts, 1):
        partial = _PARTIAL.fullmatch(written)
        for text in json.loads(partial[1]) if partial else [written]:
            yield Line(number, text, _split(text))


def _groups(lines: Sequence[Line], columns: Columns) -> list[tuple[Line, ...]]:
    """The lines of each sentence. What follows the last sentence stays with it."""
    groups: list[tuple[Line, ...]] = []
    group: list[Line] = []
    has_tokens = False
    for line in lines:
        if has_tokens and not line.cells:
            groups.append(tuple(group))
            group, has_tokens = [], False
        is_token = _is_token(line.cells, columns)
        group.append(Line(line.number, line.text, line.cells, is_token))
        has_tokens |= is_token
    if has_tokens:
        groups.append(tuple(group))
    elif groups:
        groups[-1] += tuple(group)
    return groups


def _split(line: str) -> list[str]:
    if not line.strip() or line.startswith(DOCUMENT_START):
        return []
    # Not str.split(): a no-break space belongs to its token, as in the French "10 000".
    separator = "\t" if "\t" in line.strip(" \t") else " "
    return [stripped for cell in line.split(separator) if (stripped := cell.strip(" \t"))]


def _find_columns(lines: Sequence[Line]) -> Columns:
    rows = [line.cells for line in lines if line.cells and not line.cells[0].startswith("#")]
    rows = rows or [line.cells for line in lines if len(line.cells) == 2 and TAG.fullmatch(line.cells[1])]
    if not rows:
        return Columns(count=1, token=0)
    [(count, _)] = Counter(map(len, rows)).most_common(1)
    rows = [row for row in rows if len(row) == count]
    tag_columns = [
        column
        for column in range(1, count)
        if 2 * sum(bool(TAG.fullmatch(row[column])) for row in rows) >= len(rows)
    ]
    if count > 1 and 1 not in tag_columns and all(INDEX.fullmatch(row[0]) for row in rows):
        # UNER and GermEval put the main tags first; CoNLL-2003 puts them last, after its chunk tags.
        return Columns(count, token=1, tags=tuple(tag_columns))
    return Columns(count, token=0, tags=tuple(reversed(tag_columns)))


def _is_token(cells: Sequence[str], columns: Columns) -> bool:
    if not cells:
        return False
    if columns.token == 1:
        return not cells[0].startswith("#") and not re.fullmatch(r"[0-9]+[-.][0-9]+", cells[0])
    if not cells[0].startswith("#"):
        return True
    if len(cells) != columns.count:
        return False
    if columns.tag is not None:
        return bool(TAG.fullmatch(cells[columns.tag]))
    return not any(character.islower() for cell in cells[1:] for character in cell)


def _sentence(lines: Sequence[Line], columns: Columns, labelled: bool, path: str | Path) -> LabelledSentence:
    for number, _, cells, _ in lines:
        is_bare_token = not labelled and len(cells) == 1 and columns.token == 0
        if len(cells) != columns.count and not is_bare_token:
            raise InputError(
                f"{path}, line {number}: {reprlib.repr(' '.join(cells))} has {len(cells)} "
                f"column{'s' * (len(cells) != 1)} where other lines have {columns.count}. "
                "Give each token a line like the others, with tabs if it holds a space."
            )
    tokens = [line.cells[columns.token] for line in lines]
    if not labelled or columns.tag is None:
        return LabelledSentence(tuple(tokens))
    return LabelledSentence.from_tags(
        tokens, [read_tag(line.cells[columns.tag], f"{path}, line {line.number}") for line in lines]
    )


def read_tag(tag: str, place: str) -> str:
    """A tag of any scheme, as `LabelledSentence.from_tags` takes it."""
    if not TAG.fullmatch(tag):
        raise InputError(
            f"{place}: {reprlib.repr(tag)} is not a tag. "
            "Write O, or a label after B-, I-, E- or S-, such as B-PER."
        )
    tag = tag.upper() if tag[0].islower() else tag
    return BILOU_AS_BIOES.get(tag[0], tag[0]) + tag[1:]
