"""Scores predicted levels."""

from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from glotforge.api.scoring.common import Items, check_same_ids, composed, json_ready, listed, name_of
from glotforge.formats.row import MissingField, Row, find_field, list_names
from glotforge.formats.rows import stream_rows
from glotforge.tasks.readability.metrics import MIN_RATINGS_FOR_INTERVAL, compare_pearson, readability_scores
from glotforge.tasks.readability.rated import rating_in
from glotforge.text.normalising import sentence_key
from glotforge.util.errors import InputError
from glotforge.util.hashing import digest
from glotforge.util.progress import notice

VERSION = 1  # In the signature. Raise it with any change to how a score is computed.
# Predictions are often added to a copy of the gold file, so each side prefers its own names.
_GOLD = ("gold", "rating", "readability", "cefr")
_PREDICTED = ("readability", "prediction", "predicted", "cefr", "rating")


class _Rated(NamedTuple):
    place: str
    rating: float
    id: str
    text: str


def score_readability(
    gold_path: Items, predicted_path: Items, *, against: Items | None = None
) -> dict[str, Any]:
    """Pearson, Spearman and macro F1 of levels from 1 to 6: lists, or rows matched by `id` or by position.

    `against` is another system's predictions, for a paired test of the difference.
    """
    gold_name = name_of(gold_path, "gold")
    gold = _read(gold_path, gold_name, _GOLD)

    def ratings_of(given: Items, role: str) -> list[float]:
        name = name_of(given, role)
        ratings = [one.rating for one in _aligned(gold, _read(given, name, _PREDICTED), gold_name, name)]
        if ratings == [one.rating for one in gold]:
            notice(f"{name} repeats every gold rating. Check that its predictions are under `readability`.")
        return _varying(ratings, name)

    wanted, found = _varying([one.rating for one in gold], gold_name), ratings_of(predicted_path, "predicted")
    identity = digest(sorted((one.text, one.rating) for one in gold))[:12]
    scores = asdict(readability_scores(wanted, found))
    if against is not None:
        if (difference := compare_pearson(wanted, [found], [ratings_of(against, "against")])) is None:
            raise InputError(
                f"A paired test needs {MIN_RATINGS_FOR_INTERVAL} sentences, and {gold_name} has fewer."
            )
        scores |= difference.figures("pearson")
    return json_ready(scores | {"signature": f"sentences:{len(gold)}|gold:{identity}|version:{VERSION}"})


def _read(given: Items, name: str, fields: tuple[str, ...]) -> list[_Rated]:
    if not isinstance(given, str | Path):
        # A `Rating` comes as a list, with its level first.
        items = (
            (at, item[0] if isinstance(item, list) and item else item) for at, item in listed(given, name)
        )
        rows = [Row(item if isinstance(item, dict) else {fields[0]: item}, at) for at, item in items]
    else:
        rows = _file_rows(given, fields)
    if not rows:
        raise InputError(f"{name} is empty. Give at least two ratings.")
    if (field := next((one for one in fields if find_field(one, rows[0], rows[0].place)), None)) is None:
        raise MissingField(
            f"{rows[0].place}: there is no {fields[0]} field, only {list_names(rows[0])}. Add it."
        )
    return [
        _Rated(
            row.place, rating_in(row, field), _text(row, "id"), sentence_key(_text(row, "text", "sentence"))
        )
        for row in rows
    ]


def _file_rows(path: str | Path, fields: tuple[str, ...]) -> list[Row]:
    """A table's header is found by a field that it must have, so each name is tried."""
    errors = []
    for field in fields:
        try:
            return list(stream_rows(path, (field,)))
        except MissingField as error:
            errors.append(error)
    raise errors[0]


def _text(row: Row, *fields: str) -> str:
    names = (find_field(field, row, row.place) for field in fields)
    return next((composed(row.text(name).strip()) for name in names if name and row[name] is not None), "")


def _aligned(gold: list[_Rated], predicted: list[_Rated], gold_name: str, name: str) -> list[_Rated]:
    if all(one.id for one in (*gold, *predicted)):
        wanted, found = _by_id(gold), _by_id(predicted)
        check_same_ids(wanted, found, gold_name, name)
        predicted = list(map(found.__getitem__, wanted))
    if len(predicted) != len(gold):
        raise InputError(
            f"{name} has {len(predicted):,} ratings, not {len(gold):,}. Give one for each sentence."
        )
    for ours, theirs in zip(gold, predicted, strict=True):
        if ours.text and theirs.text and ours.text != theirs.text:
            raise InputError(
                f"{theirs.place} is for another sentence than {ours.place}. Keep the gold file's order."
            )
    return predicted


def _by_id(rated: list[_Rated]) -> dict[str, _Rated]:
    found: dict[str, _Rated] = {}
    for one in rated:
        if found.setdefault(one.id, one) is not one:
            raise InputError(
                f"{one.place}: the id {one.id!r} is repeated from {found[one.id].place}. Keep one row."
            )
    return found


def _varying(ratings: list[float], name: str) -> list[float]:
    if len(set(ratings)) < 2:
        raise InputError(f"Every rating in {name} is {ratings[0]:g}, so there is no correlation to compute.")
    return ratings
