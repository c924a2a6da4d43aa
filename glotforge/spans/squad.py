"""Reads and writes questions and their answer spans in SQuAD's layout."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import IO, Any

from glotforge.formats.compression import first_bytes
from glotforge.formats.encoding import find_encoding
from glotforge.formats.jsonlines import is_too_deep
from glotforge.formats.limits import MAX_NESTING, MEBIBYTE
from glotforge.formats.row import Row
from glotforge.spans.offsets import Offsets, too_many_mentions, without
from glotforge.spans.passages import MAX_MENTIONS, Passage, Question
from glotforge.util.errors import InputError

# SQuAD 2.0's training set is one line of 42 MB, far past the limit on a line of other files.
MAX_BYTES = 256 * MEBIBYTE
HEAD_BYTES = 65_536
_ARTICLES = re.compile(r'"data"\s*:\s*\[\s*\{')


def is_squad(stream: IO[bytes]) -> bool:
    """Whether a file starts as an object with articles under `data`."""
    # The names looked for are ASCII, which this finds in UTF-16 too.
    text = first_bytes(stream, HEAD_BYTES).replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    return text.startswith("{") and bool(_ARTICLES.search(text)) and '"paragraphs"' in text


def read_squad(stream: IO[bytes], path: Path, labelled: bool) -> Iterator[Passage]:
    """A passage for each paragraph, with its article's title among its fields."""
    whole = Offsets("", str(path))
    for article_number, article in enumerate(
        whole.items(whole.object(_parse(stream, path)), "data", limited=False), 1
    ):
        within = Offsets("", f"{path}, article {article_number}")
        about = without(within.object(article), "paragraphs")
        for number, paragraph in enumerate(within.items(article, "paragraphs", limited=False), 1):
            row = Row(within.object(paragraph), f"{within.place}, paragraph {number}")
            offsets = Offsets(row.text("context"), row.place)
            questions = offsets.questions(offsets.items(row, "qas"), labelled)
            fields = about | without(row, "context", "qas")
            passage = Passage(offsets.text, questions=questions, fields=fields, place=row.place)
            if len(passage.mentions) > MAX_MENTIONS:
                raise too_many_mentions(row.place)
            yield passage


def squad_of(passages: Iterable[Passage]) -> dict[str, Any]:
    """The whole file. Neighbours with one title make an article."""
    passages = list(passages)
    articles = [
        {"title": title, "paragraphs": list(map(_paragraph, group))}
        for title, group in groupby(passages, key=lambda passage: passage.fields.get("title", ""))
    ]
    is_second = any("is_impossible" in asked.fields for passage in passages for asked in passage.questions)
    return {"version": "v2.0" if is_second else "1.1", "data": articles}


def _paragraph(passage: Passage) -> dict[str, Any]:
    def written(asked: Question) -> dict[str, Any]:
        answers = [
            {"answer_start": answer.start, "text": passage.text[answer.start : answer.end], **answer.fields}
            for answer in asked.answers
        ]
        return {"id": asked.id, "question": asked.text, "answers": answers, **asked.fields}

    questions = list(map(written, passage.questions))
    return {**without(passage.fields, "title"), "context": passage.text, "qas": questions}


def _parse(stream: IO[bytes], path: Path) -> Any:
    encoding = find_encoding(stream, path)
    content = first_bytes(stream, MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES // MEBIBYTE} MiB. Split it by articles.")
    try:
        parsed = json.loads(content.decode(encoding).removeprefix("\ufeff"), strict=False)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: not valid JSON ({error.msg.removesuffix(' at')}, "
            f"column {error.colno}). Check that the file is whole."
        ) from None
    except (ValueError, RecursionError):
        raise InputError(f"{path} cannot be read as JSON. Save it as UTF-8, in SQuAD's layout.") from None
    if is_too_deep(parsed):
        raise InputError(f"{path}: the JSON is nested more than {MAX_NESTING} deep. Flatten it.")
    return parsed
