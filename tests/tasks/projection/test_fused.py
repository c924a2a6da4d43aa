import math

import numpy as np
import pytest

from glotforge import LabelledSentence, Span
from glotforge.tasks.projection import align, fused
from glotforge.tasks.projection.evidence import features_of, scores_of
from glotforge.tasks.projection.links import Encoded, Links
from glotforge.tasks.projection.pairs import Pair
from glotforge.tasks.projection.spelling import prefix_apart


def linked(source, target, span, label="LOC"):
    """Words are written `form` or `form=meaning`. Those that mean the same get the same vector."""
    sides = [[word.partition("=") for word in side.split()] for side in (source, target)]
    meanings = [[meaning or form for form, _, meaning in side] for side in sides]
    axes = sorted({*meanings[0], *meanings[1]})
    vectors = [np.eye(len(axes))[[axes.index(meaning) for meaning in side]] for side in meanings]
    forms = [tuple(form for form, _, _ in side) for side in sides]
    pair = Pair.of(LabelledSentence(forms[0], (Span(*span, label),)), forms[1])
    return pair, Links.between(*(Encoded(side, np.arange(len(side))) for side in vectors))


def best(source, target, span, label="LOC"):
    pair, links = linked(source, target, span, label)
    ranges, features = features_of(pair, span, links, [pair.source.phrase(*span)])
    scores = scores_of(features)
    return pair.target.phrase(*ranges[scores.argmax()]) if scores.max() > fused.NOWHERE else None


@pytest.mark.parametrize(
    ("source", "target", "span", "expected"),
    [
        (
            "we saw Eastern Europe .",
            "vimos=saw la Europa=Europe del Este=Eastern .",
            (2, 4),
            "Europa del Este",
        ),
        ("the Tax Office shut .", "das=the Finanzamt=Office schloss=shut .", (1, 3), "Finanzamt"),
        ("we saw Tokyo today .", "今=today 東=Tokyo 京=Tokyo を 見=saw 。=.", (2, 3), "東京"),
        ("we saw Tokyo today .", "wir=we sahen=saw heute=today .", (2, 3), None),
    ],
)
def test_reordering_compounds_characters_and_absence(source, target, span, expected):
    assert best(source, target, span) == expected


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("London", "eLondon"),
        ("Mandela", "kaMandela"),
        ("Brussels", "waseBrussels"),
        ("Ankara", "Ankara'dakiler"),
        ("Helsinki", "Helsingissä"),
        ("Seoul", "서울에서"),
        ("France", "Faransa"),
    ],
)
def test_a_name_is_found_under_its_affixes_where_the_encoder_links_nothing(name, form):
    assert best(f"we saw {name} today .", f"sibone=saw {form} namuhla=today .", (2, 3)) == form


@pytest.mark.parametrize(
    ("word", "shown"),
    [
        ("eLondon", "e London"),
        ("ULondon", "U London"),
        ("NgoLwesine", "Ngo Lwesine"),
        ("вМоскве", "в Москве"),
        ("London", "London"),
        ("NATO", "NATO"),
        ("東京", "東京"),
    ],
)
def test_a_capital_inside_a_word_ends_its_prefix(word, shown):
    assert prefix_apart(word) == shown


def test_only_a_name_counts_as_losing_its_capitals_and_only_where_others_keep_theirs():
    def has_lost(target, label):
        pair, links = linked("ports in Belgium shut .", f"{target} schlossen=shut .", (2, 3), label)
        return features_of(pair, (2, 3), links, ["Belgium"])[1]["lost_capitals"].all()

    assert has_lost("belgische=Belgium Häfen=ports", "LOC")
    assert not has_lost("Belgiens=Belgium Häfen=ports", "LOC")
    assert not has_lost("belgische=Belgium Häfen=ports", "answer")
    assert not has_lost("belgische=Belgium häfen=ports", "LOC")


def test_align_bridges_a_short_gap_but_not_a_long_one():
    def first(target):
        pair, links = linked("Bank of England a b c d e f g", target, (0, 3))
        return pair.target.phrase(*align.options_for((0, 3), links)[0].range)

    assert first("Bank a England b c d e f g") == "Bank a England"
    assert first("Bank England a b c d e f g of") == "Bank England"


def test_the_translator_shifts_the_odds_between_places_but_not_their_sum():
    scores = {(0, 1): math.log(6), (0, 2): math.log(4)}
    # Its weight turns this gap into odds of one to six, so 6 : 4 becomes 1 : 4.
    rescored = {(0, 2): -20.0, (0, 1): -20.0 - math.log(6) / 0.5}

    shifted = fused.combined(scores, rescored, weight=0.5)

    assert [math.exp(shifted[token_range]) for token_range in scores] == pytest.approx([2, 8])


def test_the_translator_proposes_a_place_and_scores_alignments_own(lang_pair):
    sentence = LabelledSentence(("Ann", "sees", "the", "sea", "."), (Span(2, 4, "LOC"),))
    pair = Pair.of(sentence, ("Anna", "sieht", "das", "Meer", "."))
    scorer = lang_pair.scorer
    (reading,) = scorer.read(["Ann sees [the sea]."], lang_pair.direction)
    (direct,) = scorer.score_whole([reading], scorer.targets(["Anna sieht das [Meer]."], lang_pair.direction))

    (rescored,) = fused.mt_scores({(pair, (2, 4)): {(3, 4): 0.0}}, {"the sea": "?"}, lang_pair)

    assert max(rescored, key=rescored.get) == (2, 4)
    assert rescored[3, 4] == pytest.approx(direct.sum(), abs=0.01)
