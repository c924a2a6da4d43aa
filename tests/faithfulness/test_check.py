from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.faithfulness import FAULTS, find_fault
from glotforge.formats.text import read_lines
from glotforge.languages import get_language

LANGUAGES = {code: get_language(code) for code in ("en", "de", "fa", "fr", "ja", "uk", "zh")}
MARKET = "She goes to the market with her brother."


def fault(original, translation, target, source="en"):
    return find_fault(original, translation, LANGUAGES[source], LANGUAGES[target])


@pytest.mark.parametrize(
    ("original", "translation", "target", "expected"),
    [
        (MARKET, "...", "de", "empty"),
        (MARKET, "Sie geht zum Markt Markt Markt Markt.", "de", "repeats"),
        (MARKET, "Sie geht mit ihrem Bruder mit ihrem Bruder zum Markt.", "de", "repeats"),
        ("Rain falls.", "Es regnet. Es regnet.", "de", "repeats"),
        (MARKET, "彼女は市場に市場に市場に市場に行く。", "ja", "repeats"),
        (MARKET, MARKET, "de", "copies_source"),
        (MARKET, "she goes to the market with her brother", "ja", "copies_source"),
        (MARKET, "Sie goes to the market with her brother.", "de", "copies_source"),
        ("Rain falls.", "Rain falls.", "fr", "copies_source"),
        ('"You must leave now."', '"You must leave now."', "fr", "copies_source"),
        ("HE RUNS AWAY FROM HOME", "HE RUNS AWAY FROM HOME", "fr", "copies_source"),
        (MARKET, "Elle va au marché avec son frère.", "uk", "wrong_script"),
        (MARKET, "Вона йде на ринок із братом.", "de", "wrong_script"),
        (MARKET, "Вона йде на ринок із братом.", "fa", "wrong_script"),
    ],
)
def test_faults_are_named(original, translation, target, expected):
    assert fault(original, translation, target) == expected


@pytest.mark.parametrize(
    ("original", "translation", "target"),
    [
        (MARKET, "Sie geht mit ihrem Bruder zum Markt.", "de"),
        (MARKET, "彼女は兄と市場へ行く。", "ja"),
        ("No, no, no, no, no!", "Nein, nein, nein, nein, nein!", "de"),
        ("We remember.", "Nous nous souvenons.", "fr"),
        ("It costs 1,000,000,000,000 marks.", "Es kostet 1 000 000 000 000 Mark.", "de"),
        ("Tom Hanks, Meg Ryan.", "Tom Hanks, Meg Ryan.", "de"),
        ("Tom Hanks, Meg Ryan.", "Tom Hanks, Meg Ryan.", "ja"),
        ("Ludwig van Beethoven, Leonardo da Vinci", "Ludwig van Beethoven, Leonardo da Vinci", "fr"),
        ("The Lord of the Rings (2001)", "The Lord of the Rings (2001)", "de"),
        ("https://example.org/some/long/path", "https://example.org/some/long/path", "uk"),
        ("1984.", "1984.", "zh"),
        ("* * *", "* * *", "de"),
        (
            'He sings "all you ever really need is love".',
            'Er singt "all you ever really need is love".',
            "de",
        ),
        ("Microsoft bought Activision Blizzard.", "Microsoft купила Activision Blizzard.", "uk"),
        ("He wrote Преступление и наказание.", "Er schrieb Преступление и наказание.", "de"),
    ],
)
def test_sound_translations_pass(original, translation, target):
    assert fault(original, translation, target) is None


@given(st.text(), st.text(), st.sampled_from(sorted(LANGUAGES)))
def test_any_text_gets_a_known_verdict(original, translation, target):
    assert fault(original, translation, target) in (None, *FAULTS)


@pytest.mark.parametrize(("code", "name"), [("fa", "fas"), ("uk", "ukr"), ("zh", "zho-CN")])
def test_human_translations_are_seldom_flagged_and_copies_nearly_always(reference_data, code, name):
    originals, translations = (
        read_lines(reference_data / f"parallel/ntrex/newstest2019-{part}.txt")[:500]
        for part in ("src.eng", f"ref.{name}")
    )
    faults = Counter(fault(*pair, code) for pair in zip(originals, translations, strict=True))
    assert sum(faults[name] for name in ("empty", "repeats", "copies_source", "wrong_script")) <= 3
    assert sum(fault(text, text, code) == "copies_source" for text in originals) >= 485
