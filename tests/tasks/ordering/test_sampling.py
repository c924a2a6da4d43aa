from collections import Counter
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glotforge.tasks.ordering.sampling import Scores, sample_orders


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(2, 4), st.integers(0, 10_000))
def test_each_order_is_drawn_about_as_often_as_enumeration_says(size, seed):
    before, adjacent = np.random.default_rng(seed).normal(size=(2, size, size))
    weights = {
        order: np.exp(
            sum(before[p] for p in combinations(order, 2)) + sum(adjacent[p] for p in pairwise(order))
        )
        for order in permutations(range(size))
    }

    drawn = Counter(map(tuple, sample_orders(Scores(before, adjacent)).tolist()))

    assert drawn.keys() <= weights.keys()
    for order, weight in weights.items():
        assert drawn[order] / drawn.total() == pytest.approx(weight / sum(weights.values()), abs=0.07)


def test_the_same_scores_give_the_same_samples():
    scores = Scores(*np.random.default_rng(1).normal(size=(2, 12, 12)))

    assert np.array_equal(sample_orders(scores), sample_orders(scores))
