import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.tasks.readability.formulas import FORMULAS, syllables
from glotforge.util.errors import InputError

# Counted by hand: 5 words, 25 letters, 9 syllables. Only "elephant" is long, or has three syllables.
SENTENCE = "The elephant runs under water."


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("flesch", 206.835 - 1.015 * 5 - 84.6 * 9 / 5),
        ("flesch-kincaid", 0.39 * 5 + 11.8 * 9 / 5 - 15.59),
        ("ari", 4.71 * 25 / 5 + 0.5 * 5 - 21.43),
        ("coleman-liau", 0.0588 * 500 - 0.296 * 20 - 15.8),
        ("gunning-fog", 0.4 * (5 + 100 / 5)),
        ("lix", 5 + 100 / 5),
    ],
)
def test_english_formulas_match_hand_calculations(name, expected):
    assert FORMULAS[name].index(SENTENCE, "en") == pytest.approx(expected)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "the make makes walked ta-ble hor-ses want-ed called hap-py"),
        ("de", "Haus Bäu-me Lie-be The-a-ter"),
        ("es", "ciu-dad dí-a tie-rra po-e-ta"),
        ("fr", "eau porte mai-son ma-gique é-té rue"),
        ("it", "uo-mo pa-e-se cuo-re"),
        ("nl", "ijs mo-ge-lijk zee-ën"),
        ("pt", "não co-ra-ção qua-tro sa-í-da"),
        ("ru", "мо-ло-ко я-ма в"),
        ("tr", "sa-at öğ-ren"),
    ],
)
def test_syllables_are_those_of_a_dictionary(language, words):
    counted = {word: syllables(word.replace("-", ""), language) for word in words.split()}
    assert counted == {word: word.count("-") + 1 for word in words.split()}


@pytest.mark.parametrize("formula", FORMULAS.values(), ids=FORMULAS)
def test_every_formula_rises_with_difficulty(formula):
    hard = (
        "Notwithstanding considerable institutional opposition, the parliamentary commission recommended it."
    )
    easy_score, hard_score = formula.rate(["I see a cat.", hard], "en")
    assert easy_score < 2 < 3 < hard_score


@given(st.text(max_size=40))
def test_any_text_is_on_the_scale_in_every_language_that_is_defined(text):
    for formula in FORMULAS.values():
        assert all(1 <= formula.rate([text], code)[0] <= 6 for code in formula.weights)


def test_a_formula_is_refused_where_it_is_not_defined():
    with pytest.raises(InputError, match="ari is not defined for hi, only for ar, en"):
        FORMULAS["ari"].rate(["यह घर है।"], "hi")
