import random

import pytest

from glotforge.metrics.ordering import ordering_scores
from glotforge.ordering.one_pass import OnePassOrderer
from glotforge.ordering.settings import OrderingExperiment
from glotforge.ordering.shuffles import puzzle_of

EXPERIMENT = OrderingExperiment(
    task="ordering", architecture="one-pass", encoder="tiny", data=["en"], epochs=3, learning_rate=3e-3
)


def alphabetical_stories(count, seed):
    draw = random.Random(seed)
    return [[f"{c} {c}" for c in sorted(draw.sample("abcdefgh", draw.randint(2, 5)))] for _ in range(count)]


def puzzles(count, seed):
    return [puzzle_of(str(n), story) for n, story in enumerate(alphabetical_stories(count, seed))]


def tau(model, tests):
    return ordering_scores([p.order for p in tests], model.order([p.sentences for p in tests])).tau


@pytest.fixture
def model(tiny_models):
    return OnePassOrderer.untrained(tiny_models.bert, EXPERIMENT, seed=0)


def test_learns_an_order_and_keeps_it_when_saved(model, tmp_path):
    curve = model.fit(alphabetical_stories(300, 1), puzzles(30, 2), EXPERIMENT, seed=0)
    model.save(tmp_path)

    assert tau(OnePassOrderer.load(tmp_path), puzzles(100, 3)) > 0.95
    assert tau(model, puzzles(30, 2)) == max(point["validation"] for point in curve)


def test_a_model_with_no_opinion_scores_as_chance(model):
    for weight in model.head.parameters():
        weight.data.zero_()

    assert abs(tau(model, puzzles(2000, 4))) < 0.05


def test_stories_of_any_size_get_a_permutation(model):
    stories = [[], ["One."], ["", ""], ["word " * 400] * 20]

    assert [sorted(order) for order in model.order(stories)] == [[], [0], [0, 1], list(range(20))]
