from importlib import import_module
from itertools import permutations

import pytest

import glotforge
from glotforge import LabelledSentence, Projection, Span
from glotforge.config.projection import METHODS
from glotforge.tasks.projection import projector
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.projector import Projector
from glotforge.util.errors import ConfigError, InputError, ModelError
from glotforge.workspace.model_cache import ModelCache
from tests.support.workspaces import configure, tiny_workspace

TOKENS = ("Ann", "sees", "the", "sea", ".")
SENTENCE = LabelledSentence(TOKENS, (Span(2, 4, "LOC"), Span(0, 1, "PER")))


def project(lang_pair, method, sentences, onto=None):
    return Projector(lang_pair, method).project(sentences, onto)


@pytest.fixture
def fresh(tiny_models, tmp_path):
    return tiny_workspace(tmp_path, tiny_models)


@pytest.mark.parametrize("method", ["codec", "align", "fused"])
def test_nested_crossing_and_repeated_spans_keep_their_shape_and_origins(lang_pair, method):
    spans = (Span(1, 4, "B"), Span(0, 2, "A"), Span(3, 4, "inner"), Span(3, 4, "again"))

    (found,) = project(lang_pair, method, [LabelledSentence(TOKENS, spans)], [TOKENS])

    assert (found.sentence.spans, found.problem) == (tuple(sorted(spans)), None)
    assert [spans[origin] for origin in found.origins] == list(found.sentence.spans)
    assert len(found.confidences) == (4 if method == "fused" else 0)
    assert all(0 <= confidence <= 1 for confidence in found.confidences)


@pytest.mark.parametrize("method", METHODS)
def test_odd_sentences_keep_their_tokens_and_never_lose_a_span_silently(lang_pair, method):
    odd = [(), ("",), (" ", "."), ("[", "]"), ("</s>", "\u200b"), ("東", "京"), ("x" * 500,)]
    sentences = [LabelledSentence(tokens, (Span(0, 1, "X"),) if tokens else ()) for tokens in odd]
    jobs = list(permutations([*sentences, SENTENCE], 2))[::3]

    found = project(lang_pair, method, [source for source, _ in jobs], [target.tokens for _, target in jobs])

    for (source, target), projection in zip(jobs, found, strict=True):
        assert projection.sentence.tokens == target.tokens
        assert (projection.problem is None) == (len(projection.sentence.spans) == len(source.spans))


@pytest.mark.parametrize("method", ["align", "fused"])
def test_a_text_longer_than_the_encoder_reads_is_aligned(lang_pair, method):
    tokens = (*["sees", "the", "sea"] * 100, "Zulq", "falls")

    (found,) = project(lang_pair, method, [LabelledSentence(tokens, (Span(300, 301, "PER"),))], [tokens])

    assert found.sentence.spans == (Span(300, 301, "PER"),)


def test_what_is_past_the_limits_is_counted(lang_pair):
    long = LabelledSentence(("a",) * 2001, (Span(0, 1, "X"),))
    crowded = LabelledSentence(("a",) * 201, tuple(Span(n, n + 1, "X") for n in range(201)))

    found = project(lang_pair, "align", [long, crowded, SENTENCE], [["a"], ["a"], []])

    assert [projection.problem for projection in found] == ["too_long", "too_many_spans", "empty_target"]


def test_align_onto_a_given_target_needs_no_translator(fresh):
    configure(fresh.root, {"translation.model": "./absent"})

    (found,) = glotforge.project([SENTENCE], "en", "hu", "ALIGN", onto=[TOKENS], workspace=fresh.root)

    assert found == Projection(LabelledSentence(TOKENS, tuple(sorted(SENTENCE.spans))))


def test_fused_says_when_it_goes_without_the_translator(lang_pair):
    spanish, notes = LanguagePair.of(lang_pair.models, "es"), []
    fused = Projector(spanish, "fused")

    (found,) = fused.project([SENTENCE], [TOKENS])
    fused.announce(notes.append, given=True)
    Projector(lang_pair, "fused").announce(notes.append, given=True)

    assert found.sentence.spans == tuple(sorted(SENTENCE.spans))
    (note,) = notes
    assert "does not translate en to es" in note
    assert "en to es" in fused.reason_unsupported(given=False)
    with pytest.raises(ModelError, match="en to es"):
        Projector(spanish, "codec").project([SENTENCE], [TOKENS])


def test_a_stopped_run_resumes_where_it_was_and_ends_the_same(lang_pair, fresh, monkeypatch):
    sentences = [LabelledSentence((*TOKENS, "x" * n), SENTENCE.spans) for n in range(1, 6)]
    onto = [sentence.tokens for sentence in sentences]
    fused, sizes = import_module("glotforge.tasks.projection.fused"), []
    place = fused.place

    def stopping_once(pairs, lang_pair):
        sizes.append(len(pairs))
        if len(sizes) == 2:
            raise KeyboardInterrupt
        return place(pairs, lang_pair)

    def run():
        return Projector(LanguagePair.of(ModelCache(fresh), "de"), "fused").project(sentences, onto)

    monkeypatch.setattr(projector, "PROJECTED_AT_ONCE", 2)
    undisturbed = project(lang_pair, "fused", sentences, onto)
    monkeypatch.setattr(fused, "place", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        run()

    assert list(map(vars, run())) == list(map(vars, undisturbed))
    assert sizes == [2, 2, 2, 1]


def test_the_cache_answers_only_for_the_same_settings(fresh, monkeypatch):
    def run():
        return glotforge.project([SENTENCE], "en", "de", "align", onto=[TOKENS], workspace=fresh.root)

    first = run()
    monkeypatch.setattr("glotforge.tasks.projection.align.place", lambda *_: 1 / 0)
    configure(fresh.root, {"projection.hypotheses": 4})
    assert run() == first
    configure(fresh.root, {"projection.aligner_layer": 2})
    with pytest.raises(ZeroDivisionError):
        run()


@pytest.mark.parametrize(
    ("sentence", "options", "error", "message"),
    [
        (SENTENCE, {"method": "guess"}, ConfigError, "Choose from codec, easyproject, align, fused"),
        (SENTENCE, {"onto": []}, InputError, "1 sentences and the target 0"),
        (SENTENCE, {"onto": ["Anna sieht"]}, InputError, "is one string"),
        (LabelledSentence(TOKENS, (Span(4, 6, "X"),)), {}, InputError, "5 tokens, and a span from 4 to 6"),
    ],
)
def test_mistakes_are_refused_before_any_workspace_is_opened(sentence, options, error, message):
    with pytest.raises(error, match=message):
        glotforge.project([sentence], "en", "de", workspace="absent", **options)
