"""Scores simplified sentences."""

import reprlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from glotforge.api.scoring.common import Items, json_ready, listed, name_of
from glotforge.api.scoring.sentence_files import PREDICTIONS, REFERENCES, SOURCES, Entry, read_entries
from glotforge.stats.paired import paired_test
from glotforge.tasks.simplification.metrics import (
    bleu_counts,
    bleu_of_sums,
    sari_counts,
    sari_of_sums,
    signature,
    simplification_scores,
)
from glotforge.text.normalising import sentence_key
from glotforge.util.errors import InputError
from glotforge.util.progress import notice


def score_simplification(
    source_path: Items, predicted_path: Items, reference_paths: Items, *, against: Items | None = None
) -> dict[str, Any]:
    """SARI and BLEU of files or lists, aligned by position. A blank or null prediction is scored as empty.

    `against` is another system's predictions, for a paired test of the difference.
    """
    systems = [predicted_path, *([] if against is None else [against])]
    files = [read_entries(source_path, SOURCES), *(read_entries(given, PREDICTIONS) for given in systems)]
    sets = _reference_sets(reference_paths, None if isinstance(source_path, str | Path) else len(files[0]))
    if not sets:
        raise InputError("There is no reference file. Name at least one.")
    files += [read_entries(given, REFERENCES) for given in sets]
    roles = [SOURCES, *[PREDICTIONS] * len(systems), *[REFERENCES] * len(sets)]
    paths = list(map(name_of, (source_path, *systems, *sets), roles))
    sources, written, references = [], [], []
    for source, *entries in _aligned(paths, files):
        predictions, candidates = entries[: len(systems)], entries[len(systems) :]
        texts = [text for candidate in candidates for text in candidate.texts]
        if not any(entry.texts for entry in (source, *entries)):
            continue
        if not source.texts or not texts:
            place, lacking = (candidates[0].place, "reference") if source.texts else (source.place, "source")
            raise InputError(
                f"{place}: the sentence has no {lacking}. Add it, or remove that line from every file."
            )
        for entry in entries:
            _check_same_sentence(source, entry)
        sources.append(source.texts[0])
        written.append(["".join(prediction.texts) for prediction in predictions])
        references.append(texts)
    predicted, *others = ([texts[n] for texts in written] for n in range(len(systems)))
    scores = asdict(simplification_scores(sources, predicted, references))
    for other in others:
        ours, theirs = ([sari_counts(sources, side, references)] for side in (predicted, other))
        scores |= paired_test(ours, theirs, sari_of_sums).figures("sari")
        ours, theirs = ([bleu_counts(side, references)] for side in (predicted, other))
        scores |= paired_test(ours, theirs, bleu_of_sums).figures("bleu")
    if empty := predicted.count(""):
        notice(f"{paths[1]}: {empty:,} of the predictions are blank or null, and score as empty.")
    return json_ready(scores | {"empty": empty, "signature": signature(sources, references)})


def _reference_sets(given: Items, count: int | None) -> list[Any]:
    """Files or lists that each run beside the sources. `count` is that of sources given as a list."""
    if isinstance(given, str | Path):
        return [given]
    items = [item for _, item in listed(given, REFERENCES)]
    if items and all(isinstance(item, dict) or (count and isinstance(item, str)) for item in items):
        return [items]
    if len(items) == count and all(isinstance(item, list) for item in items):
        if any(len(item) != count for item in items):
            return [items]
        if count > 1:
            notice(
                "Each list of references was read as one for every sentence. "
                'For one sentence\'s references, write {"references": [...]}.'
            )
    return items


def _aligned(paths: Sequence[str], files: Sequence[list[Entry]]) -> list[tuple[Entry, ...]]:
    """By position if that can be. Only otherwise may blank lines be spacing, not empty predictions."""
    count = _length(files[0])
    misfits = [
        (path, file)
        for path, file in zip(paths, files, strict=True)
        if not _length(file) <= count <= len(file)
    ]
    if not misfits:
        return list(zip(*files, strict=False))
    filled = [[entry for entry in file if entry.texts or entry.is_row] for file in files]
    path, file = misfits[0]
    if len(set(map(len, filled))) > 1:
        raise InputError(
            f"{path} has {_length(file):,} lines, but {paths[0]} has {count:,}. "
            "Give every file one line for each source sentence."
        )
    notice(f"{path} lines up with {paths[0]} only without blank lines, so they were skipped in every file.")
    return list(zip(*filled, strict=True))


def _length(file: Sequence[Entry]) -> int:
    """Without the blank lines at its end."""
    return max(number for number, entry in enumerate(file, 1) if entry.texts or entry.is_row)


def _check_same_sentence(source: Entry, entry: Entry) -> None:
    if entry.source and sentence_key(entry.source) != sentence_key(source.texts[0]):
        found, wanted = entry.source, source.texts[0]
    elif entry.id and source.id and entry.id != source.id:
        found, wanted = entry.id, source.id
    else:
        return
    raise InputError(
        f"{entry.place} is for {reprlib.repr(found)}, but {source.place} is {reprlib.repr(wanted)}. "
        "Give every file the same sentences, in the same order."
    )
