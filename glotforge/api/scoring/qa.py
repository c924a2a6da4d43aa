"""Scores predicted answers."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from glotforge.api.scoring.common import Items, check_unread, json_ready, listed, name_of, reusable
from glotforge.formats.compression import open_bytes
from glotforge.formats.row import Row, list_names
from glotforge.formats.text import TextFile
from glotforge.spans.answer_scores import answer_scores
from glotforge.spans.layouts import json_items
from glotforge.spans.offsets import Offsets, first_of
from glotforge.spans.squad import MAX_CHARACTERS
from glotforge.stats.bootstrap import Floats, mean_interval
from glotforge.stats.paired import paired_test
from glotforge.util.errors import InputError
from glotforge.util.hashing import digest
from glotforge.util.progress import notice

VERSION = 1  # In the signature. Raise it with any change to how a score is computed.
_PREDICTIONS = ("prediction_text", "prediction", "predicted", "answer", "answers")
_QUESTION_LISTS = ("data", "paragraphs", "qas", "questions")


def score_qa(
    gold_path: Items | Mapping[str, Any],
    predicted_path: Items | Mapping[str, Any],
    *,
    against: Items | Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """SQuAD's exact match and F1, from 0 to 100, of files or lists. A missing answer counts as wrong.

    SQuAD 2.0's rules apply if a gold question has no answer, or is marked with `is_impossible`.
    `against` is another system's predictions, for a paired test of the difference.
    """
    gold_path = reusable(gold_path)
    scores, ours = _scored(gold_path, predicted_path)
    if against is not None:
        theirs = _scored(gold_path, against)[1]
        for n, name in enumerate(("exact_match", "f1")):
            difference = paired_test(
                [ours[:, [n]]], [theirs[:, [n]]], lambda sums: 100 * sums[:, 0] / len(ours)
            )
            scores |= difference.figures(name)
    return json_ready(scores)


def _scored(gold_path: Items, predicted_path: Items) -> tuple[dict[str, Any], Floats]:
    """Also each question's exact match and F1."""
    gold_name, name = name_of(gold_path, "gold"), name_of(predicted_path, "predicted")
    asked = _by_id(_rows(gold_path, gold_name, []))
    if not asked:
        raise InputError(f"{gold_name} has no questions. Check that it is the gold data.")
    gold = {
        key: _answers(row, first_of(row, ("answer",)) if "answers" not in row else "answers")
        for key, row in asked.items()
    }
    rows = _by_id(_rows(predicted_path, name, list(gold)))
    predicted = {key: _prediction(row) for key, row in rows.items()}
    _check_ids(gold, predicted, gold_name, name)
    is_second = not all(gold.values()) or any("is_impossible" in row for row in asked.values())
    scores = {
        key: answer_scores(answers, predicted[key], is_second) if key in predicted else (0.0, 0.0)
        for key, answers in gold.items()
    }
    unread = (n for key, row in rows.items() for n in row.keys() - {*_PREDICTIONS, *asked.get(key, ()), "id"})
    is_gold = all(exact for exact, _ in scores.values())
    check_unread(
        name,
        set(unread) - {"context", "title", "question", "no_answer_probability"},
        "'prediction_text' or 'answers'",
        is_gold_or_empty=is_gold,
    )
    figures = _figures("", list(scores.values()))
    for prefix, has_answer in (("has_answer_", True), ("no_answer_", False)) if is_second else ():
        figures |= _figures(prefix, [scores[key] for key in gold if bool(gold[key]) == has_answer])
    identity = digest(sorted((key, sorted(set(answers))) for key, answers in gold.items()))[:12]
    signature = f"questions:{len(gold)}|gold:{identity}|squad:{2.0 if is_second else 1.1}|version:{VERSION}"
    figures |= {"missing": len(gold.keys() - predicted.keys()), "signature": signature}
    return figures, np.array(list(scores.values()))


def _figures(prefix: str, scores: list[tuple[float, float]]) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for name, values in zip(("exact_match", "f1"), zip(*scores, strict=True), strict=False):
        figures[prefix + name] = 100 * sum(values) / len(values)
        figures[f"{prefix}{name}_interval"] = mean_interval([100 * value for value in values])
    return figures | {f"{prefix}count": len(scores)}


def _rows(given: Items | Mapping[str, Any], name: str, ids: list[str]) -> Iterator[Row]:
    """A row for each question. Items of a list that have no id take those of `ids`, in order."""
    if isinstance(given, str | Path):
        with open_bytes(Path(given)) as stream:
            items = list(json_items(TextFile(stream, Path(given), line_limit=MAX_CHARACTERS)))
    elif isinstance(given, Mapping):
        items = [Row(given, name)]
    else:
        items = [Row(v if isinstance(v, dict) else {"answers": v}, at) for at, v in listed(given, name)]
    if len(items) == 1 and not items[0].keys() & {*_PREDICTIONS, *_QUESTION_LISTS, "id", "question", "text"}:
        items = [Row({"id": key, "answers": value}, f"{name}, {key!r}") for key, value in items[0].items()]
    rows = list(_questions(items))
    if ids and len(rows) != len(ids) and not all("id" in row for row in rows):
        raise InputError(f"{name} has {len(rows):,} answers for {len(ids):,} questions. Give one for each.")
    for number, row in enumerate(rows):
        yield row if "id" in row else Row({**row, "id": ids[number] if ids else number}, row.place)


def _questions(items: Iterable[Row]) -> Iterator[Row]:
    for item in items:
        if name := first_of(item, _QUESTION_LISTS):
            within = Offsets("", item.place)
            yield from _questions(map(within.row, within.items(item, name, limited=False)))
        elif "spans" not in item:  # A passage of ours that failed, or has no questions left.
            yield item


def _by_id(rows: Iterable[Row]) -> dict[str, Row]:
    found: dict[str, Row] = {}
    for row in rows:
        if (key := row.text("id")) in found:
            raise InputError(f"{row.place}: the id {key!r} is repeated. Give each question its own.")
        found[key] = row
    return found


def _answers(row: Row, name: str | None) -> list[str]:
    """From a text, a list of texts or of objects, or Hugging Face's object of lists."""
    if name is None:
        raise InputError(f"{row.place}: there is no answer, only {list_names(row)}. Add answers.")
    value = row[name]
    if isinstance(value, dict):
        value = value[Row(value, row.place).name_of("text")]
    items = value if isinstance(value, list | tuple) else [] if value in (None, "") else [value]
    return [Row(item if isinstance(item, dict) else {"text": item}, row.place).text("text") for item in items]


def _prediction(row: Row) -> str:
    """The first, where there are several."""
    return "".join(_answers(row, next((name for name in _PREDICTIONS if name in row), None))[:1])


def _check_ids(
    gold: Mapping[str, object], predicted: Mapping[str, object], gold_name: str, name: str
) -> None:
    if not gold.keys() & predicted.keys():
        raise InputError(f"{name} has none of the ids of {gold_name} ({list_names(gold, 3)}). Use those.")
    if missing := [key for key in gold if key not in predicted]:
        notice(f"{name} has no answer to {list_names(missing)}. They count as wrong.")
    if extra := [key for key in predicted if key not in gold]:
        notice(f"{name} has ids that {gold_name} lacks. They are not scored: {list_names(extra)}.")
