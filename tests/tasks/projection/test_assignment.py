import math
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.tasks.projection.assignment import assign, probabilities
from glotforge.tasks.projection.pairs import Option, Pair
from glotforge.text.words import Words

WORDS = Words.of_text("a b c d e f")
STRETCHES = st.tuples(st.integers(0, 5), st.integers(1, 6)).filter(lambda s: s[0] < s[1])
OPTIONS = st.lists(st.builds(Option, STRETCHES, st.floats(-5, 5)), max_size=4)


def pair_of(*ranges):
    return Pair(WORDS, ranges, WORDS)


def test_a_span_gives_up_its_favourite_when_another_needs_it_more():
    options = [[Option((0, 1), 5), Option((3, 4), 4)], [Option((0, 2), 3), Option((5, 6), -4)]]

    assert assign(pair_of((0, 1), (1, 2)), options).ranges == ((3, 4), (0, 2))


def test_an_outer_span_is_widened_over_its_inner_one():
    placement = assign(pair_of((0, 3), (2, 3)), [[Option((1, 3), 0)], [Option((4, 5), 0)]])

    assert placement.ranges == ((1, 5), (4, 5))


def test_each_way_of_losing_a_span_has_its_reason():
    pair, same = pair_of((0, 1), (1, 2)), [Option((0, 1), 1)]

    assert assign(pair, [same, same]).problem == "spans_overlap"
    assert assign(pair, [same, []]).problem == "span_not_found"
    assert assign(pair, [same, [Option((2, 3), -1)]], nowhere=0).problem == "span_not_found"


def test_a_chance_is_a_share_of_what_the_other_spans_leave():
    # The second span's options weigh 6, 3 and 100, and nowhere 1. The first span takes the third.
    pair = pair_of((0, 1), (1, 2))
    weights = {(2, 3): 6, (3, 4): 3, (0, 1): 100}
    options = [[Option((0, 1), math.log(999))], [Option(s, math.log(w)) for s, w in weights.items()]]

    assert probabilities(pair, options, assign(pair, options, 0.0), 0.0) == pytest.approx((0.999, 0.6))


@given(st.dictionaries(STRETCHES, OPTIONS, min_size=1, max_size=5))
def test_spans_overlap_only_where_their_sources_did_and_stay_nested(options):
    placement = assign(pair_of(*options), list(options.values()))

    placed = [(set(range(*s)), set(range(*t))) for s, t in zip(options, placement.ranges, strict=True) if t]
    assert (placement.problem is None) == (len(placed) == len(options))
    for (source, target), (other_source, other_target) in permutations(placed, 2):
        assert source & other_source or not target & other_target
        assert not source <= other_source or target <= other_target
