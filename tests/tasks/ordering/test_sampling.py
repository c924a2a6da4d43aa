from collections import Counter

from glotforge.tasks.ordering.puzzles import sample_by_length


def test_a_balanced_sample_takes_lengths_evenly_until_one_runs_out():
    stories = [{"id": n, "sentences": "x" * length} for n, length in enumerate([2] * 50 + [3] * 20 + [9] * 2)]

    sample = sample_by_length(stories, "id", 22, seed=1)

    assert Counter(len(story["sentences"]) for story in sample) == {2: 10, 3: 10, 9: 2}
    assert sample == sample_by_length(stories[::-1], "id", 40, seed=1)[:22]
    assert sample != sample_by_length(stories, "id", 22, seed=2)
