"""Sentences beside their projections, and how far the methods agree."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from glotforge.stats.tables import Score, Table
from glotforge.text.words import Words

Row = dict[str, Any]


class Run(NamedTuple):
    """A stretch of text. One with a label is a span, and `number` is that of its source span."""

    text: str
    label: str = ""
    number: int = 0
    is_disputed: bool = False


def agreement_table(languages: list[Row]) -> Table:
    """The share of spans that each pair of methods puts on the same words."""
    pairs = sorted({tuple(pair["methods"]) for language in languages for pair in language["agreement"]})
    rows = []
    for language in languages:
        counts = {tuple(pair["methods"]): pair["spans"] for pair in language["agreement"]}
        agreed = [language["spans"] - language["disputed"], *(counts[pair] for pair in pairs)]
        shares = [Score(100 * number / language["spans"], 0) for number in agreed]
        rows.append([language["language"], language["sentences"], language["spans"], *shares])
    return Table(
        "projection-agreement",
        "Per cent of English spans that the methods put on the same words. Agreement is not accuracy.",
        ["Language", "Sentences", "Spans", "All methods", *(" and ".join(pair) for pair in pairs)],
        rows,
    )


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
