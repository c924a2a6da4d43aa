import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glotforge.languages import get_language
from glotforge.text.faithfulness import FAULTS, find_fault, skipped_checks
from glotforge.text.faithfulness.pair import Pair
from glotforge.util.errors import ConfigError

LANGUAGES = {code: get_language(code) for code in ("en", "de", "fa", "fr", "ja", "sw", "uk", "zh")}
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
        (MARKET, "Elle va au marché avec son frère.", "de", "wrong_language"),
        ("The vessel departed at dawn.", "Das Schiff fuhr früh am Morgen ab.", "en", "wrong_language"),
        ("Take 5 mg a day.", "Nehmen Sie 50 mg pro Tag.", "de", "changes_number"),
        ("Take 1.5 mg a day.", "Nehmen Sie 15 mg pro Tag.", "de", "changes_number"),
        ("It cost 5 million.", "Es kostete 5 Milliarden.", "de", "changes_number"),
        ("He has three dogs.", "Er hat vier Hunde.", "de", "changes_number"),
        ("It is -5 degrees outside.", "Draußen sind es 5 Grad.", "de", "changes_number"),
        ("Children < 20 kg get half.", "Kinder mit 20 kg bekommen die Hälfte.", "de", "changes_number"),
        ("Children (< 20 kg) get half.", "Children get half.", "en", "changes_number"),
        ("Wait at least 2 hours.", "Wait at most 2 hours.", "en", "changes_number"),
        ("Wait for 2 hours.", "Wait for more than 2 hours.", "en", "changes_number"),
        ("136", "Liga", "de", "changes_number"),
        ("She does not go home.", "Sie geht nach Hause.", "de", "changes_negation"),
        (MARKET, "彼女は兄と市場へ行かない。", "ja", "changes_negation"),
        ("It must not exceed 5 mg.", "It must exceed 5 mg.", "en", "changes_negation"),
        ("Take it without food.", "Take it with food.", "en", "changes_negation"),
        ("The water is safe.", "The water is unsafe.", "en", "changes_negation"),
        ("It must not exceed 5 mg.", "It must be 5 mg.", "en", "changes_negation"),
        ("There is no reason to go.", "Es gibt keinen Grund nicht zu gehen.", "de", "changes_negation"),
        ("She is unable to come today.", "Sie kann heute kommen.", "de", "changes_negation"),
        ("It was 80 degrees outside.", "Draußen waren es 40 Grad.", "de", "changes_number"),
        ("It was 80 degrees Celsius.", "Es waren 27 Grad Celsius.", "de", "changes_number"),
        ("It was a four-day trip.", "Es war eine dreitägige Reise.", "de", "changes_number"),
        ("Then she met Thomas by the river.", "Puis elle a rencontré près du fleuve.", "fr", "changes_name"),
        ("He has three dogs.", "Er hat Hunde.", "de", "changes_number"),
        ("It is 100% cotton.", "Es ist zu 90% Baumwolle.", "de", "changes_number"),
        ("Another four million came.", "Weitere sechs Millionen kamen.", "de", "changes_number"),
        ("They have a five-point lead.", "Sie haben sechs Punkte Vorsprung.", "de", "changes_number"),
        ("John went home after dinner.", "Thomas ging nach dem Essen heim.", "de", "changes_name"),
        ("Then she met Muñoz in the town.", "Dann traf sie Muaoz in der Stadt.", "de", "changes_name"),
        ("The letter is from Peter.", "The letter came from Maria.", "en", "changes_name"),
        (MARKET + " There they buy apples for their mother.", "Sie geht zum Markt.", "de", "wrong_length"),
        ("1967", "Im Jahr 1967", "de", "unrelated"),
        (MARKET, "Heavy rain will fall all night long.", "en", "unrelated"),
    ],
)
def test_faults_are_named(original, translation, target, expected):
    assert fault(original, translation, target) == expected


@pytest.mark.parametrize(
    ("original", "translation", "target"),
    [
        (MARKET, "Sie geht mit ihrem Bruder zum Markt.", "de"),
        (MARKET, "彼女は兄と市場へ行く。", "ja"),
        ("It has 1.5 million people.", "人口は150万人だ。", "ja"),
        ("It has 25,000 people.", "它有两万五千人。", "zh"),
        ("He is 25 years old.", "Er ist fünfundzwanzig Jahre alt.", "de"),
        ("She came at 7:30 p.m.", "Elle est venue à 19h30.", "fr"),
        ("He was born in May 1998.", "彼は1998年5月に生まれた。", "ja"),
        ("He has 12 books.", "او ۱۲ کتاب دارد.", "fa"),
        ("He walked 10 miles.", "Er ging 16 Kilometer.", "de"),
        ("He has 3 dogs.", "Ana mbwa watatu.", "sw"),
        ("He does not know her.", "Il ne la connaît pas.", "fr"),
        ("She is unable to come.", "Sie kann nicht kommen.", "de"),
        ("He only had 20 dollars.", "Il n'avait que 20 dollars.", "fr"),
        ("He stayed for two decades.", "Er blieb dort 20 Jahre lang.", "de"),
        ("Nobody came to the party.", "Ніхто не прийшов на вечірку.", "uk"),
        ("They moved to Austria last spring.", "Sie zogen im Frühling nach Österreich.", "de"),
        ("He is a three-time winner of it.", "Er hat es mehrmals gewonnen.", "de"),
        ("It was 80 degrees outside.", "Draußen waren es 27 Grad.", "de"),
        ("He is 6 foot 6 tall.", "Er ist 1,98 Meter groß.", "de"),
        ("She is 100 percent sure.", "Sie ist sich völlig sicher.", "de"),
        ("He left in the 1930s.", "他在20世纪30年代离开了。", "zh"),
        ("They flew to Pyongyang in spring.", "Sie flogen im Frühling nach Pjöngjang.", "de"),
        ("Ann left Munich.", "München verließ Anna.", "de"),
        ("He lives in Germany.", "Il vit en Allemagne.", "fr"),
        ("Shaw (1856-1950) was an Irish playwright.", "Shaw wrote plays.", "en"),
        (MARKET, MARKET, "en"),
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


def test_names_that_lost_their_accented_letters_are_rejected():
    garbled = ("Zoë Dvořák met José Muñoz in Łódź.", "Zoö Dvoák traf José Muaoz in óda.")

    assert fault(*garbled, "de") in ("wrong_language", "changes_name")  # So little of it is German.
    assert FAULTS["changes_name"](Pair(*garbled, LANGUAGES["en"], LANGUAGES["de"]))


def test_what_cannot_be_checked_is_named():
    assert skipped_checks(LANGUAGES["en"], LANGUAGES["de"]) == []
    [note] = skipped_checks(LANGUAGES["en"], LANGUAGES["sw"])
    assert "Swahili is not checked for negation, numbers in words." in note


def test_a_workspace_file_keeps_the_bundled_words_unless_it_has_its_own(tmp_path):
    def german(table):
        (tmp_path / "de.toml").write_text(f'code = "de"\nname = "German"\n{table}')
        return get_language("de", tmp_path)

    assert german("").faithfulness == LANGUAGES["de"].faithfulness
    assert german('[faithfulness]\nnegations = "net"').faithfulness.negations == ("net",)
    with pytest.raises(ConfigError, match="not a regular expression"):
        german('[faithfulness]\nnegations = "(net"')
    with pytest.raises(ConfigError, match="not a value and its words"):
        german('[faithfulness]\nnumbers = "zwei=2"')


@settings(deadline=None, derandomize=True)
@given(st.integers(10**6, 10**12), st.integers(10**6, 10**12))
def test_a_number_is_the_same_in_each_language_s_notation(first, second):
    written = f"{second:,}".replace(",", ".")
    found = fault(f"They counted {first:,} of them.", f"Sie haben {written} davon gezählt.", "de")
    assert found == (None if first == second else "changes_number")
    assert fault(f"They counted {second:,} of them.", f"Sie haben {written} davon gezählt.", "de") is None


TEXTS = st.text() | st.lists(st.sampled_from([*"0159.,:-<( 万½٢X", "million", "two", "not"])).map("".join)


@settings(deadline=None, derandomize=True, max_examples=300)
@given(TEXTS, TEXTS, st.sampled_from(sorted(LANGUAGES)))
def test_any_text_gets_a_known_verdict(original, translation, target):
    assert fault(original, translation, target) in (None, *FAULTS)
