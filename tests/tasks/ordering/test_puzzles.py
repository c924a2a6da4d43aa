from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from glotforge.tasks.ordering.puzzles import puzzle_of, sample_by_length


@given(st.text(), st.lists(st.text(), max_size=20))
def test_a_puzzles_order_restores_the_story(story_id, sentences):
    puzzle = puzzle_of(story_id, sentences)

    assert [puzzle.sentences[index] for index in puzzle.order] == sentences


def test_every_shuffle_is_equally_likely():
    counts = Counter(tuple(puzzle_of(str(n), "abc").order) for n in range(3000))

    # Six orders: 500 each, with a standard deviation of 20.
    assert len(counts) == 6
    assert all(abs(count - 500) < 70 for count in counts.values())


def test_a_balanced_sample_takes_lengths_evenly_until_one_runs_out():
    stories = [{"id": n, "sentences": "x" * length} for n, length in enumerate([2] * 50 + [3] * 20 + [9] * 2)]

    sample = sample_by_length(stories, "id", 22, seed=1)

    assert Counter(len(story["sentences"]) for story in sample) == {2: 10, 3: 10, 9: 2}
    assert sample == sample_by_length(stories[::-1], "id", 40, seed=1)[:22]
    assert sample != sample_by_length(stories, "id", 22, seed=2)
