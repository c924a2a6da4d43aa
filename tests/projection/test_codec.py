import pytest
import torch
import transformers

from glotforge import LabelledSentence, Span
from glotforge.models.shelf import Shelf
from glotforge.projection.search import Request
from tests.support.workspaces import tiny_workspace

TOKENS = ("Ann", "sees", "the", "sea", ".")
GERMAN = ("Anna", "sieht", "das", "Meer", ".")


@pytest.fixture(scope="module")
def shelf(tiny_models, tmp_path_factory):
    return Shelf(tiny_workspace(tmp_path_factory.mktemp("codec"), tiny_models))


@pytest.fixture(scope="module")
def direction(shelf):
    return shelf.translator.files.direction(*map(shelf.workspace.language, ("en", "de")))


def test_spans_land_where_the_translator_puts_its_markers(shelf, direction):
    spans = (Span(0, 1, "PER"), Span(2, 4, "LOC"))
    sentences = [LabelledSentence(TOKENS, spans), LabelledSentence(("Rain", "falls", "."))]

    first, second = shelf.projector.project(sentences, direction)

    assert (first.sentence, first.problem) == (LabelledSentence(GERMAN, spans), None)
    assert (second.sentence, second.problem) == (LabelledSentence(("Es", "regnet", ".")), None)


def test_given_tokens_are_kept_with_their_brackets(shelf, direction):
    template = ("[", "sic", "]", "Ann", "und", "Ann")
    sentence = LabelledSentence(("Ann", "[", "and", "]", "Ann"), (Span(0, 1, "PER"), Span(4, 5, "PER")))

    (projection,) = shelf.projector.project([sentence], direction, [template])

    assert projection.sentence == LabelledSentence(template, (Span(3, 4, "PER"), Span(5, 6, "PER")))


def test_a_lost_span_is_reported(shelf, direction):
    sentences = [
        LabelledSentence(TOKENS, (Span(0, 1, "PER"), Span(2, 4, "LOC"))),
        LabelledSentence(("a",) * 300, (Span(0, 1, "PER"),)),
    ]

    projections = shelf.projector.project(sentences, direction, [["Anna"], ["a"]])

    assert [projection.problem for projection in projections] == ["spans_overlap", "too_long"]


def test_batched_scores_equal_the_models_own_loss(shelf, direction, tiny_models):
    sources, targets = ["Rain falls.", "Ann sees the sea."], ["Anna sieht das Meer.", "Es regnet."]
    scorer = shelf.projector.scorer
    requests = [
        Request(source, ids, [(2, ids[2])])
        for source, (ids, _) in zip(
            scorer.encode(sources, direction), scorer.target_ids(targets, direction), strict=True
        )
    ]
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(tiny_models.nllb)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_models.nllb, tgt_lang="deu_Latn")

    for reply, source, target in zip(scorer.score(requests), sources, targets, strict=True):
        with torch.no_grad():
            loss = model(**tokenizer([source], text_target=[target], return_tensors="pt")).loss
        assert -reply.of_ids.mean() == pytest.approx(loss.item(), rel=1e-3)
        assert reply.of_probes[0] == reply.of_ids[2]
