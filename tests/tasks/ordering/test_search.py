import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from glotforge.tasks.ordering.search import best_order


@given(st.integers(1, 20).flatmap(lambda n: st.permutations(range(n))), st.integers(0, 99))
def test_consistent_judgements_give_their_order_however_unsure(order, seed):
    place = np.argsort(order)
    confidence = np.random.default_rng(seed).uniform(0.01, 0.5, (len(order), len(order)))
    precedes = 0.5 + np.sign(place[None, :] - place[:, None]) * (confidence + confidence.T) / 2

    assert best_order(precedes) == order


def test_a_cycle_is_broken_at_its_weakest_link():
    # 0 before 1 (0.6), 1 before 2 (0.9), 2 before 0 (0.8): the first gives way.
    assert best_order(np.array([[0.5, 0.6, 0.2], [0.4, 0.5, 0.9], [0.8, 0.1, 0.5]])) == [1, 2, 0]
