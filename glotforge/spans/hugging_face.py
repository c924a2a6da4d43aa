"""Rows as Hugging Face's example scripts, run_ner.py and run_qa.py, load them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from glotforge.spans import tags_in
from glotforge.spans.conll_files import flat_spans
from glotforge.spans.passages import Passage


def tag_rows(passages: Iterable[Passage]) -> Iterator[dict[str, Any]]:
    """`tokens` and `ner_tags`. Other fields are dropped, since `datasets` wants the same in every row."""
    for number, passage in enumerate(passages, 1):
        words = passage.words
        yield {
            "id": passage.id or str(passage.fields.get("source_id", number)),
            "tokens": words.tokens,
            "ner_tags": tags_in("bio", flat_spans(passage, words, "hf-ner"), len(words.bounds)),
            "text": passage.text,
            **_sources(passage.fields),
        }


def question_rows(passages: Iterable[Passage]) -> Iterator[dict[str, Any]]:
    """A row for each question."""
    for passage in passages:
        for asked in passage.questions:
            yield {
                "id": asked.id,
                "title": str(passage.fields.get("title", "")),
                "context": passage.text,
                "question": asked.text,
                "answers": {
                    "text": [passage.text[answer.start : answer.end] for answer in asked.answers],
                    "answer_start": [answer.start for answer in asked.answers],
                },
                **_sources({**passage.fields, **asked.fields}),
            }


def _sources(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: fields[name] for name in ("source_id", "source_text", "source_question") if name in fields}
