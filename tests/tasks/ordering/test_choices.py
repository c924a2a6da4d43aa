from collections import Counter

import pytest
from pydantic import ValidationError

from glotforge.config.ordering import OrderingExperiment
from glotforge.tasks.ordering.sampling import sample_by_length
from glotforge.tasks.ordering.trimming import trimmed


def test_a_balanced_sample_takes_lengths_evenly_until_one_runs_out():
    stories = [{"id": n, "sentences": "x" * length} for n, length in enumerate([2] * 50 + [3] * 20 + [9] * 2)]

    sample = sample_by_length(stories, "id", 22, seed=1)

    assert Counter(len(story["sentences"]) for story in sample) == {2: 10, 3: 10, 9: 2}
    assert sample == sample_by_length(stories[::-1], "id", 40, seed=1)[:22]
    assert sample != sample_by_length(stories, "id", 22, seed=2)


def test_only_the_longest_sentences_are_cut():
    assert trimmed([[1], [2, 3, 4, 5], [6, 7, 8]], 5) == [[1], [2, 3], [6, 7]]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"encoder": ""}, "encoder is missing"),
        ({"data": []}, "data is missing"),
        ({"architecture": "similarity"}, "Remove data"),
        ({"architecture": "random", "data": []}, "Remove encoder"),
        ({"pairs_per_story": 2}, "is for the pairwise architecture"),
        ({"layers": 2, "frozen_layers": 3}, "frozen_layers is above layers"),
        ({"test_sets": ["es-all"]}, "the stories that it trains on"),
    ],
)
def test_settings_that_make_no_sense_are_refused(changes, message):
    settings = {"task": "ordering", "architecture": "one-pass", "encoder": "x", "data": ["es"]}
    with pytest.raises(ValidationError, match=message):
        OrderingExperiment(**settings | changes)
