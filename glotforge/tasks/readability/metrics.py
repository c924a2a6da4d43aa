"""Agreement between predicted and gold readability ratings on the scale from 1 to 6."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from glotforge.stats.bootstrap import SEED, Floats, Interval, percentile_interval, resampled_sums
from glotforge.stats.paired import Difference, paired_test
from glotforge.tasks.readability.scale import HIGHEST, LOWEST
from glotforge.util.errors import InputError

# Below this, most resamples hold two or three distinct points, which correlate by chance.
MIN_RATINGS_FOR_INTERVAL = 5


@dataclass(frozen=True)
class ReadabilityScores:
    """A score is None where it is undefined: with no ratings, or when either side never varies."""

    pearson: float | None
    spearman: float | None
    macro_f1: float | None
    pearson_interval: Interval | None
    count: int


def readability_scores(gold: Sequence[float], predicted: Sequence[float]) -> ReadabilityScores:
    """Correlations of the ratings, a 95% interval for Pearson's, and macro F1 (0 to 1) of their levels."""
    from scipy.stats import rankdata  # Slow to import, and `status` never gets here.

    if len(gold) != len(predicted):
        raise InputError(
            f"There are {len(gold)} gold ratings and {len(predicted)} predicted. Give one for each sentence."
        )
    if len(gold) == 0:
        return ReadabilityScores(None, None, None, None, 0)
    ratings = np.column_stack([gold, predicted]).astype(float)
    if not np.isfinite(ratings).all():
        raise InputError("A rating is not a finite number. Leave out the sentences that have no rating.")
    correlation, interval = mean_pearson([(gold, predicted)])
    spearman = pearson(rankdata(gold), rankdata(predicted))
    return ReadabilityScores(correlation, spearman, _macro_f1(ratings), interval, len(ratings))


def pearson(gold: ArrayLike, predicted: ArrayLike) -> float | None:
    """Pearson's correlation alone. None if either side never varies."""
    pairs = np.column_stack([gold, predicted]).astype(float)
    varies = len(pairs) and np.ptp(pairs, axis=0).all()
    return float(np.asarray(np.corrcoef(pairs, rowvar=False))[0, 1]) if varies else None


def mean_pearson(
    groups: Sequence[tuple[Sequence[float], Sequence[float]]],
) -> tuple[float | None, Interval | None]:
    """The unweighted mean over groups of gold and predicted ratings, and its 95% interval.

    Each group is resampled apart. The mean is undefined if any group's correlation is.
    """
    values = [value for group in groups if (value := pearson(*group)) is not None]
    if not groups or len(values) < len(groups):
        return None, None
    if min(len(gold) for gold, _ in groups) < MIN_RATINGS_FOR_INTERVAL:
        return float(np.mean(values)), None
    generator = np.random.default_rng(SEED)
    means = np.mean([_resampled_pearsons(np.column_stack(group), generator) for group in groups], axis=0)
    return float(np.mean(values)), percentile_interval(means[~np.isnan(means)])


def compare_pearson(
    gold: Sequence[float],
    ours: Sequence[Sequence[float]],
    theirs: Sequence[Sequence[float]],
    groups: Sequence[str] | None = None,
) -> Difference | None:
    """A paired test of the correlation, or of its mean over `groups`. Each side has ratings for each seed.

    None where there are too few ratings, or a correlation is undefined.
    """
    _, numbers = np.unique(groups or [""] * len(gold), return_inverse=True)
    members = np.eye(numbers.max() + 1, dtype=bool)[numbers]
    runs = [np.asarray(run, dtype=float) for run in (gold, *ours, *theirs)]
    if members.sum(axis=0).min() < MIN_RATINGS_FOR_INTERVAL:
        return None
    if not all(np.ptp(run[group]) for run in runs for group in members.T):
        return None
    # On one scale, or else swapping two systems' ratings would add noise that neither has.
    x, *ratings = ((run - run.mean()) / run.std() for run in runs)
    moments = [np.column_stack([np.ones(len(x)), x, y, x * x, y * y, x * y]) for y in ratings]
    blocks = [(members[:, :, None] * each[:, None, :]).reshape(len(x), -1) for each in moments]

    def score(sums: Floats) -> Floats:
        counts, totals = np.split(sums.reshape(-1, 6), [1], axis=1)
        return _pearsons(totals / np.maximum(counts, 1)).reshape(len(sums), -1).mean(axis=1)

    return paired_test(blocks[: len(ours)], blocks[len(ours) :], score)


def _macro_f1(ratings: Floats) -> float:
    """The mean F1 of the levels that occur on either side. A half rounds up."""
    levels = np.clip(np.floor(ratings + 0.5), LOWEST, HIGHEST)
    matches = [levels == level for level in np.unique(levels)]
    return float(np.mean([2 * match.all(axis=1).sum() / match.sum() for match in matches]))


def _resampled_pearsons(ratings: Floats, generator: np.random.Generator) -> Floats:
    """NaN for a resample in which either side never varies."""
    x, y = ((ratings - ratings.mean(axis=0)) / ratings.std(axis=0)).T
    moments = np.column_stack([x, y, x * x, y * y, x * y])
    return _pearsons(resampled_sums(moments, len(ratings), generator) / len(ratings))


def _pearsons(means: Floats) -> Floats:
    mean_x, mean_y, mean_xx, mean_yy, mean_xy = means.T
    variances = (mean_xx - mean_x**2) * (mean_yy - mean_y**2)
    spreads = np.sqrt(np.where(variances > 1e-12, variances, np.nan))
    return np.clip((mean_xy - mean_x * mean_y) / spreads, -1, 1)
