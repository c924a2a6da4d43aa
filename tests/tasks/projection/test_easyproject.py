from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge import LabelledSentence, Span
from glotforge.config.projection import MARKER_KINDS
from glotforge.languages import get_language
from glotforge.tasks.projection import easyproject
from glotforge.tasks.projection.markers import mark, unmark
from glotforge.tasks.projection.pairs import Pair
from glotforge.tasks.projection.projector import Projector
from glotforge.tasks.projection.tuning import marked_pair
from glotforge.text.words import Words
from glotforge.translation.translator import Translation

ALONE = {"Munich": "München", "the sea": "das Meer", "Bank of Munich": "Bank von München"}


def place(source, ranges, phrasebook, target="", kind="brackets"):
    """With a translator that knows `phrasebook`, and fails the test if it is asked anything else."""
    lang_pair = SimpleNamespace(
        settings=SimpleNamespace(markers=kind),
        source=get_language("en"),
        target=get_language("de"),
        translate_marked=lambda texts: [Translation(phrasebook[t]) for t in texts],
        translations_of_spans=lambda pairs: {
            phrase: ALONE.get(phrase, phrase) for phrase in (pairs[0].source.phrase(*s) for s in ranges)
        },
    )
    (placement,) = easyproject.place([Pair(Words.of_text(source), ranges, Words.of_text(target))], lang_pair)
    return [s and placement.target.phrase(*s) for s in placement.ranges], placement.problem


def test_the_translators_markers_become_spans(lang_pair):
    sentence = LabelledSentence(("Ann", "sees", "the", "sea", "."), (Span(2, 4, "LOC"),))
    plain = LabelledSentence(("Rain", "falls", "."))

    marked, unmarked = Projector(lang_pair, "easyproject").project([sentence, plain])

    assert (marked.text, marked.sentence.spans, marked.problem) == (
        "Anna sieht das Meer.",
        sentence.spans,
        None,
    )
    assert (unmarked.text, unmarked.problem) == ("Es regnet.", None)


@pytest.mark.parametrize(
    ("kind", "marked", "translation"),
    [
        ("brackets", "[Ann] left [Munich].", "[ München ] verließ [Anna]."),
        ("quotes", '"Ann" left "Munich".', "„München“ verließ « Anna »."),
        ("xml", "<a>Ann</a> left <b>Munich</b>.", "<b> München </B> verließ <a>Anna< /a>."),
    ],
)
def test_labels_follow_their_words_when_the_order_changes(kind, marked, translation):
    found = place("Ann left Munich.", ((0, 1), (2, 3)), {marked: translation}, kind=kind)

    assert found == (["Anna", "München"], None)


def test_a_lost_marker_is_reported_and_its_label_goes_to_no_other_span():
    phrasebook = {"[Ann] left [Munich].": "Anna] verließ [München]."}

    assert place("Ann left Munich.", ((0, 1), (2, 3)), phrasebook) == ([None, "München"], "markers_lost")


def test_nested_spans_are_translated_apart_and_joined():
    phrasebook = {
        "Munich's [Bank of Munich] shut.": "Münchens [Bank von München] schloss.",
        "Munich's Bank of [Munich] shut.": "Die Münchener Bank von [München] hat geschlossen.",
    }

    found = place("Munich's Bank of Munich shut.", ((2, 5), (4, 5)), phrasebook)

    assert found == (["Bank von München", "München"], None)


def test_a_given_target_gets_the_spans_by_their_spelling():
    phrasebook = {"[Ann] sees [the sea].": "[Anna] sieht [die See]."}

    def onto(target):
        return place("Ann sees the sea.", ((0, 1), (2, 4)), phrasebook, target)

    assert onto("Die See erblickt Annie.") == (["Annie", "Die See"], None)
    assert onto("Annie blickt hinaus.") == (["Annie", None], "span_not_found")


def test_a_marked_translation_that_changes_the_meaning_gives_no_spans():
    phrasebook = {"[Ann] paid 136 euros.": "[Anna] zahlte 1967 Euro."}

    assert place("Ann paid 136 euros.", ((0, 1),), phrasebook) == ([None], "translation_changes_number")
    assert place("Ann paid 136 euros.", ((0, 1),), phrasebook, "136 Euro zahlte Anna.") == (["Anna"], None)


def test_a_marker_inside_a_word_takes_in_the_word():
    words, marked = unmark("Die [EU]-Kommission und 【東京】へ", "brackets", get_language("de"))

    assert [words.phrase(*token_range) for token_range, _ in marked] == ["EU-Kommission", "東京"]


@given(
    st.lists(st.sampled_from(["Ann", "[", "]", '"', "<", "a", ">", "東", "."]), min_size=1),
    st.sampled_from(MARKER_KINDS),
)
def test_look_alikes_in_the_text_are_never_taken_for_markers(tokens, kind):
    words = Words.of_tokens([*tokens, ",", "Big", "Ben", ",", *tokens])

    found, marked = unmark(mark(words, [(len(tokens) + 1, len(tokens) + 3)], kind), kind, get_language("en"))

    assert [found.phrase(*token_range) for token_range, _ in marked] == ["Big Ben"]


def test_tuning_pairs_mark_the_names_that_both_sides_share():
    source = Words.of_text("In 1999 she met Mary Smith in Munich.")

    pair = marked_pair(source, Words.of_text("In München traf sie Mary Smiths Sohn."), "brackets")

    assert pair == ("In 1999 she met [Mary Smith] in Munich.", "In München traf sie [Mary Smiths] Sohn.")
    assert marked_pair(source, Words.of_text("Es regnet."), "brackets") is None
