import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from glotforge.tasks.ordering.trainable import best_order, neighbour_loss, pair_loss


@given(st.integers(1, 20).flatmap(lambda n: st.permutations(range(n))), st.integers(0, 99))
def test_consistent_judgements_give_their_order_however_unsure(order, seed):
    place = np.argsort(order)
    confidence = np.random.default_rng(seed).uniform(0.01, 0.5, (len(order), len(order)))
    precedes = 0.5 + np.sign(place[None, :] - place[:, None]) * (confidence + confidence.T) / 2

    assert best_order(precedes) == order


def test_a_cycle_is_broken_at_its_weakest_link():
    # 0 before 1 (0.6), 1 before 2 (0.9), 2 before 0 (0.8): the first gives way.
    assert best_order(np.array([[0.5, 0.6, 0.2], [0.4, 0.5, 0.9], [0.8, 0.1, 0.5]])) == [1, 2, 0]


# A story of three sentences, and one of two with padding.
POSITIONS = torch.tensor([[0, 1, 2], [0, 1, -1]])


def test_pair_loss_weighs_stories_alike_and_ignores_padding():
    # Odds of 1, 3 and 1/3 are probabilities of 1/2, 3/4 and 1/4; odds of 4 are 4/5.
    odds = torch.tensor([[[9, 1, 3], [9, 9, 1 / 3], [9, 9, 9]], [[9, 4, 9], [9, 9, 9], [9, 9, 9]]])
    expected = -(math.log(1 / 2 * 3 / 4 * 1 / 4) / 3 + math.log(4 / 5)) / 2

    assert pair_loss(odds.log(), POSITIONS).item() == pytest.approx(expected)


def test_neighbour_loss_picks_among_the_other_sentences():
    weights = torch.tensor([[[9.0, 3, 1], [1, 9, 4], [2, 2, 9]], [[9, 5, 9], [7, 9, 9], [9, 9, 9]]])
    # Successors, along rows: 3/4 and 4/5. Predecessors, down columns: 3/5 and 4/5.
    # In the short story there is no choice, so no loss.
    expected = -(math.log(3 / 4 * 4 / 5 * 3 / 5 * 4 / 5) / 4 + 0) / 2

    assert neighbour_loss(weights.log(), POSITIONS).item() == pytest.approx(expected)
