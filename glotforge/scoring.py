"""Scores anyone's predictions from files, refusing files that do not describe the same items."""

import json
import reprlib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import zip_longest
from pathlib import Path
from typing import Any

from glotforge.errors import InputError
from glotforge.formats.conll import read_conll
from glotforge.formats.row import Row, list_names
from glotforge.formats.rows import stream_rows
from glotforge.formats.text import read_lines
from glotforge.metrics.entities import entity_scores
from glotforge.metrics.ordering import ordering_scores
from glotforge.metrics.simplification import simplification_scores
from glotforge.progress import notice
from glotforge.spans import LabelledSentence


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
    return _json_ready(asdict(ordering_scores(gold, predicted))) | {"too_short": len(too_short)}


def score_ner(gold_path: str | Path, predicted_path: str | Path) -> dict[str, Any]:
    """Entity precision, recall and F1 of two CoNLL files with the same tokens."""
    gold, predicted = read_conll(gold_path), read_conll(predicted_path)
    _check_same_tokens(gold, predicted, gold_path, predicted_path)
    scores = entity_scores(gold, predicted)
    if unknown := [label for label, label_scores in scores.by_label.items() if label_scores.count == 0]:
        notice(
            f"{predicted_path} uses labels that {gold_path} lacks. "
            f"They count as wrong: {list_names(unknown)}."
        )
    return _json_ready(asdict(scores))


def score_simplification(
    source_path: str | Path, predicted_path: str | Path, reference_paths: Sequence[str | Path]
) -> dict[str, Any]:
    """SARI and BLEU of text files aligned by line. A blank line in a reference file is no reference."""
    if isinstance(reference_paths, str | Path):
        reference_paths = [reference_paths]
    if not reference_paths:
        raise InputError("There is no reference file. Name at least one.")
    sources, predicted, references = [], [], []
    aligned = _aligned_lines([source_path, predicted_path, *reference_paths])
    for number, (source, prediction, *candidates) in enumerate(aligned, 1):
        if not (source or prediction or any(candidates)):
            continue
        if not source or not any(candidates):
            path, lacking = (reference_paths[0], "reference") if source else (source_path, "source")
            raise InputError(
                f"{path}, line {number}: the sentence has no {lacking}. "
                "Add it, or remove that line from every file."
            )
        sources.append(source)
        predicted.append(prediction)
        references.append([candidate for candidate in candidates if candidate])
    return _json_ready(asdict(simplification_scores(sources, predicted, references)))


def _rows_by_id(path: str | Path) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    for row in stream_rows(path, required=("id", "order")):
        story_id = _composed(row.text("id").strip())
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


def _check_same_tokens(
    gold: Sequence[LabelledSentence],
    predicted: Sequence[LabelledSentence],
    gold_path: str | Path,
    predicted_path: str | Path,
) -> None:
    problems = []
    if len(gold) != len(predicted):
        problems.append(f"it has {len(predicted):,} sentences, not {len(gold):,}")
    for number, (wanted, found) in enumerate(zip(gold, predicted, strict=False), 1):
        if difference := _first_difference(wanted.tokens, found.tokens):
            problems.append(f"in sentence {number} ({' '.join(wanted.tokens)[:40]!r}), {difference}")
            break
    if problems:
        raise InputError(
            f"{predicted_path} does not line up with {gold_path}: {'; '.join(problems)}. "
            "Tag the gold file's own tokens."
        )


def _first_difference(wanted: Sequence[str], found: Sequence[str]) -> str | None:
    for number, pair in enumerate(zip_longest(wanted, found, fillvalue=""), 1):
        if _composed(pair[0]) != _composed(pair[1]):
            gold_token, token = (reprlib.repr(token) if token else "the sentence's end" for token in pair)
            return f"token {number} is {token}, not {gold_token}"
    return None


def _aligned_lines(paths: Sequence[str | Path]) -> list[tuple[str, ...]]:
    files = [[_composed(line.strip()) for line in read_lines(path)] for path in paths]
    filled = [[line for line in lines if line] for lines in files]
    if len(set(map(len, filled))) == 1:  # Blank lines are then only spacing, not empty predictions.
        return list(zip(*filled, strict=True))
    count = _last_filled_line(files[0])
    for path, lines in zip(paths, files, strict=True):
        if len(lines) < count or _last_filled_line(lines) > count:
            raise InputError(
                f"{path} has {_last_filled_line(lines):,} lines, but {paths[0]} has {count:,}. "
                "Give every file one line for each source sentence."
            )
    return list(zip(*files, strict=False))


def _last_filled_line(lines: Sequence[str]) -> int:
    return max(number for number, line in enumerate(lines, 1) if line)


def _composed(text: str) -> str:
    """One spelling of each accented letter, since some systems store the accent apart."""
    return unicodedata.normalize("NFC", text)


def _json_ready(scores: Mapping[Any, Any]) -> dict[str, Any]:
    """The scores as they would come back from JSON: keys as strings, intervals as lists."""
    return json.loads(json.dumps(scores))
