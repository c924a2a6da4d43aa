"""Scores simplified sentences."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from glotforge.errors import InputError
from glotforge.formats.text import read_lines
from glotforge.metrics.simplification import simplification_scores
from glotforge.scoring.common import composed, json_ready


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
    return json_ready(asdict(simplification_scores(sources, predicted, references)))


def _aligned_lines(paths: Sequence[str | Path]) -> list[tuple[str, ...]]:
    files = [[composed(line.strip()) for line in read_lines(path)] for path in paths]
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
