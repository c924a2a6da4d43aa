import random
from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from glotforge.projection.placement import opening_words, spelt_like, stretches_for
from glotforge.projection.search import Candidate, Reply, Search, run_searches
from glotforge.words import Words

OPEN, CLOSE, END = 100, 101, 102


def random_model(source, prefix, token):
    return -random.Random(str((source, list(prefix), token))).expovariate(0.5)


class Scorer:
    def __init__(self, model):
        self.model, self.passes = model, 0

    def __call__(self, requests):
        self.passes += len(requests)
        return [
            Reply(self.steps(source, ids, enumerate(ids)), self.steps(source, ids, probes))
            for source, ids, probes in requests
        ]

    def steps(self, source, ids, steps):
        return np.array([self.model(source, ids[:position], token) for position, token in steps])


def markings(template):
    return [
        Candidate([*template[:i], OPEN, *template[i:j], CLOSE, *template[j:], END], closed_at=j + 2)
        for i, j in combinations(range(len(template) + 1), 2)
    ]


@given(
    st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=6), min_size=1, max_size=3), st.integers(1, 5)
)
def test_without_the_heuristic_bound_the_search_is_exhaustive(templates, k):
    searches = [Search(n, markings(t), -np.ones(len(t) + 1), k, None) for n, t in enumerate(templates)]

    run_searches(searches, Scorer(random_model))

    for source, search in enumerate(searches):
        totals = [
            sum(random_model(source, candidate.ids[:n], token) for n, token in enumerate(candidate.ids))
            for candidate in search.candidates
        ]
        assert search.best == sorted(range(len(totals)), key=lambda index: -totals[index])[:k]


def test_a_confident_model_needs_few_passes():
    candidates = markings(list(range(12)))
    wanted = candidates[50].ids
    scorer = Scorer(lambda _, prefix, token: -0.1 if [*prefix, token] == wanted[: len(prefix) + 1] else -5.0)
    search = Search(None, candidates, np.full(13, -0.1), k=1, lookahead=1)

    run_searches([search], scorer)

    assert search.best == [50]
    assert scorer.passes < len(candidates) / 5


def test_openings_are_strong_contrasts_and_weak_ones_near_them():
    # One token a word. Strong: 0, 1, 2, 3. Weak within five tokens of one: 8. Weak but too far: 9.
    contrast = np.array([0.9, 0.8, 0.7, 0.5, 0.09, 0, 0, 0, 0.1, 0.4])
    template = Words.of_text("a b c d e f g h i j")

    assert opening_words(contrast, range(1, 20, 2), template) == {0, 1, 2, 3, 8}


def test_each_closest_spelling_is_kept():
    template = Words.of_text("Portugal grüßt Portugals Nachbarn und PORTUGAL.")
    stretches = stretches_for(1, template)

    assert spelt_like({"Portugal"}, template, stretches) == [(0, 1), (5, 6)]
    assert spelt_like({"Spain"}, template, stretches) == []
