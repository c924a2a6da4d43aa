"""Reads and writes questions and their answer spans in SQuAD's layout."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import IO, Any

from glotforge.formats.compression import first_bytes
from glotforge.formats.jsonlines import parse_json
from glotforge.formats.text import FENCE, TextFile
from glotforge.spans.offsets import Offsets, without
from glotforge.spans.passages import Passage, Question
from glotforge.spans.reading import Reading

# SQuAD 2.0's training set is one line of 42 MB, far past the limit on a line of other files.
MAX_CHARACTERS = 256 * 2**20
HEAD_BYTES = 65_536
_ARTICLES = re.compile(r'"data"\s*:\s*\[\s*\{')


def is_squad(stream: IO[bytes]) -> bool:
    """Whether a file starts as an object with articles under `data`."""
    # The names looked for are ASCII, which this finds in UTF-16 too.
    text = first_bytes(stream, HEAD_BYTES).replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    return text.startswith(("{", FENCE)) and bool(_ARTICLES.search(text)) and '"paragraphs"' in text


def read_squad(stream: IO[bytes], path: Path, labelled: bool, reading: Reading) -> Iterator[Passage]:
    """A passage for each paragraph, with its article's title among its fields."""
    file, whole = TextFile(stream, path, line_limit=MAX_CHARACTERS), Offsets("", str(path))
    articles = whole.items(whole.row(parse_json(file.whole(MAX_CHARACTERS), file)), "data", limited=False)
    for article_number, article in enumerate(articles, 1):
        within = Offsets("", f"{path}, article {article_number}")
        about = without(within.row(article), "paragraphs")
        for number, paragraph in enumerate(within.items(article, "paragraphs", limited=False), 1):
            row = Offsets("", f"{within.place}, paragraph {number}").row(paragraph)
            offsets = Offsets(row.text("context"), row.place, None, reading.offsets or "characters", reading)
            questions = offsets.questions(offsets.items(row, "qas"), labelled)
            fields = about | without(row, "context", "qas")
            yield Passage(offsets.text, questions=questions, fields=fields, place=row.place)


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
