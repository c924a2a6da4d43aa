"""Simulations: the 95% intervals hold the truth about that often."""

import math

import numpy as np
import pytest

from glotforge.tasks.ordering.metrics import (
    compare,
    scores_from_taus,
)


def simulated_taus(generator, lengths, skills):
    """A system that is right with the chance `skills`, and otherwise guesses."""
    inversions = sum(
        (lengths >= k) * generator.integers(0, k, len(lengths)) for k in range(2, max(lengths) + 1)
    )
    return np.where(
        generator.random(len(lengths)) < skills, 1, 1 - 4 * inversions / (lengths * (lengths - 1))
    )


@pytest.mark.parametrize(
    ("design", "most"),
    [
        pytest.param({n: (60, 0.7**n) for n in range(2, 9)}, 0.98, id="many of each"),
        pytest.param(dict.fromkeys(range(2, 21), (1, 0.3)), 0.995, id="one of each"),
        # Where a few stories decide, results are so coarse that no interval holds in exactly 95% of samples.
        pytest.param({2: (1, 0.4), 3: (2, 0.4), 8: (100, 0.01), 9: (100, 0.01)}, 1, id="few short"),
        pytest.param({4: (200, 0.9), 5: (200, 0.9), 12: (1, 0.3)}, 1, id="one long"),
        pytest.param({5: (300, 0.15), 6: (6, 0.15)}, 1, id="six, often all wrong"),
    ],
)
def test_scores_and_gains_are_covered_however_few_stories_a_length_has(design, most, monkeypatch):
    monkeypatch.setattr(
        "glotforge.tasks.ordering.metrics.sign_flip_p", lambda _: 1
    )  # It is slow, and not needed.
    generator = np.random.default_rng(0)
    lengths = np.array([length for length, (count, _) in design.items() for _ in range(count)])
    skills = np.array([design[length][1] for length in lengths])

    def truth(share):  # A guess has a mean tau of 0, and is right once in n! times.
        by_length = ((share * skill, math.factorial(length)) for length, (_, skill) in design.items())
        return np.mean([(p, 100 * (p + (1 - p) / orders)) for p, orders in by_length], axis=0)

    intervals = []
    for _ in range(300):
        ours, theirs = (simulated_taus(generator, lengths, share * skills) for share in (1, 0.6))
        scores, gains = scores_from_taus(ours, lengths), compare(ours, theirs, lengths)
        intervals.append([scores.tau_interval, scores.pmr_interval, gains.tau.interval, gains.pmr.interval])

    low, high = np.transpose(intervals, (2, 0, 1))
    true = np.concatenate([truth(1), truth(1) - truth(0.6)])
    coverage = ((low <= true) & (true <= high)).mean(axis=0)
    assert coverage.min() >= 0.91
    assert coverage.mean() <= most
