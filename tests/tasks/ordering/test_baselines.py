from collections import Counter

import numpy as np
import pytest

from glotforge.tasks.ordering.baselines import RandomOrderer, SimilarityOrderer, chain
from glotforge.tasks.ordering.orderer import load_orderer
from glotforge.tasks.ordering.puzzles import order_blindly


def test_random_orders_are_uniform_and_follow_the_seed():
    stories = [[f"a{n}", "b", "c"] for n in range(1200)]
    orders = RandomOrderer(1).order(stories)

    # Six orders: 200 each, with a standard deviation of 13.
    assert all(abs(count - 200) < 50 for count in Counter(map(tuple, orders)).values())
    assert orders == RandomOrderer(1).order(stories) != RandomOrderer(2).order(stories)


def test_keeping_the_input_gains_nothing_even_when_it_is_the_true_order():
    stories = [[f"Start {n}.", "The end."] for n in range(1000)]

    orders = order_blindly(lambda shown: [[0, 1]] * len(shown), stories)

    assert abs(orders.count([0, 1]) - 500) < 60


def test_the_chain_starts_in_the_middle_of_things_and_takes_the_nearest():
    angles = np.radians([0, 50, 40, 85])

    # The cosines of 40° add up to 2.458, and those of 50° to 2.447. From 50°, 85° is nearer than 0°.
    assert chain(np.column_stack([np.cos(angles), np.sin(angles)])) == [2, 1, 3, 0]


def test_trigrams_put_sentences_that_share_words_together():
    story = ["Квіти.", "狼は森に住む", "", "狼は森に住む、狐は川で泳ぐ", "狐は川で泳ぐ"]

    (order,) = SimilarityOrderer(None).order([story])

    assert order[0] == 3
    assert order[1] in (1, 4)


@pytest.mark.parametrize("uses_encoder", [False, True])
def test_a_saved_baseline_gives_the_same_orders(tiny_models, tmp_path, uses_encoder):
    stories = [["Ann saw a fox.", "It ran.", "Ann ran after it.", "Night fell."], []]
    system = SimilarityOrderer(tiny_models.bert if uses_encoder else None, layers=1)
    system.save(tmp_path)
    (tmp_path / "experiment.json").write_text(
        f'{{"architecture": "similarity", "encoder": "{"x" * uses_encoder}"}}'
    )

    loaded = load_orderer(tmp_path)

    assert loaded.order(stories) == system.order(stories)
    assert (loaded.encoder is not None) == uses_encoder
