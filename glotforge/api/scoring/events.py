"""Scores predicted events."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from glotforge.api.scoring.common import Items, json_ready, reusable
from glotforge.api.scoring.lists import read_both
from glotforge.api.scoring.passages import announce_unknown, check_labels, comparable, signature
from glotforge.spans.event_scores import event_counts, event_scores
from glotforge.spans.passages import Event, Passage
from glotforge.spans.scores import f1_of_sums
from glotforge.stats.bootstrap import Floats
from glotforge.stats.paired import paired_test
from glotforge.util.errors import InputError
from glotforge.util.progress import notice


def score_events(gold_path: Items, predicted_path: Items, *, against: Items | None = None) -> dict[str, Any]:
    """Trigger and argument precision, recall and F1 of the same texts: JSON Lines files, or lists of rows.

    `against` is another system's predictions, for a paired test of the difference.
    """
    gold_path = reusable(gold_path)
    scores, counts = _scored(gold_path, predicted_path)
    for name, theirs in _scored(gold_path, against)[1].items() if against is not None else ():
        scores |= paired_test([counts[name]], [theirs], f1_of_sums).figures(f"{name}_f1")
    return json_ready(scores)


def _scored(gold_path: Items, predicted_path: Items) -> tuple[dict[str, Any], dict[str, Floats]]:
    files = read_both(gold_path, predicted_path)
    gold_path, predicted_path = (file.path for file in files)
    gold, predicted = ([passage.events for passage in side] for side in comparable(*files))
    if not any(gold):
        raise InputError(
            f"{gold_path} has no events. List them under `events`, or use `score ner` for spans."
        )
    scores = event_scores(gold, predicted)
    is_gold = scores["trigger"].f1 == 1 and scores["argument"].f1 == bool(scores["argument"].by_label)
    check_labels(*files, "'events'", is_gold_or_empty=is_gold or not any(predicted))
    if not any(predicted):
        notice(f"{predicted_path} has no events at all.")
    announce_unknown(*files, _labels(predicted) - _labels(gold))
    figures = {
        f"{name}_{figure}": getattr(of_kind, figure)
        for name, of_kind in scores.items()
        for figure in ("precision", "recall", "f1", "f1_interval")
    }
    by_type, identity = asdict(scores["trigger"])["by_label"], signature(files[0], _events_of)
    figures |= {"count": len(gold), "by_type": by_type, "signature": identity}
    return figures, event_counts(gold, predicted)


def _labels(texts: Iterable[Iterable[Event]]) -> set[str]:
    return {each.label for events in texts for event in events for each in (event.trigger, *event.arguments)}


def _events_of(passage: Passage) -> Iterator[object]:
    for event in passage.events:
        trigger, *arguments = (
            (each.start, each.end, each.label) for each in (event.trigger, *event.arguments)
        )
        yield trigger, sorted(arguments)
