"""Scores predicted events."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from glotforge.errors import InputError
from glotforge.labelled.files import read_labelled
from glotforge.metrics.events import event_scores
from glotforge.scoring.common import json_ready
from glotforge.scoring.passages import comparable


def score_events(gold_path: str | Path, predicted_path: str | Path) -> dict[str, Any]:
    """Trigger and argument precision, recall and F1 of two JSON Lines files with the same texts."""
    sides = comparable(read_labelled(gold_path), read_labelled(predicted_path))
    gold, predicted = ([passage.events for passage in side] for side in sides)
    if not any(gold):
        raise InputError(
            f"{gold_path} has no events. List them under `events`, or use `score ner` for spans."
        )
    scores = event_scores(gold, predicted)
    figures = {
        f"{name}_{figure}": getattr(of_kind, figure)
        for name, of_kind in scores.items()
        for figure in ("precision", "recall", "f1", "f1_interval")
    }
    return json_ready({**figures, "count": len(gold), "by_type": asdict(scores["trigger"])["by_label"]})
