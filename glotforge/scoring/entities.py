"""Scores predicted entities."""

import reprlib
from collections.abc import Sequence
from dataclasses import asdict
from itertools import zip_longest
from pathlib import Path
from typing import Any

from glotforge.errors import InputError
from glotforge.formats.row import list_names
from glotforge.labelled.files import read_labelled
from glotforge.metrics.entities import entity_scores
from glotforge.progress import notice
from glotforge.scoring.common import composed, json_ready
from glotforge.scoring.passages import comparable, spans_of
from glotforge.spans import LabelledSentence


def score_ner(gold_path: str | Path, predicted_path: str | Path) -> dict[str, Any]:
    """Span precision, recall and F1 of two files with the same text: CoNLL, or JSON Lines with offsets."""
    files = read_labelled(gold_path), read_labelled(predicted_path)
    if all(file.kind == "conll" for file in files):
        gold, predicted = ([block.sentence for block in file.blocks] for file in files)
        _check_same_tokens(gold, predicted, gold_path, predicted_path)
    else:
        gold, predicted = ([spans_of(passage) for passage in side] for side in comparable(*files))
    scores = entity_scores(gold, predicted)
    if unknown := [label for label, label_scores in scores.by_label.items() if label_scores.count == 0]:
        notice(
            f"{predicted_path} uses labels that {gold_path} lacks. "
            f"They count as wrong: {list_names(unknown)}."
        )
    return json_ready(asdict(scores))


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
        if composed(pair[0]) != composed(pair[1]):
            gold_token, token = (reprlib.repr(token) if token else "the sentence's end" for token in pair)
            return f"token {number} is {token}, not {gold_token}"
    return None
