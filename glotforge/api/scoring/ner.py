"""Scores predicted entities."""

import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple
from itertools import zip_longest
from typing import Any

from glotforge.api.scoring.common import Items, composed, json_ready, reusable
from glotforge.api.scoring.lists import read_both
from glotforge.api.scoring.passages import announce_unknown, check_labels, comparable, signature, spans_of
from glotforge.api.scoring.tag_columns import with_chosen_columns
from glotforge.spans import LabelledSentence
from glotforge.spans.files import LabelledFile
from glotforge.spans.scores import entity_scores, f1_of_sums, span_counts
from glotforge.stats.bootstrap import Floats
from glotforge.stats.paired import paired_test
from glotforge.util.errors import InputError
from glotforge.util.progress import notice


def score_ner(gold_path: Items, predicted_path: Items, *, against: Items | None = None) -> dict[str, Any]:
    """Span precision, recall and F1 of the same texts: files, or lists of tag lists, rows or results.

    `against` is another system's predictions, for a paired test of the difference.
    """
    gold_path = reusable(gold_path)
    scores, counts = _scored(gold_path, predicted_path)
    if against is not None:
        scores |= paired_test([counts], [_scored(gold_path, against)[1]], f1_of_sums).figures("f1")
    return json_ready(scores)


def _scored(gold_path: Items, predicted_path: Items) -> tuple[dict[str, Any], Floats]:
    files = with_chosen_columns(*read_both(gold_path, predicted_path), _aligned)
    gold_path, predicted_path = (file.path for file in files)
    gold, predicted = _aligned(*files)
    if not any(sentence.spans for sentence in gold):
        raise InputError(f"{gold_path} has no spans to score. Check that it is the gold file.")
    scores = entity_scores(gold, predicted)
    is_empty = not any(sentence.spans for sentence in predicted)
    check_labels(*files, "'spans' or 'tags'", is_gold_or_empty=is_empty or scores.f1 == 1)
    if is_empty:
        notice(f"{predicted_path} marks no spans at all.")
    elif scores.f1 == 1 and (column := _unread_column(*files)):
        notice(f"{predicted_path}: its tags repeat the gold file's. Column {column} was not read as tags.")
    announce_unknown(*files, (label for label, of_label in scores.by_label.items() if not of_label.count))
    identity = signature(files[0], lambda passage: map(astuple, spans_of(passage).spans))
    return asdict(scores) | {"signature": identity}, span_counts(gold, predicted, None)


def _aligned(
    gold: LabelledFile, predicted: LabelledFile
) -> tuple[list[LabelledSentence], list[LabelledSentence]]:
    if not gold.kind == predicted.kind == "conll":
        ours, theirs = comparable(gold, predicted)
        return list(map(spans_of, ours)), list(map(spans_of, theirs))
    wanted, found = ([block.sentence for block in file.blocks] for file in (gold, predicted))
    if differences := "; ".join(_differences(wanted, found)):
        raise InputError(
            f"{predicted.path} does not line up with {gold.path}: {differences}. "
            "Tag the gold file's own tokens."
        )
    return wanted, found


def _unread_column(gold: LabelledFile, predicted: LabelledFile) -> int | None:
    """The number of a last column that was added to the gold file's, and holds no tags."""
    if not (gold.blocks and predicted.blocks):
        return None
    wanted, found = gold.blocks[0].columns, predicted.blocks[0].columns
    return found.count if found.count > wanted.count and found.count - 1 not in found.tags else None


def _differences(gold: Sequence[LabelledSentence], predicted: Sequence[LabelledSentence]) -> Iterator[str]:
    """In the number of sentences, and in the first token that differs."""
    if len(gold) != len(predicted):
        yield f"it has {len(predicted):,} sentences, not {len(gold):,}"
    for number, (wanted, found) in enumerate(zip(gold, predicted, strict=False), 1):
        for position, pair in enumerate(zip_longest(wanted.tokens, found.tokens, fillvalue=""), 1):
            if composed(pair[0]) != composed(pair[1]):
                right, wrong = (reprlib.repr(token) if token else "the sentence's end" for token in pair)
                start = " ".join(wanted.tokens)[:40]
                yield f"in sentence {number} ({start!r}), token {position} is {wrong}, not {right}"
                return
