from glotforge.spans import LabelledSentence, Span
from glotforge.spans.entities import Tagged
from glotforge.tasks.ner.translate_test import ensemble


def tagged(confidences, problem=None):
    spans = tuple(Span(*span) for span in confidences)
    return Tagged(LabelledSentence(tuple("abcdefgh"), spans), tuple(confidences.values()), problem)


def test_agreement_and_confidence_decide():
    direct = tagged({(0, 1, "PER"): 0.2, (2, 4, "ORG"): 0.6, (5, 6, "LOC"): 0.4})
    through_english = tagged({(0, 1, "PER"): 0.2, (3, 4, "LOC"): 0.9, (7, 8, "PER"): 0.7})

    assert ensemble(direct, through_english) == tagged(
        {(0, 1, "PER"): 0.2, (3, 4, "LOC"): 0.45, (7, 8, "PER"): 0.35}
    )


def test_without_a_translation_the_direct_tagger_stands():
    direct = tagged({(5, 6, "LOC"): 0.4})

    assert ensemble(direct, tagged({}, "translation_runaway")) == direct
