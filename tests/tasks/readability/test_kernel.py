import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.tasks.readability import kernel, kernel_rater
from glotforge.tasks.readability.kernel import Points, fit_weights, predict, similarity
from glotforge.tasks.readability.kernel_rater import KernelRater
from glotforge.tasks.readability.layer_means import LayerMeans
from glotforge.tasks.readability.lexical import has_frequencies, lexical_features, zipf
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.raters import vector_cache
from glotforge.util.errors import ModelError

EVERYDAY = ["house", "water", "money", "night", "world", "music", "story", "paper", "table", "green"]
RARE = ["abhor", "cavil", "ennui", "guile", "knell", "mores", "plinth", "quaff", "sinew", "tryst"]


def test_the_fit_in_blocks_solves_the_ridge_equations(monkeypatch):
    monkeypatch.setattr(kernel, "ROWS_AT_ONCE", 7)
    random = np.random.default_rng(0)
    points = Points(*random.normal(size=(2, 20, 3)).astype(np.float32), random.integers(2, size=20))
    targets, gram = random.normal(size=20), similarity(points, points)

    expected = gram @ np.linalg.solve(gram + kernel.PENALTY * np.eye(20), targets)

    assert predict(points, points, fit_weights(points, targets)) == pytest.approx(expected, abs=1e-4)


def test_word_frequency_carries_over_to_new_words_and_survives_saving(tiny_models, hub, tmp_path):
    training = [
        RatedSentence(f"the {first} and {second}", rating, "en")
        for words, rating in ((EVERYDAY[:8], 2), (RARE[:8], 5))
        for first in words
        for second in words
    ]
    encoders = [LayerMeans(hub.fetch(str(folder)), 1) for folder in (tiny_models.bert, tiny_models.deberta)]
    fitted = KernelRater.fit(encoders, training)
    fitted.save(tmp_path)
    rater, unseen = KernelRater.load(tmp_path, hub), ["the table and green", "the sinew and tryst"]

    assert rater.rate(unseen, "en") == fitted.rate(unseen, "en")
    easy, hard = rater.rate(unseen, "en")
    assert easy < 3 < 4 < hard
    easy, hard = rater.rate(["das haus und wasser", "das quarz und zwist"], "de")
    assert easy < hard
    assert (rater.knows("en"), rater.knows("de"), rater.rate([], "en")) == (True, False, [])


def test_learns_each_languages_offset_and_rates_one_with_no_word_list_by_length(tiny_models, hub):
    training = [
        RatedSentence("a " * 2**power, power + offset, language)
        for language, offset in (("en", -1), ("sw", 0))
        for power in (2, 3, 4, 5)
    ]
    rater = KernelRater.fit([LayerMeans(hub.fetch(str(tiny_models.bert)), None)], training * 50)

    assert rater.rate(["a " * 4, "a " * 32], "en") == pytest.approx([1, 4], abs=0.1)
    assert rater.rate(["a " * 4, "a " * 32], "sw") == pytest.approx([2, 5], abs=0.1)
    assert rater.rate(["a " * 16, "a " * 900], "ja") == pytest.approx([3.5, 6], abs=0.3)


def test_too_many_examples_are_refused_before_any_encoding(monkeypatch):
    monkeypatch.setattr(kernel_rater, "MAX_EXAMPLES", 2)
    with pytest.raises(ModelError, match="at most 2 sentences, not 3"):
        KernelRater.fit([], [RatedSentence("a", 1, "en")] * 3)


def test_cached_vectors_are_those_of_the_encoder_and_of_no_other(tiny_models, hub, tmp_path):
    bert, texts, cache = hub.fetch(str(tiny_models.bert)), ["bb", "a", "bb"], vector_cache(tmp_path)
    LayerMeans(bert, 2, cache)(texts)
    again = LayerMeans(bert, 2, cache)
    again.exact = None

    assert again(texts) == pytest.approx(LayerMeans(bert, 2)(texts), abs=2e-3)
    assert again(texts)[:, -1] == pytest.approx(np.log([4, 3, 4]), abs=1e-3)
    assert LayerMeans(bert, 1, cache)(texts).shape == (3, 33)


def test_cached_vectors_do_not_depend_on_who_asked_first(tiny_models, hub, tmp_path):
    bert = hub.fetch(str(tiny_models.bert))
    texts = [f"{'a b ' * (number % 23)}{number}" for number in range(300)]
    alone, second = (LayerMeans(bert, 2, vector_cache(tmp_path / name)) for name in "ab")
    second(texts[::7])
    second(texts[:40])

    assert (alone(texts) == second(texts)).all()


def test_no_language_borrows_anothers_word_list():
    assert [has_frequencies(code) for code in ("de", "gsw", "ja", "zh")] == [True, False, False, False]
    assert zipf("und", "de") > 6 > zipf("und", "gsw") == 0


@given(st.text(max_size=30))
def test_any_text_has_finite_lexical_features(text):
    assert np.isfinite(lexical_features([text, "A cat."], ["en", "zh"])).all()
