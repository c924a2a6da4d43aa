"""Scores a system's outputs on one corpus, as rows of the metrics table."""

import operator
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from statistics import fmean
from typing import Any

from glotforge.languages import Language
from glotforge.stats.bootstrap import Floats
from glotforge.stats.results import Results, Trial
from glotforge.tasks.simplification.metrics import sari_counts, simplification_scores
from glotforge.text.faithfulness import find_fault
from glotforge.text.segmentation.loading import sentences_of

# Subsets: the sentences that LLMs were given, and those rated in a language that the rater knows or not.
PROMPTED, RATED, RATED_UNCALIBRATED = "prompted", "rated", "rated_uncalibrated"
REFERENCE = "reference"
LLM_PREFIX = "few-shot "

Outputs = Sequence[Mapping[str, Any]]
"""Rows with a source `text`, its `gold` references, and what a system wrote, `simplified`."""
Rate = Callable[[Sequence[str], str], list[float]]


def with_fallback(rows: Outputs) -> list[str]:
    """A sentence for which the system gave nothing gets the SARI of its source. `failed` counts those."""
    return [row["simplified"] or row["text"] for row in rows]


def sari_counts_of(rows: Outputs) -> Floats:
    """For a paired test."""
    return sari_counts([row["text"] for row in rows], with_fallback(rows), [row["gold"] for row in rows])


def score_rows(trial: Trial, subset: str, rows: Outputs, language: Language) -> Results:
    """SARI with its parts, BLEU, the percentages left unchanged and rejected, and the number of failures.

    What the check rejects is scored like the rest, as the system wrote it.
    """
    sources, references, outputs = ([row[key] for row in rows] for key in ("text", "gold", "simplified"))
    scores = written = simplification_scores(sources, with_fallback(rows), references)
    if None in outputs:  # A source is close to its references, so BLEU would reward a failure.
        written = simplification_scores(sources, [text or "" for text in outputs], references)
    rejected = [
        bool(text and find_fault(source, text, language, language))
        for source, text in zip(sources, outputs, strict=True)
    ]
    yield trial.row(subset, "sari", scores.sari, scores.count, scores.sari_interval)
    yield trial.row(subset, "bleu", written.bleu, scores.count, written.bleu_interval)
    others = {
        "add": scores.add,
        "keep": scores.keep,
        "delete": scores.delete,
        "unchanged": 100 * fmean(map(operator.eq, sources, outputs)),
        "rejected": 100 * fmean(rejected),
        "failed": outputs.count(None),
    }
    for metric, value in others.items():
        yield trial.row(subset, metric, float(value), scores.count)


def levels_of(texts: Sequence[str], language: Language, rate: Rate) -> dict[str, float]:
    """Each distinct text's readability: the mean of its sentences', so that splitting one counts."""
    distinct = sorted(set(texts))
    split = [found or [text] for text, found in zip(distinct, sentences_of(distinct, language), strict=True)]
    levels = iter(rate(list(chain(*split)), language.code))
    return {text: fmean(next(levels) for _ in found) for text, found in zip(distinct, split, strict=True)}
