"""Passages from and to CoNLL, in any tagging scheme, with or without a file's own layout."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from glotforge.spans import Span, tags_in
from glotforge.spans.columns import DOCUMENT_START, Columns, Line
from glotforge.spans.conll import PARTIAL_COMMENT, PROBLEM_COMMENT, Block, token_lines
from glotforge.spans.passages import Passage, spans_at
from glotforge.text.words import Words
from glotforge.util.errors import InputError

SCHEMES = ("bio", "iob1", "bioes", "bilou")
_TEXT_COMMENT = re.compile(r"#\s*text\s*=")


def conll_passages(blocks: Sequence[Block], path: Path) -> Iterator[Passage]:
    """Comments and document starts become fields, so that they survive translation and JSON."""
    for number, block in enumerate(blocks, 1):
        others = [line.text.strip() for line in block.lines if not line.is_token]
        fields: dict[str, Any] = {}
        if any(text.startswith(DOCUMENT_START) for text in others):
            fields["starts_document"] = True
        if comments := [
            text for text in others if text.startswith("#") and not text.startswith(PROBLEM_COMMENT)
        ]:
            fields["comments"] = comments
        yield Passage.of_sentence(
            block.sentence,
            fields=fields,
            problem=block.problem,
            place=f"{path}, sentence {number}",
            block=block,
        )


def conll_lines(passage: Passage, number: int, scheme: str, keep_layout: bool) -> list[str]:
    """One sentence: bare `token TAG` lines, unless `keep_layout`. One with a problem is only comments."""
    words = passage.words
    tags = tags_in(scheme, flat_spans(passage, words), len(words.bounds))
    if keep_layout and passage.block:
        head, body = _retagged(passage.block, tags)
    else:
        start = [f"{DOCUMENT_START} O", ""] if passage.fields.get("starts_document") else []
        head = [*start, *_comments(passage)] if keep_layout else []
        body = list(token_lines(words.tokens, tags, number))
    if passage.problem:
        mark = PROBLEM_COMMENT + " ".join(passage.problem.split())
        body = [mark, PARTIAL_COMMENT + json.dumps(body, ensure_ascii=False)]
    return [*head, *body]


def flat_spans(passage: Passage, words: Words, name: str = "CoNLL") -> list[Span]:
    """The passage's spans in order, by its `words`. Refuses labels that one column of tags cannot hold."""
    ordered = sorted(set(spans_at(words, passage.spans)))
    fault = None
    if passage.events or passage.questions:
        fault = "events or questions"
    elif any(second.start < first.end for first, second in pairwise(ordered)):
        fault = "spans that overlap"
    elif any(len(span.label.split()) > 1 for span in ordered):
        fault = "a label with a space in it"
    if fault:
        raise InputError(f"{passage.place}: {name} cannot hold {fault}. Use --format jsonl.")
    return ordered


def _comments(passage: Passage) -> Iterator[str]:
    comments = passage.fields.get("comments")
    for comment in comments if isinstance(comments, list) else []:
        line = " ".join(str(comment).split())
        if _TEXT_COMMENT.match(line):  # It may be the text that this passage was translated from.
            line = f"# text = {' '.join(passage.text.split())}"
        yield line if line.startswith("#") else f"# {line}"


def _retagged(block: Block, tags: Sequence[str]) -> tuple[list[str], list[str]]:
    """The lines before the first token, and the rest."""
    head: list[str] = []
    body: list[str] = []
    remaining = iter(tags)
    for line in block.lines:
        if line.is_token:
            body.append(_with_tag(line, next(remaining), block.columns))
        elif (head or body or line.text.strip()) and not line.text.startswith(PROBLEM_COMMENT):
            (body or head).append(line.text)
    while not body[-1].strip():
        body.pop()
    return head, body


def _with_tag(line: Line, tag: str, columns: Columns) -> str:
    cells = [*line.cells, *["_"] * (columns.count - len(line.cells))]
    if columns.tag is None:
        cells.append(tag)
    else:
        cells[columns.tag] = columns.with_tag(cells[columns.tag], tag)
    return ("\t" if "\t" in line.text.strip(" \t") else " ").join(cells)
