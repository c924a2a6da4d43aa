"""Finds where the methods of projection put a span on different words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any

from glotforge.spans import LabelledSentence

Row = dict[str, Any]
DISPUTED_EXAMPLES, AGREED_EXAMPLES = 3, 1
MAX_EXAMPLE_WORDS = 60


def compare_methods(rows: Iterable[Row]) -> Row:
    """From one language's `ner_projections`: how often each pair of methods agrees, and some examples."""
    by_sentence: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_sentence[row["sentence_id"]].append(row)
    sentences = [_compared(group) for _, group in sorted(by_sentence.items())]
    agreeing: dict[tuple[str, str], int] = defaultdict(int)
    for sentence in sentences:
        for one, other in combinations(sentence["targets"], 2):
            same = (a is not None and a == b for a, b in zip(one["phrases"], other["phrases"], strict=True))
            agreeing[one["method"], other["method"]] += sum(same)
    short = [sentence for sentence in sentences if len(sentence["tokens"]) <= MAX_EXAMPLE_WORDS]
    return {
        "sentences": len(sentences),
        "spans": sum(len(sentence["spans"]) for sentence in sentences),
        "disputed": sum(len(sentence["disputed"]) for sentence in sentences),
        "agreement": [{"methods": list(pair), "spans": count} for pair, count in agreeing.items()],
        "examples": [
            *[sentence for sentence in short if sentence["disputed"]][:DISPUTED_EXAMPLES],
            *[sentence for sentence in short if not sentence["disputed"]][:AGREED_EXAMPLES],
        ],
    }


def _compared(rows: Sequence[Row]) -> Row:
    source = LabelledSentence.from_tags(rows[0]["source_tokens"], rows[0]["source_tags"])
    targets = [
        {name: row[name] for name in ("method", "tokens", "spans", "problem")}
        | {"phrases": _phrases(row, len(source.spans))}
        for row in sorted(rows, key=lambda row: row["method"])
    ]
    choices = [{target["phrases"][number] for target in targets} for number in range(len(source.spans))]
    return {
        "sentence_id": rows[0]["sentence_id"],
        "tokens": list(source.tokens),
        "spans": [{**asdict(span), "origin": number} for number, span in enumerate(source.spans)],
        "disputed": [number for number, phrases in enumerate(choices) if len(phrases) > 1 or None in phrases],
        "targets": targets,
    }


def _phrases(row: Row, count: int) -> list[str | None]:
    """The words of each source span. Places will not do: EasyProject has a translation of its own."""
    found = {span["origin"]: " ".join(row["tokens"][span["start"] : span["end"]]) for span in row["spans"]}
    return [found.get(number) for number in range(count)]
