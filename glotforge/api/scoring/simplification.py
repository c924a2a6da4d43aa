"""Scores simplified sentences."""

import reprlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from glotforge.api.scoring.common import json_ready
from glotforge.api.scoring.sentence_files import PREDICTIONS, REFERENCES, SOURCES, Entry, read_entries
from glotforge.tasks.simplification.metrics import signature, simplification_scores
from glotforge.text.normalising import sentence_key
from glotforge.util.errors import InputError
from glotforge.util.progress import notice


def score_simplification(
    source_path: str | Path, predicted_path: str | Path, reference_paths: Sequence[str | Path]
) -> dict[str, Any]:
    """SARI and BLEU of files aligned by line or row. A blank or null prediction is scored as empty."""
    if isinstance(reference_paths, str | Path):
        reference_paths = [reference_paths]
    if not reference_paths:
        raise InputError("There is no reference file. Name at least one.")
    paths = [Path(path) for path in (source_path, predicted_path, *reference_paths)]
    roles = [SOURCES, PREDICTIONS, *[REFERENCES] * len(reference_paths)]
    sources, predicted, references = [], [], []
    for source, prediction, *candidates in _aligned(paths, list(map(read_entries, paths, roles))):
        texts = [text for candidate in candidates for text in candidate.texts]
        if not (source.texts or prediction.texts or texts):
            continue
        if not source.texts or not texts:
            place, lacking = (candidates[0].place, "reference") if source.texts else (source.place, "source")
            raise InputError(
                f"{place}: the sentence has no {lacking}. Add it, or remove that line from every file."
            )
        for entry in (prediction, *candidates):
            _check_same_sentence(source, entry)
        sources.append(source.texts[0])
        predicted.append("".join(prediction.texts))
        references.append(texts)
    scores = asdict(simplification_scores(sources, predicted, references))
    if empty := predicted.count(""):
        notice(f"{predicted_path}: {empty:,} of the predictions are blank or null, and score as empty.")
    return json_ready(scores | {"empty": empty, "signature": signature(sources, references)})


def _aligned(paths: Sequence[Path], files: Sequence[list[Entry]]) -> list[tuple[Entry, ...]]:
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
