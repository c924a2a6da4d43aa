"""Where the methods of projection put a span on different words: counts, and examples side by side."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import NamedTuple

from glotforge.lake.schema import Row
from glotforge.spans import LabelledSentence
from glotforge.stats.tables import NOT_RUN, Rows, Score, table
from glotforge.text.words import Words

DISPUTED_EXAMPLES, AGREED_EXAMPLES = 3, 1
MAX_EXAMPLE_WORDS = 60


class Run(NamedTuple):
    """A piece of text. One with a label is a span, and `number` is that of its source span."""

    text: str
    label: str = ""
    number: int = 0
    is_disputed: bool = False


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


@table("projection-agreement")
def agreement_table(languages: list[Row]) -> Rows:
    """Per cent of English spans that the methods put on the same words. Agreement is not accuracy."""
    pairs = sorted({tuple(pair["methods"]) for language in languages for pair in language["agreement"]})
    yield "Language", "Sentences", "Spans", "All methods", *(" and ".join(pair) for pair in pairs)
    for language in languages:
        counts = {tuple(pair["methods"]): pair["spans"] for pair in language["agreement"]}
        agreed = [language["spans"] - language["disputed"], *map(counts.get, pairs)]
        shares = [NOT_RUN if n is None else Score(100 * n / language["spans"], 0) for n in agreed]
        yield language["language"], language["sentences"], language["spans"], *shares


def side_by_side(example: Row) -> Row:
    """The source, and each distinct result with the methods that gave it."""
    results: dict[tuple[tuple[Run, ...], str | None], list[str]] = {}
    for target in example["targets"]:
        runs = tuple(_runs(target, example["disputed"]))
        results.setdefault((runs, target["problem"]), []).append(target["method"])
    return {
        "source": list(_runs(example, example["disputed"])),
        "targets": [
            {"methods": names, "runs": runs, "problem": why} for (runs, why), names in results.items()
        ],
    }


def _runs(sentence: Row, disputed: Collection[int]) -> Iterator[Run]:
    words, position = Words.of_tokens(sentence["tokens"]), 0
    for span in sentence["spans"]:
        start, end = max(words.bounds[span["start"]][0], position), words.bounds[span["end"] - 1][1]
        yield Run(words.text[position:start])
        yield Run(words.text[start:end], span["label"], span["origin"] + 1, span["origin"] in disputed)
        position = max(position, end)
    yield Run(words.text[position:])
