"""Kendall's tau and the perfect-match ratio (PMR) for sentence ordering, stratified by story length."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glotforge.errors import InputError
from glotforge.hashing import digest
from glotforge.metrics.bootstrap import (
    RESAMPLES,
    SEED,
    Floats,
    Interval,
    percentile_interval,
    resampled_sums,
    sign_flip_p,
)

VERSION = 1  # In the signature. Raise it with any change to how a score is computed.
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


@dataclass(frozen=True)
class Difference:
    """One system's stratified score less another's, its 95% interval, and a two-sided p-value."""

    gain: float
    interval: Interval
    p: float


@dataclass(frozen=True)
class Comparison:
    """Two systems on the same stories."""

    tau: Difference
    pmr: Difference
    count: int


def kendall_tau(gold_order: Sequence[int], predicted_order: Sequence[int]) -> float:
    """1 - 4 * inversions / (n (n - 1)). Each order lists the same sentences, first to last."""
    return float(_taus([gold_order], [predicted_order])[0])


def ordering_scores(gold: Sequence[Sequence[int]], predicted: Sequence[Sequence[int]]) -> OrderingScores:
    """Score one predicted order for each gold order, with 95% intervals for the stratified means."""
    return scores_from_taus(story_taus(gold, predicted), [len(order) for order in gold])


def story_taus(gold: Sequence[Sequence[int]], predicted: Sequence[Sequence[int]]) -> list[float]:
    """Each story's tau."""
    if len(gold) != len(predicted) or len(gold) == 0:
        raise InputError(
            f"There are {len(gold)} gold orders and {len(predicted)} predicted. "
            "Give one of each for every story, and at least one story."
        )
    lengths, taus = np.array([len(order) for order in gold]), np.empty(len(gold))
    for length in np.unique(lengths):
        stories = np.flatnonzero(lengths == length).tolist()
        taus[stories] = _taus([gold[story] for story in stories], [predicted[story] for story in stories])
    return taus.tolist()


def scores_from_taus(taus: Sequence[float], story_lengths: Sequence[int]) -> OrderingScores:
    """The scores of stories whose taus are known."""
    scores, lengths = _tau_and_pmr(taus), np.array(story_lengths)
    by_length = {}
    for length in np.unique(lengths):
        stratum = scores[lengths == length]
        tau, pmr = stratum.mean(axis=0).tolist()
        by_length[int(length)] = LengthScores(tau, pmr, len(stratum))
    tau, pmr = np.mean([(group.tau, group.pmr) for group in by_length.values()], axis=0).tolist()
    tau_plain, pmr_plain = scores.mean(axis=0).tolist()
    intervals = _intervals(tau, pmr, scores, lengths) if len(taus) > 3 else (TAU_RANGE, PMR_RANGE)
    return OrderingScores(tau, pmr, tau_plain, pmr_plain, len(taus), by_length, *intervals)


def compare(taus: Sequence[float], other_taus: Sequence[float], story_lengths: Sequence[int]) -> Comparison:
    """Test whether two systems differ, from their taus on the same stories."""
    differences, lengths = _tau_and_pmr(taus) - _tau_and_pmr(other_taus), np.array(story_lengths)
    _, strata, counts = np.unique(lengths, return_inverse=True, return_counts=True)
    shares = differences / (counts[strata] * len(counts))[:, None]
    errors = _errors(differences, lengths).T if len(taus) > 3 else (None, None)
    found = []
    for of_metric, error, (low, high) in zip(shares.T, errors, (TAU_RANGE, PMR_RANGE), strict=True):
        value, widest = math.fsum(of_metric), (low - high, high - low)
        interval = widest if error is None else percentile_interval(np.clip(value + error, *widest))
        if error is not None and not of_metric.any():
            # Systems that agreed on every story may yet differ on others.
            margin = (high - low) * _unseen_share(lengths)
            interval = (-margin, margin)
        found.append(Difference(value, interval, sign_flip_p(of_metric)))
    return Comparison(found[0], found[1], len(taus))


def signature(gold: Mapping[str, Sequence[int]]) -> str:
    """How scores were computed, and on which puzzles, by id. Only scores that share it are comparable."""
    lengths = [len(order) for order in gold.values()]
    parts = {
        "strata": f"length,{min(lengths)}-{max(lengths)}",
        "stories": len(gold),
        "gold": digest({puzzle_id: list(order) for puzzle_id, order in gold.items()})[:12],
        "resamples": RESAMPLES,
        "seed": SEED,
        "version": VERSION,
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def _tau_and_pmr(taus: Sequence[float]) -> Floats:
    return np.column_stack([taus, 100.0 * (np.array(taus) == 1)])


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


def _errors(scores: Floats, lengths: NDArray[np.int_]) -> Floats:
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
    return np.mean(errors, axis=0)


def _intervals(
    tau: float, pmr: float, scores: Floats, lengths: NDArray[np.int_]
) -> tuple[Interval, Interval]:
    tau_errors, pmr_errors = _errors(scores, lengths).T
    tau_interval = percentile_interval(np.clip(tau + tau_errors, *TAU_RANGE))
    if pmr in PMR_RANGE:
        # With no match, or no miss, every resample is alike. Use the exact binomial bound instead.
        margin = 100 * _unseen_share(lengths)
        return tau_interval, (max(pmr - margin, 0.0), min(pmr + margin, 100.0))
    return tau_interval, percentile_interval(np.clip(pmr + pmr_errors, *PMR_RANGE))


def _unseen_share(lengths: NDArray[np.int_]) -> float:
    """How common something may be that none of these stories showed."""
    counts = np.unique(lengths, return_counts=True)[1]
    effective_count = len(counts) ** 2 / np.sum(1 / counts)
    return float(1 - 0.025 ** (1 / effective_count))
