import random

import numpy as np
import pytest
import sacrebleu

from glotforge.tasks.simplification.metrics import sari, simplification_scores
from glotforge.util.errors import InputError


def test_sari_matches_a_calculation_by_hand():
    # Source "a b c", prediction "a d", reference "a b d". F1 for n = 1, 2, 3, 4:
    # add: {d} of {d}; {ad} of {bd}; none of {abd}           -> 1, 0, 0, 0
    # keep: {a} of {a, b}; none of {ab}                      -> 2/3, 0, 0, 0
    # delete: {b, c} of {c}; {ab, bc} of {bc}; {abc} of {abc} -> 2/3, 2/3, 1, 0
    scores = simplification_scores(["a b c"], ["A d"], [["a b d"]])
    assert (scores.add, scores.keep, scores.delete) == pytest.approx((100 / 4, 100 / 6, 700 / 12))
    assert scores.sari == pytest.approx(100 / 3)


def test_bleu_equals_sacrebleu_with_uneven_references():
    predicted = ["The cat sat on a mat.", "It rains a lot here."]
    references = [["The cat sat on the mat.", "A cat sat on a mat."], ["It rains a lot there."]]
    streams = [[references[0][0], references[1][0]], [references[0][1], None]]
    scores = simplification_scores(predicted, predicted, references)
    assert scores.bleu == pytest.approx(sacrebleu.corpus_bleu(predicted, streams).score)


@pytest.mark.parametrize("alphabet", ["山川海空雨雪風花", "あいうカキクー。", "กขคงจฉชซ"])
def test_scripts_without_spaces_score_as_if_each_character_were_a_word(alphabet):
    texts = ["abcdefg", "abcdh", "abcdeh"]
    source, prediction, reference = (text.translate(str.maketrans("abcdefgh", alphabet)) for text in texts)
    unspaced = simplification_scores([source], [prediction], [[reference]])
    source, prediction, reference = map(" ".join, texts)
    assert unspaced == simplification_scores([source], [prediction], [[reference]])
    assert unspaced.bleu > 0


def test_a_source_without_references_is_refused():
    with pytest.raises(InputError, match="at least one reference"):
        simplification_scores(["a"], ["a"], [[]])


def test_intervals_equal_those_from_rescoring_resampled_sentences():
    generator = random.Random(0)

    def sentence():
        return " ".join(generator.choices("abcd", k=generator.randint(5, 9)))

    items = [(sentence(), sentence(), [sentence(), sentence()]) for _ in range(15)]
    scores = simplification_scores(*zip(*items, strict=True))
    saris, bleus = [], []
    for _ in range(120):
        sources, predicted, references = zip(*generator.choices(items, k=len(items)), strict=True)
        saris.append(sari(sources, predicted, references))
        bleus.append(sacrebleu.corpus_bleu(predicted, list(zip(*references, strict=True))).score)
    assert scores.sari_interval == pytest.approx(np.percentile(saris, [2.5, 97.5]), abs=1.5)
    assert scores.bleu_interval == pytest.approx(np.percentile(bleus, [2.5, 97.5]), abs=4)
