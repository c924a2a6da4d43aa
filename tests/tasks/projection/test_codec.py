import weakref

import pytest

from glotforge import LabelledSentence, Span
from glotforge.tasks.projection import codec
from glotforge.tasks.projection.pairs import Pair
from glotforge.tasks.projection.projector import Projector
from glotforge.tasks.projection.reranking import Found, reranked
from glotforge.text.words import Words

TOKENS = ("Ann", "sees", "the", "sea", ".")
GERMAN = ("Anna", "sieht", "das", "Meer", ".")


def project(lang_pair, sentences, onto=None):
    return Projector(lang_pair, "codec").project(sentences, onto)


def test_spans_land_where_the_translator_puts_its_markers(lang_pair):
    spans = (Span(0, 1, "PER"), Span(2, 4, "LOC"))

    first, second = project(
        lang_pair, [LabelledSentence(TOKENS, spans), LabelledSentence(("Rain", "falls", "."))]
    )

    assert (first.sentence, first.problem) == (LabelledSentence(GERMAN, spans), None)
    assert (second.sentence, second.problem) == (LabelledSentence(("Es", "regnet", ".")), None)
    assert first.text == "Anna sieht das Meer."


def test_given_tokens_are_kept_with_their_brackets(lang_pair):
    template = ("[", "sic", "]", "Ann", "und", "Ann")
    sentence = LabelledSentence(("Ann", "[", "and", "]", "Ann"), (Span(0, 1, "PER"), Span(4, 5, "PER")))

    (projection,) = project(lang_pair, [sentence], [template])

    assert projection.sentence == LabelledSentence(template, (Span(3, 4, "PER"), Span(5, 6, "PER")))


def test_a_name_may_recur_more_often_than_there_are_hypotheses(lang_pair):
    spans = tuple(Span(n, n + 1, "PER") for n in (0, 2, 4, 6))
    sentence = LabelledSentence(("Ann", "or") * 4, spans)

    (projection,) = project(lang_pair, [sentence], [("Ann", "oder") * 4])

    assert projection.sentence.spans == spans


def test_a_lost_span_is_reported(lang_pair):
    sentences = [
        LabelledSentence(TOKENS, (Span(0, 1, "PER"), Span(2, 4, "LOC"))),
        LabelledSentence(("a",) * 300, (Span(0, 1, "PER"),)),
    ]

    projections = project(lang_pair, sentences, [["Anna"], ["a"]])

    assert [projection.problem for projection in projections] == ["spans_overlap", "too_long"]


def test_each_closest_spelling_is_searched_and_nothing_else(lang_pair):
    pair = Pair(Words.of_text("Portugal"), ((0, 1),), Words.of_text("Portugal grüßt Portugals und PORTUGAL."))

    assert codec.task_for(pair, (0, 1), {"Portugal": "Portugal"}, lang_pair).ranges == [(0, 1), (4, 5)]


def test_back_translation_drops_a_hypothesis_and_prefers_a_part_of_the_best():
    found = [
        Found((7, 8), 0.0, similarity=0.2, back_loss=6.0),
        Found((2, 5), -1.0, similarity=0.6, back_loss=5.5),
        Found((0, 1), -2.0, similarity=0.1, back_loss=0.5),
        Found((3, 5), -3.0, similarity=0.1, back_loss=2.0),
    ]

    assert [option.range for option in reranked(found)] == [(3, 5), (2, 5), (0, 1)]
    assert [option.range for option in reranked(found[:1])] == [(7, 8)]


def test_without_back_translation_spelling_decides_a_close_call():
    found = [Found((2, 5), 0.0, 0.5), Found((3, 5), -1.0, 0.8), Found((0, 1), -30.0, 0.85)]

    assert [option.range for option in reranked(found)] == [(3, 5), (2, 5), (0, 1)]


@pytest.mark.parametrize("limit", ["batch", "caches"])
def test_searches_that_do_not_fit_together_find_the_same(lang_pair, monkeypatch, limit):
    pair = Pair.of(LabelledSentence(TOKENS, (Span(0, 1, "PER"), Span(2, 4, "LOC"))), GERMAN)
    scorer, held, failures = lang_pair.scorer, weakref.WeakValueDictionary(), []
    probabilities = scorer._log_probabilities

    def run_out(states, steps):
        held.update({id(step.request.source): step.request.source for step in steps})
        # One span needs two readings: of its sentence with markers and without.
        if len(steps) > 1 if limit == "batch" else len(held) > 2:
            failures.append(len(steps))
            raise RuntimeError("CUDA out of memory.")
        return probabilities(states, steps)

    monkeypatch.setattr(scorer, "_log_probabilities", run_out)

    assert codec.place([pair], lang_pair)[0].ranges == ((0, 1), (2, 4))
    assert failures
