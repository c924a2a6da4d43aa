import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glotforge import LabelledSentence, Span
from glotforge.config.projection import METHODS
from glotforge.languages import get_language
from glotforge.tasks.projection.agreement import agrees
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.projector import Projector
from glotforge.translation.translator import Translation, Translator


@pytest.mark.parametrize(
    ("phrase", "projected", "expected"),
    [
        ("136", "Liga", False),
        ("136", "163", False),
        ("four", "Liga", False),
        ("four", "fünf", False),
        ("LONDON", "1967", False),
        ("Boeing 747", "747", False),
        ("Bonn", "„", False),
        ("136", "136 Spiele", True),
        ("Four", "4", True),
        ("4", "vier", True),
        ("1,200.50", "1.200,50", True),
        ("15th", "15.", True),
        ("Munich", "München", True),
        ("Tenerife", "Teneriffa", True),
        ("%", "%", True),
    ],
)
def test_a_span_agrees_with_its_source(phrase, projected, expected):
    assert agrees(phrase, projected, get_language("en"), get_language("de")) == expected


@pytest.mark.parametrize("method", METHODS)
def test_no_method_puts_a_number_on_a_word_or_a_name_on_a_number(lang_pair, method):
    number = LabelledSentence(("136",), (Span(0, 1, "answer"),))
    name = LabelledSentence(("LONDON",), (Span(0, 1, "LOC"),))

    found = Projector(lang_pair, method).project(
        [number, name, name, number], [["Liga"], ["1967"], ["."], ["136"]]
    )

    assert [projection.sentence.spans for projection in found] == [(), (), (), number.spans]
    # The tiny translator drops the markers of a sentence that it does not know.
    reasons = {"span_disagrees", "span_not_found", *(["markers_lost"] if method == "easyproject" else [])}
    assert {projection.problem for projection in found[:3]} <= reasons


@pytest.mark.parametrize("method", METHODS)
def test_an_invented_translation_gets_no_labels(lang_pair, method):
    # The tiny translator answers everything with a sentence of its phrasebook.
    sentence = LabelledSentence(("LONDON", "1996-08-22"), (Span(0, 1, "LOC"),))

    (found,) = Projector(lang_pair, method).project([sentence])

    assert found.sentence == LabelledSentence(())
    assert found.problem.startswith("translation_")


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=8, deadline=None)
@given(labelled=st.sets(st.sampled_from([1, 4, 6])))
def test_the_tokens_of_a_projection_do_not_depend_on_its_spans(lang_pair, method, labelled):
    tokens = ("The", "EU", "rejects", "the", "appeal", "of", "Italy", ".")
    french = {"The ": "L'", "EU": "UE", "rejects": "rejette", "the ": "l'", "appeal": "appel"}
    french |= {"of ": "de l'", "Italy": "Italie"}

    def word_for_word(text):
        for english, translated in french.items():
            text = text.replace(english, translated)
        return Translation(text)

    into = LanguagePair.of(lang_pair.models, "fr")
    sentence = LabelledSentence(tokens, tuple(Span(n, n + 1, "X") for n in sorted(labelled)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Translator, "translate", lambda _, texts, *__, **___: list(map(word_for_word, texts)))
        (found,) = Projector(into, method).project([sentence])

    assert found.sentence.tokens == ("L'", "UE", "rejette", "l'", "appel", "de", "l'", "Italie", ".")
