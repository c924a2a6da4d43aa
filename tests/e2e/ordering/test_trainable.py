import random
from itertools import pairwise

import numpy as np
import pytest
import torch

from glotforge.config.ordering import OrderingExperiment
from glotforge.tasks.ordering.metrics import ordering_scores
from glotforge.tasks.ordering.orderer import load_orderer, trainable_class
from glotforge.tasks.ordering.puzzles import puzzle_of
from glotforge.tasks.ordering.word_links import Tokens, _matches
from glotforge.util.errors import ModelError
from glotforge.util.result_cache import ResultCache
from tests.support.tiny_models import one_thread

ARCHITECTURES = ["linked-pointer", "one-pass", "one-pass-linked", "pairwise"]
each_architecture = pytest.mark.parametrize("architecture", ARCHITECTURES)


@pytest.fixture(autouse=True)
def _on_one_thread():
    with one_thread():
        yield


def experiment_of(architecture, **changes):
    settings = {"encoder": "tiny", "data": ["en"], "epochs": 2, "learning_rate": 1e-3, "dropout": 0.0}
    return OrderingExperiment(task="ordering", architecture=architecture, **settings | changes)


def untrained(folder, architecture, **changes):
    return trainable_class(architecture).untrained(folder, experiment_of(architecture, **changes), seed=0)


def with_opinions(model):
    for weight in model.head.parameters():
        torch.nn.init.normal_(weight, std=0.1)
    return model


def alphabetical_stories(count, seed):
    draw = random.Random(seed)
    return [[f"{c} {c}" for c in sorted(draw.sample("abcdefgh", draw.randint(2, 5)))] for _ in range(count)]


def puzzles(stories):
    return [puzzle_of(str(n), story) for n, story in enumerate(stories)]


def tau(model, tests):
    return ordering_scores([p.order for p in tests], model.order([p.sentences for p in tests])).tau


@each_architecture
def test_learns_an_order_and_keeps_it_when_saved(tiny_models, architecture, tmp_path):
    experiment = experiment_of(
        architecture, epochs=3, learning_rate=1e-3 if "linked" in architecture else 3e-3
    )
    model, validation = untrained(tiny_models.bert, architecture), puzzles(alphabetical_stories(30, 2))

    curve = model.fit(alphabetical_stories(300, 1), validation, experiment, seed=0)
    model.save(tmp_path)
    (tmp_path / "experiment.json").write_text(experiment.model_dump_json())

    assert tau(load_orderer(tmp_path), puzzles(alphabetical_stories(100, 3))) > 0.95
    assert tau(model, validation) == max(point["validation"] for point in curve)


def test_the_linked_model_follows_words_from_one_sentence_to_the_next(tiny_models):
    def chains(count, seed):
        # "x y", "y z", "z w": no sentence says anything of its place until it is set beside the others.
        draw = random.Random(seed)
        words = (draw.sample("abcdefghijklmnopqrstuvwxyz", draw.randint(3, 4)) for _ in range(count))
        return [[f"{one} {other}" for one, other in pairwise(run)] for run in words]

    model = untrained(tiny_models.bert, "one-pass-linked")
    model.fit(chains(600, 1), [], experiment_of("one-pass-linked", learning_rate=3e-4), seed=0)

    assert tau(model, puzzles(chains(100, 2))) > 0.9


@each_architecture
def test_an_untrained_model_has_no_opinion_and_scores_as_chance(tiny_models, architecture):
    model = untrained(tiny_models.bert, architecture, layers=1)

    assert model.judge([["Ann saw a fox.", "It ran."]])[0] == pytest.approx(0.5)
    assert abs(tau(model, puzzles(alphabetical_stories(1500, 4)))) < 0.08


@pytest.mark.parametrize("architecture", ["linked-pointer", "one-pass-linked", "pairwise"])
def test_the_arrangement_of_the_input_changes_nothing(tiny_models, architecture):
    model, stories = with_opinions(untrained(tiny_models.bert, architecture)), alphabetical_stories(20, 5)

    def texts(shown):
        return [[story[n] for n in order] for story, order in zip(shown, model.order(shown), strict=True)]

    assert texts(stories) == texts([story[::-1] for story in stories])


def test_the_linked_model_cannot_see_positions_in_training_nor_other_stories_in_a_batch(tiny_models):
    model = with_opinions(untrained(tiny_models.bert, "one-pass-linked"))
    story = ["Ann saw a fox.", "It ran.", "Ann ran after the fox."]

    (alone,) = model.judge([story])
    backwards, _ = model.judge([story[::-1], ["Another, longer story."] * 6])

    assert np.abs(alone - 0.5).max() > 0.01
    assert backwards[::-1, ::-1] == pytest.approx(alone, abs=1e-4)


def test_a_token_is_matched_to_the_same_token_and_weighs_less_the_more_sentences_share_it():
    # Sentences: (0 1) (1 2) (3 1 0). The last place is padding.
    vectors = torch.eye(5)[torch.tensor([[0, 1, 1, 2, 3, 1, 0, 4]])]
    partners, _, strength = _matches(Tokens(vectors, vectors, torch.tensor([[0, 0, 1, 1, 2, 2, 2, -1]])))

    assert (partners[0, 0, 2], partners[0, 1, 1], partners[0, 1, 2]) == (6, 2, 5)
    assert strength[0, :2, :, 0].flatten().tolist() == pytest.approx([0, 0, 1, 0, 0.5, 0.5], abs=1e-4)


@each_architecture
def test_stories_of_any_size_get_a_permutation(tiny_models, architecture):
    stories = [[], ["One."], ["", ""], [f"word {n} " * 100 for n in range(20)]]

    orders = untrained(tiny_models.deberta, architecture, layers=1).order(stories)

    assert [sorted(order) for order in orders] == [[], [0], [0, 1], list(range(20))]


@each_architecture
def test_training_works_in_bfloat16(tiny_models, architecture):
    model, story = with_opinions(untrained(tiny_models.bert, architecture)), ["Ann saw a fox.", "Ann ran."]
    batch = model.examples(story, experiment_of(architecture), seed=0)
    torch.manual_seed(0)
    exact = model.loss(batch).item()

    torch.manual_seed(0)
    with torch.autocast("cpu", dtype=torch.bfloat16):
        loss = model.loss(batch)
    loss.backward()

    assert loss.item() == pytest.approx(exact, abs=0.05)


def test_frozen_layers_keep_their_weights(tiny_models):
    model = untrained(tiny_models.bert, "one-pass", frozen_layers=1)
    before = {name: weight.clone() for name, weight in model.encoder.named_parameters()}

    model.fit(alphabetical_stories(40, 1), [], experiment_of("one-pass"), seed=0)

    moved = [name for name, weight in model.encoder.named_parameters() if not weight.equal(before[name])]
    assert moved
    assert all(name.startswith("encoder.layer.1.") for name in moved)
    with pytest.raises(ModelError, match="has 2 layers, not 3"):
        untrained(tiny_models.bert, "one-pass", frozen_layers=3)


def test_a_frozen_encoder_reads_each_sentence_once_and_the_loss_is_the_same(tiny_models, tmp_path):
    stories = [["Ann saw a fox.", "It ran."], ["It ran.", "Ann ran after the fox."]]

    def loss_and_calls(revision, layers=2):
        model, calls = (
            with_opinions(untrained(tiny_models.bert, "linked-pointer", layers=layers, frozen_layers=layers)),
            [],
        )
        model.encoder.register_forward_hook(lambda *_: calls.append(1))
        if revision:
            model.store_states(stories, ResultCache(tmp_path / "cache", "vectors"), revision)
        return model.loss([model.examples(story, None, 0)[0] for story in stories]).item(), len(calls)

    exact = pytest.approx(loss_and_calls(None)[0], abs=1e-3)

    assert loss_and_calls("one") == (exact, 1)
    assert loss_and_calls("one") == (exact, 0)
    assert loss_and_calls("other weights") == (exact, 1)
    assert loss_and_calls("one", layers=1)[1] == 1


def test_the_pointer_closes_a_speech_after_opening_it_with_no_training(tiny_models):
    model = untrained(tiny_models.bert, "linked-pointer")
    stories = [[f"“Stop, {n}!", "“Who is there?”", "It is I,” she said."] for n in range(10)]

    assert all(order in ([0, 2, 1], [1, 0, 2]) for order in model.order(stories))


def test_pairwise_trains_on_every_pair_unless_capped(tiny_models):
    model = untrained(tiny_models.bert, "pairwise")

    assert len(model.examples("abcde", experiment_of("pairwise"), seed=0)) == 10
    assert len(model.examples("abcde", experiment_of("pairwise", pairs_per_story=3), seed=0)) == 3


def test_a_damaged_folder_says_how_to_mend_it(tmp_path):
    with pytest.raises(ModelError, match=r"is damaged.*glotforge run"):
        load_orderer(tmp_path)
