"""Kendall's tau and the perfect-match ratio (PMR) for sentence ordering, stratified by story length."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glotforge.errors import InputError
from glotforge.metrics.bootstrap import SEED, Floats, Interval, percentile_interval, resampled_sums

# Fewer stories than this say too little of their own spread; a single story says nothing.
MIN_STORIES_FOR_SPREAD = 5
TAU_RANGE = (-1.0, 1.0)
PMR_RANGE = (0.0, 100.0)


@dataclass(frozen=True)
class LengthScores:
    """Means over the stories of one length."""

    tau: float
    pmr: float
    count: int


@dataclass(frozen=True)
class OrderingScores:
    """`tau` (-1 to 1) and `pmr` (0 to 100) weigh each length alike; the plain ones weigh each story alike."""

    tau: float
    pmr: float
    tau_plain: float
    pmr_plain: float
    count: int
    by_length: dict[int, LengthScores]
    tau_interval: Interval
    pmr_interval: Interval


def kendall_tau(gold_order: Sequence[int], predicted_order: Sequence[int]) -> float:
    """1 - 4 * inversions / (n (n - 1)). Each order lists the same sentences, first to last."""
    return float(_taus([gold_order], [predicted_order])[0])


def ordering_scores(gold: Sequence[Sequence[int]], predicted: Sequence[Sequence[int]]) -> OrderingScores:
    """Score one predicted order for each gold order, with 95% intervals for the stratified means."""
    if len(gold) != len(predicted) or len(gold) == 0:
        raise InputError(
            f"There are {len(gold)} gold orders and {len(predicted)} predicted. "
            "Give one of each for every story, and at least one story."
        )
    lengths = np.array([len(order) for order in gold])
    scores = np.empty((len(gold), 2))
    by_length = {}
    for length in np.unique(lengths):
        stories = np.flatnonzero(lengths == length).tolist()
        taus = _taus([gold[story] for story in stories], [predicted[story] for story in stories])
        scores[stories] = np.column_stack([taus, 100.0 * (taus == 1)])
        tau, pmr = scores[stories].mean(axis=0).tolist()
        by_length[int(length)] = LengthScores(tau, pmr, len(stories))
    tau, pmr = np.mean([(group.tau, group.pmr) for group in by_length.values()], axis=0).tolist()
    tau_plain, pmr_plain = scores.mean(axis=0).tolist()
    intervals = _intervals(tau, pmr, scores, lengths) if len(gold) > 3 else (TAU_RANGE, PMR_RANGE)
    return OrderingScores(tau, pmr, tau_plain, pmr_plain, len(gold), by_length, *intervals)


def _taus(gold: Sequence[Sequence[int]], predicted: Sequence[Sequence[int]]) -> Floats:
    """Tau for each of several stories of one length."""
    length = len(gold[0])
    if length < 2:
        raise InputError("Tau is undefined for fewer than two sentences. Leave such stories out.")
    for gold_order, order in zip(gold, predicted, strict=True):
        if len(order) != length or len(set(order)) != length or set(order) != set(gold_order):
            raise InputError(
                f"The order {list(order)} is not a permutation of {list(gold_order)}. "
                "List each sentence once."
            )
    # ranks[story, k] is where the prediction puts the sentence that truly comes k-th.
    gold_positions, predicted_positions = np.argsort(gold, axis=1), np.argsort(predicted, axis=1)
    ranks = np.take_along_axis(predicted_positions, np.argsort(gold_positions, axis=1), axis=1)
    inversions = np.zeros(len(gold))
    for k in range(length - 1):
        inversions += (ranks[:, [k]] > ranks[:, k + 1 :]).sum(axis=1)
    return 1 - 4 * inversions / (length * (length - 1))


def _intervals(
    tau: float, pmr: float, scores: Floats, lengths: NDArray[np.int_]
) -> tuple[Interval, Interval]:
    """Resample within each length. A length with few stories borrows the spread of the nearest lengths."""
    generator = np.random.default_rng(SEED)
    errors = []
    distinct, counts = np.unique(lengths, return_counts=True)
    for length, count in zip(distinct, counts, strict=True):
        distances = np.abs(lengths - length)
        pool = scores[distances <= np.sort(distances)[:MIN_STORIES_FOR_SPREAD][-1]]
        # A spread taken from few stories is itself uncertain; this gives it the variance of Student's t.
        deviations = (pool - pool.mean(axis=0)) * np.sqrt(len(pool) / (len(pool) - 3))
        errors.append(resampled_sums(deviations, count, generator) / count)
    tau_errors, pmr_errors = np.mean(errors, axis=0).T
    tau_interval = percentile_interval(np.clip(tau + tau_errors, *TAU_RANGE))
    if pmr in PMR_RANGE:
        # With no match, or no miss, every resample is alike. Use the exact binomial bound instead.
        effective_count = len(counts) ** 2 / np.sum(1 / counts)
        margin = float(100 * (1 - 0.025 ** (1 / effective_count)))
        return tau_interval, (max(pmr - margin, 0.0), min(pmr + margin, 100.0))
    return tau_interval, percentile_interval(np.clip(pmr + pmr_errors, *PMR_RANGE))
