"""Scores predicted orders."""

import reprlib
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from glotforge.errors import InputError
from glotforge.formats.row import Row, list_names
from glotforge.formats.rows import stream_rows
from glotforge.metrics.ordering import ordering_scores
from glotforge.progress import notice
from glotforge.scoring.common import composed, json_ready


def score_ordering(gold_path: str | Path, predicted_path: str | Path) -> dict[str, Any]:
    """Kendall's tau and PMR of rows matched by `id` and compared by `order`."""
    gold_rows, predicted_rows = _rows_by_id(gold_path), _rows_by_id(predicted_path)
    _check_same_ids(gold_rows, predicted_rows, gold_path, predicted_path)
    gold, predicted, too_short = [], [], []
    for story_id, gold_row in gold_rows.items():
        length = len(gold_row.integers("order"))
        gold_order, order = _permutation(gold_row, length), _permutation(predicted_rows[story_id], length)
        if length < 2:
            too_short.append(story_id)
        else:
            gold.append(gold_order)
            predicted.append(order)
    if not gold:
        raise InputError(f"{gold_path} has no story of two sentences or more, so there is nothing to score.")
    if too_short:
        notice(f"Stories of fewer than two sentences have no order to score: {list_names(too_short)}.")
    return json_ready(asdict(ordering_scores(gold, predicted))) | {"too_short": len(too_short)}


def _rows_by_id(path: str | Path) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    for row in stream_rows(path, required=("id", "order")):
        story_id = composed(row.text("id").strip())
        if not story_id:
            raise InputError(f"{row.place}: id is empty. Give each story an id.")
        if story_id in rows:
            raise InputError(
                f"{row.place}: the id {story_id!r} is repeated from {rows[story_id].place}. Keep one row."
            )
        rows[story_id] = Row({"id": story_id, "order": row["order"]}, row.place)
    return rows


def _check_same_ids(
    gold: Mapping[str, Row], predicted: Mapping[str, Row], gold_path: str | Path, predicted_path: str | Path
) -> None:
    problems = []
    if missing := [story_id for story_id in gold if story_id not in predicted]:
        problems.append(f"is missing ids of {gold_path} ({list_names(missing)})")
    if extra := [story_id for story_id in predicted if story_id not in gold]:
        problems.append(f"has extra ids that {gold_path} lacks ({list_names(extra)})")
    if problems:
        raise InputError(f"{predicted_path} {' and '.join(problems)}. Give one row for each gold story.")


def _permutation(row: Row, length: int) -> list[int]:
    order = row.integers("order")
    if sorted(order) != list(range(length)):
        counts_from_one = sorted(order) == list(range(1, length + 1))
        raise InputError(
            f"{row.place}: the order of {row['id']!r}, {reprlib.repr(order)}, is not a permutation of "
            f"0 to {length - 1}. " + ("Count from 0, not 1." if counts_from_one else "List each index once.")
        )
    return order
