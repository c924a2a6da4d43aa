"""Kendall's tau and the perfect-match ratio (PMR) for sentence ordering, stratified by story length."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from glotforge.stats.bootstrap import SEED, Floats, Interval, sign_flip_p
from glotforge.stats.paired import Difference
from glotforge.stats.stratified import stratified_interval
from glotforge.text.normalising import visible_line
from glotforge.util.errors import InputError
from glotforge.util.hashing import digest

VERSION = 2  # In the signature. Raise it with any change to how a score is computed.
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
class Comparison:
    """Two systems on the same stories."""

    tau: Difference
    pmr: Difference
    count: int


def kendall_tau(gold_order: Sequence[int], predicted_order: Sequence[int]) -> float:
    """1 - 4 * inversions / (n (n - 1)). Each order lists the same sentences, first to last."""
    length = len(gold_order)
    if length < 2:
        raise InputError("Tau is undefined for fewer than two sentences. Leave such stories out.")
    places = {sentence: place for place, sentence in enumerate(predicted_order)}
    if not len(predicted_order) == len(places) == length or places.keys() != set(gold_order):
        raise InputError(
            f"The order {list(predicted_order)} is not a permutation of {list(gold_order)}. "
            "List each sentence once."
        )
    ranks = np.array([places[sentence] for sentence in gold_order])
    inversions = int(np.triu(ranks[:, None] > ranks).sum())
    return 1 - 4 * inversions / (length * (length - 1))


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
    return list(map(kendall_tau, gold, predicted))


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
    intervals = _intervals(scores, lengths, TAU_RANGE, PMR_RANGE)
    return OrderingScores(tau, pmr, tau_plain, pmr_plain, len(taus), by_length, *intervals)


def compare(taus: ArrayLike, other_taus: ArrayLike, story_lengths: Sequence[int]) -> Comparison:
    """Test whether two systems differ, from their taus on the same stories: a list, or one for each seed."""
    differences, lengths = _tau_and_pmr(taus) - _tau_and_pmr(other_taus), np.array(story_lengths)
    _, strata, counts = np.unique(lengths, return_inverse=True, return_counts=True)
    shares = differences / (counts[strata] * len(counts))[:, None]
    intervals = _intervals(differences, lengths, (-2.0, 2.0), (-100.0, 100.0), systems=2)
    found = [
        Difference(math.fsum(of_metric), interval, sign_flip_p(of_metric))
        for of_metric, interval in zip(shares.T, intervals, strict=True)
    ]
    return Comparison(found[0], found[1], len(lengths))


def signature(gold: Mapping[str, Sequence[int]], sentences: Mapping[str, Sequence[str]] | None = None) -> str:
    """How scores were computed, and on which puzzles, by id. Only scores that share it are comparable."""
    texts = {puzzle_id: list(map(visible_line, (sentences or {}).get(puzzle_id, ()))) for puzzle_id in gold}
    lengths = [len(order) for order in gold.values()]
    parts = {
        "strata": f"length,{min(lengths)}-{max(lengths)}",
        "stories": len(gold),
        "gold": digest({puzzle_id: list(order) for puzzle_id, order in gold.items()})[:12],
        "text": digest(texts)[:12] if any(texts.values()) else "unknown",
        "seed": SEED,
        "version": VERSION,
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def _tau_and_pmr(taus: ArrayLike) -> Floats:
    by_seed = np.atleast_2d(np.asarray(taus, dtype=float))
    return np.column_stack([by_seed.mean(axis=0), 100.0 * (by_seed == 1).mean(axis=0)])


def _intervals(
    scores: Floats, lengths: np.ndarray, tau_range: Interval, pmr_range: Interval, systems: int = 1
) -> tuple[Interval, Interval]:
    # A random order's tau (Kendall 1938), and a match by a coin's toss. A gain has both systems' variance.
    tau_spreads = np.sqrt(systems * 2 * (2 * lengths + 5) / (9 * lengths * (lengths - 1)))
    return (
        stratified_interval(scores[:, 0], lengths, tau_range, tau_spreads),
        stratified_interval(scores[:, 1], lengths, pmr_range, np.full(len(lengths), 50 * systems**0.5)),
    )
