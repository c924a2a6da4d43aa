"""Reads and writes CoNLL files: a token on each line, and a blank line between sentences."""

import json
import re
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from glotforge.formats.output import open_output
from glotforge.formats.text import TextFile, open_text
from glotforge.spans import LabelledSentence
from glotforge.spans.columns import LINES_SAMPLED, Columns, Line, as_plain_columns, find_columns
from glotforge.spans.reading import Reading
from glotforge.spans.tags import TAG, read_tags
from glotforge.util.errors import InputError
from glotforge.util.progress import notice

PROBLEM_COMMENT = "# projection_problem = "
# The token lines of a sentence with a problem, as a JSON list, so that other readers skip them.
PARTIAL_COMMENT = "# partial = "
_STRING = r'"(?:[^"\\\x00-\x1f]|\\["\\bfnrt]|\\u00[0-9a-f]{2})*+"'
_PARTIAL = re.compile(rf"{PARTIAL_COMMENT}(\[{_STRING}(?:, {_STRING})*+\])\s*")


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
    if labelled:
        blocks[0].columns.announce(path)
    whole = [block.sentence for block in blocks if not (labelled and block.problem)]
    if len(whole) < len(blocks):
        notice(
            f"{path}: sentences left out, as they are marked with a problem: {len(blocks) - len(whole):,}."
        )
    return whole


def read_blocks(file: TextFile, labelled: bool = True, reading: Reading | None = None) -> list[Block]:
    """The same sentences, with their comments, document starts and other columns."""
    path, reading = file.path, reading or Reading()
    lines = as_plain_columns(list(_lines(file.lines())), path)
    columns = find_columns(lines[:LINES_SAMPLED])
    if labelled:
        columns = _with_tag_column(columns, reading, path)
    blocks = [
        Block(_sentence(group, columns, reading if labelled else None, path), group, columns)
        for group in _groups(lines, columns)
    ]
    if not blocks:
        raise InputError(f"{path} has no sentences. Check that it is the file you meant.")
    reading.announce()
    return blocks


def retagged(block: Block, column: int, path: str | Path, strict: bool = True) -> Block:
    """The sentence with the tags of another column. Unless `strict`, what is no tag there counts as O."""
    cells = _tag_cells(block.lines, block.columns, column, path)
    tags = read_tags(((tag if strict or TAG.fullmatch(tag) else "O", at) for tag, at in cells), Reading())
    return replace(block, sentence=LabelledSentence.from_tags(block.sentence.tokens, tags))


def sample_columns(file: TextFile) -> tuple[list[Line], Columns]:
    """A file's first lines, and the columns that they would have as CoNLL."""
    lines = list(islice(_lines(file.lines()), LINES_SAMPLED))
    return lines, find_columns(lines)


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
            yield Line.of_text(number, text)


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


def _with_tag_column(columns: Columns, reading: Reading, path: str | Path) -> Columns:
    chosen = reading.tag_column
    if chosen is None and columns.tag is not None:
        return columns
    if chosen is None and not reading.classes:
        raise InputError(
            f"{path} has no column of tags such as O and B-PER. "
            "Write a token and its tag on each line, with a blank line between sentences. "
            "`convert --tag-column N` reads bare labels, and `--classes` reads class numbers."
        )
    column = (columns.count if chosen is None else chosen) - 1
    if not columns.token < column < columns.count:
        raise InputError(f"{path} has no column {column + 1} after its tokens. Count columns from 1.")
    return replace(
        columns,
        tags=(column,),
        rivals=(),
        key=columns.key if column == columns.tag else None,
        is_bare=column not in columns.tags,
    )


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
        return bool(TAG.fullmatch(cells[columns.tag])) or columns.is_bare
    return not any(character.islower() for cell in cells[1:] for character in cell)


def _sentence(
    group: Sequence[Line], columns: Columns, reading: Reading | None, path: str | Path
) -> LabelledSentence:
    """Without a `reading`, tags are ignored."""
    lines = [line for line in group if line.is_token]
    for number, _, cells, _ in lines:
        is_bare_token = not reading and len(cells) == 1 and columns.token == 0
        if len(cells) != columns.count and not is_bare_token:
            raise InputError(
                f"{path}, line {number}: {reprlib.repr(' '.join(cells))} has {len(cells)} "
                f"column{'s' * (len(cells) != 1)} where other lines have {columns.count}. "
                "Give each token a line like the others, with tabs if it holds a space."
            )
    tokens = [line.cells[columns.token] for line in lines]
    if not reading or columns.tag is None:
        return LabelledSentence(tuple(tokens))
    return LabelledSentence.from_tags(
        tokens, read_tags(_tag_cells(lines, columns, columns.tag, path), reading)
    )


def _tag_cells(
    lines: Sequence[Line], columns: Columns, column: int, path: str | Path
) -> Iterator[tuple[str, str]]:
    return (
        (columns.tag_in(line.cells[column]), f"{path}, line {line.number}") for line in lines if line.is_token
    )
