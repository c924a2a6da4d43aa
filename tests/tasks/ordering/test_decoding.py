from itertools import combinations, permutations

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from glotforge.tasks.ordering.decoding import MATCH_WORTH, beam_search, least_risk
from glotforge.tasks.ordering.metrics import kendall_tau
from glotforge.tasks.ordering.pair_network import WIDTH
from glotforge.tasks.ordering.pointer_network import Judgement, PointerNetwork

seeded = settings(max_examples=20, derandomize=True, deadline=None)
sizes, seeds = st.integers(2, 4), st.integers(0, 10_000)


def random_pointer(size, seed):
    torch.manual_seed(seed)
    network = PointerNetwork(4).requires_grad_(False)
    torch.nn.init.normal_(network.verdict.weight)
    logits = torch.randn(1, size, size)
    return network, Judgement(logits - logits.mT, logits, torch.randn(1, size, size, 5 * WIDTH))


def chance_of(order, network, judged):
    chance = 1.0
    for done, sentence in enumerate(order):
        ages = [done - order.index(n) if n in order[:done] else 0 for n in range(len(order))]
        chance *= network.next_sentence(judged, torch.tensor([[ages]]))[0, 0, sentence].exp().item()
    return chance


@seeded
@given(sizes, seeds, st.sampled_from([1, 3, 24]))
def test_the_beam_has_distinct_orders_with_their_chances_and_all_of_them_if_they_fit(size, seed, width):
    network, judged = random_pointer(size, seed)
    exact = {order: chance_of(order, network, judged) for order in permutations(range(size))}

    orders, chances = beam_search(
        lambda ages: network.next_sentence(judged, ages[None])[0], torch.zeros(1, size).long(), width
    )

    assert sum(exact.values()) == pytest.approx(1, abs=1e-4)
    assert len(set(map(tuple, orders))) == len(orders) == min(width, len(exact))
    assert chances == pytest.approx([exact[tuple(order)] for order in orders], abs=1e-4)
    assert list(chances) == sorted(chances, reverse=True)


@seeded
@given(sizes, seeds)
def test_padding_changes_no_chance(size, seed):
    network, judged = random_pointer(size + 1, seed)
    alone, ages = Judgement(*(field[:, :size, :size] for field in judged)), [1] + [0] * (size - 1)

    found = network.next_sentence(judged, torch.tensor([[[*ages, -1]]])).exp().flatten().tolist()

    expected = network.next_sentence(alone, torch.tensor([[ages]])).exp().flatten().tolist()
    assert found == pytest.approx([*expected, 0], abs=1e-5)


@seeded
@given(sizes, seeds)
def test_no_order_is_worth_more_than_the_chosen_one(size, seed):
    orders = [list(order) for order in permutations(range(size))]
    chances = np.random.default_rng(seed).dirichlet([0.5] * len(orders))

    def worth(order):
        scores = [kendall_tau(true, order) + MATCH_WORTH * (true == order) for true in orders]
        return chances @ scores

    chosen = least_risk(np.array(orders), chances, np.full((size, size), 0.5))

    assert worth(chosen) == pytest.approx(max(map(worth, orders)))


@seeded
@given(st.permutations(range(12)))
def test_the_pairs_decide_where_no_listed_order_is_likely(order):
    precedes = np.full((12, 12), 0.5)
    for earlier, later in combinations(order, 2):
        precedes[earlier, later], precedes[later, earlier] = 0.7, 0.3

    assert least_risk(np.array([order[::-1]]), np.array([0.001]), precedes) == order
