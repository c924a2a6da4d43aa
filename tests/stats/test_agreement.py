import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from nltk.metrics import interval_distance
from nltk.metrics.agreement import AnnotationTask

from glotforge.stats.agreement import agreement, alpha_interval

# Four observers and twelve units, with gaps: the worked example in Krippendorff's "Computing
# Krippendorff's Alpha-Reliability" (2011), for which he gives an interval α of 0.849.
UNITS = [
    list(map(int, str(unit))) for unit in (111, 2232, 3333, 3333, 2222, 1234, 4444, 1121, 2222, 555, 11, 3)
]


def test_alpha_equals_the_published_example():
    assert agreement(UNITS) == (pytest.approx(0.849, abs=0.0005), 11)
    low, high = alpha_interval(UNITS)
    assert 0.2 < low < 0.849 < high <= 1


@given(
    st.lists(
        st.lists(st.sampled_from([1, 1.3, 2.7, 3, 5.7, 6]), min_size=2, max_size=4), min_size=2, max_size=8
    )
)
def test_alpha_equals_nltk(items):
    assume(len({value for item in items for value in item}) > 1)
    triples = [
        (rater, number, value) for number, item in enumerate(items) for rater, value in enumerate(item)
    ]
    assert agreement(items).alpha == pytest.approx(
        AnnotationTask(triples, interval_distance).alpha(), abs=1e-9
    )


@pytest.mark.parametrize("items", [[], [[3], [4]], [[3.3, 3.3], [3.3, 3.3, 3.3]]])
def test_alpha_is_undefined_without_pairs_or_variation(items):
    assert agreement(items).alpha is None
    assert alpha_interval(items) is None
