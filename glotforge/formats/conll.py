"""Reads and writes CoNLL files: a token on each line, and a blank line between sentences."""

import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from glotforge.errors import InputError
from glotforge.formats.output import open_output
from glotforge.formats.text import open_text
from glotforge.spans import LabelledSentence

TAG = re.compile(r"O|[BIESLU]-\S+", re.IGNORECASE)
# CoNLL-U numbers a contraction 3-4 and an elided word 3.1, beside the words themselves.
INDEX = re.compile(r"[0-9]+([-.][0-9]+)?")
BILOU_AS_BIOES = {"L": "E", "U": "S"}
LINES_SAMPLED = 5000


class Line(NamedTuple):
    """A line's number and columns. A line that ends a sentence has no columns."""

    number: int
    cells: list[str]


@dataclass(frozen=True)
class Columns:
    """Which columns hold the token and the tag, and how many a line has."""

    count: int
    token: int
    tag: int | None


def read_conll(path: str | Path, labelled: bool = True) -> list[LabelledSentence]:
    """The sentences of a file tagged in BIO, IOB1 or BIOES. Unless `labelled`, tags are ignored or absent."""
    with open_text(path) as file:
        lines = [Line(number, _split(line)) for number, line in enumerate(file.lines(), 1)]
    columns = _find_columns(lines[:LINES_SAMPLED])
    if labelled and columns.tag is None:
        raise InputError(
            f"{path} has no column of tags such as O and B-PER. "
            "Write a token and its tag on each line, with a blank line between sentences."
        )
    kept = (line for line in lines if _is_token_or_blank(line.cells, columns))
    sentences = [
        _sentence(list(block), columns, labelled, path)
        for has_tokens, block in groupby(kept, key=lambda line: bool(line.cells))
        if has_tokens
    ]
    if not sentences:
        raise InputError(f"{path} has no sentences. Check that it is the file you meant.")
    return sentences


def write_conll(
    sentences: Iterable[LabelledSentence], path: str | Path | None, comments: Mapping[int, str] | None = None
) -> None:
    """Write `token TAG` lines in BIO. `comments` go above the sentences with those indexes."""
    with open_output(path) as output:
        for index, sentence in enumerate(sentences):
            if comments and index in comments:
                output.write(f"# {' '.join(comments[index].split())}\n")
            for token, tag in zip(sentence.tokens, sentence.tags, strict=True):
                if not token.strip(" ") or re.search("[\t\r\n]", token):
                    raise InputError(
                        f"Sentence {index + 1} has the token {token!r}, which a CoNLL line cannot hold. "
                        "Remove it from the input."
                    )
                separator = "\t" if " " in token else " "
                output.write(f"{token}{separator}{tag}\n")
            if not sentence.tokens:
                raise InputError(f"Sentence {index + 1} has no tokens. Remove it from the input.")
            output.write("\n")


def _split(line: str) -> list[str]:
    if not line.strip() or line.startswith("-DOCSTART-"):
        return []
    # Not str.split(): a no-break space belongs to its token, as in the French "10 000".
    separator = "\t" if "\t" in line.strip(" \t") else " "
    return [stripped for cell in line.split(separator) if (stripped := cell.strip(" \t"))]


def _find_columns(lines: Sequence[Line]) -> Columns:
    rows = [line.cells for line in lines if line.cells and not line.cells[0].startswith("#")]
    rows = rows or [line.cells for line in lines if len(line.cells) == 2 and TAG.fullmatch(line.cells[1])]
    if not rows:
        return Columns(count=1, token=0, tag=None)
    [(count, _)] = Counter(map(len, rows)).most_common(1)
    rows = [row for row in rows if len(row) == count]
    tag_columns = [
        column
        for column in range(1, count)
        if 2 * sum(bool(TAG.fullmatch(row[column])) for row in rows) >= len(rows)
    ]
    if count > 1 and 1 not in tag_columns and all(INDEX.fullmatch(row[0]) for row in rows):
        # UNER and GermEval put the main tags first; CoNLL-2003 puts them last, after its chunk tags.
        return Columns(count, token=1, tag=min(tag_columns, default=None))
    return Columns(count, token=0, tag=max(tag_columns, default=None))


def _is_token_or_blank(cells: Sequence[str], columns: Columns) -> bool:
    if not cells:
        return True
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
    for number, cells in lines:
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
    return LabelledSentence.from_tags(tokens, [_tag(line, columns.tag, path) for line in lines])


def _tag(line: Line, column: int, path: str | Path) -> str:
    tag = line.cells[column]
    if not TAG.fullmatch(tag):
        raise InputError(
            f"{path}, line {line.number}: {reprlib.repr(tag)} is not a tag. "
            "Write O, or a label after B-, I-, E- or S-, such as B-PER."
        )
    tag = tag.upper() if tag[0].islower() else tag
    return BILOU_AS_BIOES.get(tag[0], tag[0]) + tag[1:]
