"""Scores predicted orders."""

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from glotforge.api.scoring.common import (
    Items,
    check_same_ids,
    check_unread,
    composed,
    json_ready,
    listed,
    name_of,
)
from glotforge.formats.row import Row, list_names
from glotforge.formats.rows import stream_rows
from glotforge.tasks.ordering.metrics import compare, scores_from_taus, signature, story_taus
from glotforge.text.normalising import sentence_key
from glotforge.util.errors import InputError
from glotforge.util.progress import notice


def score_ordering(
    gold_path: Items, predicted_path: Items, *, against: Items | None = None
) -> dict[str, Any]:
    """Kendall's tau and PMR of rows matched by `id` and compared by `order`, or of lists of orders.

    `against` is another system's predictions, for a paired test of the difference.
    """
    gold_name = name_of(gold_path, "gold")
    gold_rows = _rows_by_id(gold_path, gold_name)
    orders = {key: _permutation(row, len(row.integers("order"))) for key, row in gold_rows.items()}
    gold = {story_id: order for story_id, order in orders.items() if len(order) > 1}
    if not gold:
        raise InputError(f"{gold_name} has no story of two sentences or more, so there is nothing to score.")
    sentences = {key: _sentences(row) for key, row in gold_rows.items()}
    lengths = [len(order) for order in gold.values()]

    def taus_of(given: Items, role: str) -> list[float]:
        path = name_of(given, role)
        rows = _rows_by_id(given, path, list(gold_rows))
        check_same_ids(gold_rows, rows, gold_name, path)
        predicted = {key: _permutation(rows[key], len(order)) for key, order in orders.items()}
        for key, row in rows.items():
            if (shown := _sentences(row)) and sentences[key] and _keys(shown) != _keys(sentences[key]):
                raise InputError(
                    f"{row.place}: the sentences of {key!r} are not those of {gold_rows[key].place}. "
                    "Keep them in the order given, since `order` counts them."
                )
        unread = (name for row in rows.values() for name in _other_orders(row, orders[row["id"]]))
        check_unread(path, unread, "'order'", is_gold_or_empty=predicted == orders)
        return story_taus(list(gold.values()), [predicted[story_id] for story_id in gold])

    taus = taus_of(predicted_path, "predicted")
    too_short = [story_id for story_id in orders if story_id not in gold]
    scores = asdict(scores_from_taus(taus, lengths)) | {
        "too_short": len(too_short),
        "signature": signature(gold, sentences),
    }
    if against is not None:
        comparison = compare(taus, taus_of(against, "against"), lengths)
        scores |= comparison.tau.figures("tau") | comparison.pmr.figures("pmr")
    if too_short:
        notice(f"Stories of fewer than two sentences have no order to score: {list_names(too_short)}.")
    return json_ready(scores)


def _listed_rows(given: Iterable[Any], name: str, ids: Sequence[str]) -> Iterator[Row]:
    """An item without an id has that of the gold story in its position, or else its position."""
    for number, (place, item) in enumerate(listed(given, name)):
        fields = item if isinstance(item, dict) else {"order": item}
        yield Row({"id": ids[number] if number < len(ids) else number, **fields}, place)


def _rows_by_id(given: Items, name: str, ids: Sequence[str] = ()) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    found = (
        stream_rows(given, ("id", "order"))
        if isinstance(given, str | Path)
        else _listed_rows(given, name, ids)
    )
    for row in found:
        story_id = composed(row.text("id").strip())
        if not story_id:
            raise InputError(f"{row.place}: id is empty. Give each story an id.")
        if story_id in rows:
            raise InputError(
                f"{row.place}: the id {story_id!r} is repeated from {rows[story_id].place}. Keep one row."
            )
        rows[story_id] = Row({**row, "id": story_id}, row.place)
    return rows


def _sentences(row: Row) -> list[str]:
    """Empty where the row does not list them."""
    with suppress(InputError):
        return row.texts("sentences")
    return []


def _keys(sentences: list[str]) -> list[str]:
    return list(map(sentence_key, sentences))


def _other_orders(row: Row, gold_order: list[int]) -> Iterator[str]:
    """The fields besides `order` that list each of the story's sentences once."""
    for name in row.keys() - {"id", "order", "sentences"}:
        with suppress(InputError):
            if len(gold_order) > 1 and sorted(row.integers(name)) == sorted(gold_order):
                yield name


def _permutation(row: Row, length: int) -> list[int]:
    order = row.integers("order")
    if sorted(order) != list(range(length)):
        counts_from_one = sorted(order) == list(range(1, length + 1))
        raise InputError(
            f"{row.place}: the order of {row['id']!r}, {reprlib.repr(order)}, is not a permutation of "
            f"0 to {length - 1}. " + ("Count from 0, not 1." if counts_from_one else "List each index once.")
        )
    return order
