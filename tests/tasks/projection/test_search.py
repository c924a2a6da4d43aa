import random
import runpy
from itertools import combinations
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from glotforge.tasks.projection.candidates import opening_words, ranges_for
from glotforge.tasks.projection.codec import markings
from glotforge.tasks.projection.search import Candidate, run_together, search
from glotforge.text.words import Words

literal_search = runpy.run_path(Path(__file__).parents[3] / "benchmarks/projection_literal.py")[
    "literal_search"
]

OPEN, CLOSE, END = 100, 101, 102
TEMPLATES = st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=6), min_size=1, max_size=3)


def random_model(source, prefix, token):
    return -random.Random(str((source, list(prefix), token))).expovariate(0.5)


def score(requests):
    return [np.array([random_model(s, ids[:n], token) for n, token in probes]) for s, ids, probes in requests]


def every_marking(template):
    return [
        Candidate([*template[:i], OPEN, *template[i:j], CLOSE, *template[j:], END], closed_at=j + 2)
        for i, j in combinations(range(len(template) + 1), 2)
    ]


@given(TEMPLATES, st.integers(1, 5))
def test_without_the_heuristic_bound_the_search_is_exhaustive(templates, k):
    trees = list(map(every_marking, templates))

    found = run_together((search(source, tree, k, None) for source, tree in enumerate(trees)), score)

    for source, (tree, best) in enumerate(zip(trees, found, strict=True)):
        totals = [sum(random_model(source, ids[:n], token) for n, token in enumerate(ids)) for ids, _ in tree]
        assert [h.candidate for h in best] == sorted(range(len(tree)), key=lambda n: -totals[n])[:k]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["Anna", "sieht", "das", "Meer", "."]), min_size=2, max_size=5))
def test_on_a_tiny_translator_it_equals_scoring_every_marking(lang_pair, tokens):
    source, scorer = "Ann sees [the sea].", lang_pair.scorer
    tree = markings(Words.of_tokens(tokens), list(combinations(range(len(tokens) + 1), 2)), lang_pair)
    read = scorer.translator.tokenizer([source], return_tensors="pt")
    with torch.no_grad():
        totals = [-scorer.model(**read, labels=torch.tensor([ids])).loss.item() * len(ids) for ids, _ in tree]

    (best,) = run_together([search(*scorer.read([source], lang_pair.direction), tree, 3, None)], scorer.score)

    assert [h.score for h in best] == pytest.approx(sorted(totals, reverse=True)[:3], abs=0.01)
    assert [h.score for h in best] == pytest.approx([totals[h.candidate] for h in best], abs=0.01)


@given(TEMPLATES, st.integers(1, 5), st.integers(0, 5), st.sampled_from([0, 2**30]))
def test_with_the_bound_it_answers_as_the_literal_algorithm_does(templates, k, lookahead, gpu_memory):
    trees = list(map(every_marking, templates))

    with mock.patch("glotforge.tasks.projection.search.gpu_memory", lambda: gpu_memory):
        found = run_together((search(source, tree, k, lookahead) for source, tree in enumerate(trees)), score)

    for source, (tree, best) in enumerate(zip(trees, found, strict=True)):

        def model(prefix, source=source):
            return {token: random_model(source, prefix, token) for token in (0, 1, 2, 3, OPEN, CLOSE, END)}

        assert [h.candidate for h in best] == literal_search(model, tree, k, lookahead)


def test_searches_share_batches():
    sizes = []

    def counting(requests):
        sizes.append(len(requests))
        return score(requests)

    found = run_together((search(n, every_marking([0, 1, 2]), 1, 1) for n in range(100)), counting)

    assert (len(found), max(sizes)) == (100, 64)


def test_openings_are_strong_contrasts_and_weak_ones_near_them():
    # One token a word. Strong: 0, 1, 2, 3. Weak within five tokens of one: 8. Weak but too far: 9.
    contrast = np.array([0.9, 0.8, 0.7, 0.5, 0.09, 0, 0, 0, 0.1, 0.4])
    template = Words.of_text("a b c d e f g h i j")

    assert opening_words(contrast, range(1, 20, 2), template) == {0, 1, 2, 3, 8}


def test_a_short_name_may_take_many_characters_where_there_are_no_spaces():
    template = Words.of_text("NATO と ヨーロッパれんごう")

    assert (2, 11) in ranges_for(Words.of_text("EU"), (0, 1), template)
