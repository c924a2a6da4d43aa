import random
import string

import pytest
import torch
import transformers

from glotforge.tasks.projection import scorer as scoring
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.search import Request
from glotforge.text.words import Words
from glotforge.workspace.model_cache import ModelCache
from tests.support.tiny_models import save
from tests.support.workspaces import tiny_workspace


@pytest.fixture(scope="module")
def t5_pair(tiny_models, tmp_path_factory):
    pieces = [(token, -1.0) for token in ["<pad>", "</s>", "<unk>", "▁", *string.ascii_letters, *"[].:"]]
    config = transformers.T5Config(
        vocab_size=len(pieces),
        **{"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 2, "num_heads": 2},
        decoder_start_token_id=0,
        task_specific_params={"translation_en_to_de": {"prefix": "to German: "}},
    )
    torch.manual_seed(0)
    model = transformers.T5ForConditionalGeneration(config)
    folder = save(tmp_path_factory.mktemp("t5"), model, transformers.T5Tokenizer(pieces, extra_ids=0))
    changes = {"translation.model": str(folder)}
    workspace = tiny_workspace(tmp_path_factory.mktemp("w"), tiny_models, **changes)
    return LanguagePair(ModelCache(workspace), workspace.language("en"), workspace.language("de"))


def test_batched_scores_equal_the_models_own_loss(lang_pair, tiny_models):
    sources, targets = ["Rain falls.", "Ann sees the sea."], ["Anna sieht das Meer.", "Es regnet."]
    scorer = lang_pair.scorer
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(tiny_models.nllb)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_models.nllb, tgt_lang="deu_Latn")

    scores = scorer.score_whole(
        scorer.read(sources, lang_pair.direction), scorer.targets(targets, lang_pair.direction)
    )

    for steps, source, target in zip(scores, sources, targets, strict=True):
        with torch.no_grad():
            loss = model(**tokenizer([source], text_target=[target], return_tensors="pt")).loss
        assert -steps.mean() == pytest.approx(loss.item(), rel=1e-3)


@pytest.mark.parametrize("fixture", ["lang_pair", "t5_pair"])
@pytest.mark.parametrize("gpu_memory", [0, 2**30])
def test_rows_that_resume_from_caches_of_any_length_score_as_a_fresh_run_does(
    fixture, request, monkeypatch, gpu_memory
):
    monkeypatch.setattr(scoring, "gpu_memory", lambda: gpu_memory)
    lang_pair, generator = request.getfixturevalue(fixture), random.Random(0)
    scorer, model = lang_pair.scorer, lang_pair.scorer.model
    sources = ["Rain falls.", "Ann sees [the sea].", "Ann."]
    readings = scorer.read(sources, lang_pair.direction)
    paths = [[] for _ in sources]

    for _ in range(12):
        kept = [generator.randint(0, len(path)) for path in paths]
        paths = [
            path[:length] + generator.choices(range(5, 40), k=generator.randint(1, 5))
            for path, length in zip(paths, kept, strict=True)
        ]
        requests = [
            Request(reading, path, [*list(enumerate(path))[length:], (length, 7)])
            for reading, path, length in zip(readings, paths, kept, strict=True)
        ]
        for source, asked, reply in zip(sources, requests, scorer.score(requests), strict=True):
            tokens = scorer.translator.source_tokens(source, lang_pair.direction)
            with torch.no_grad():
                fresh = model(
                    input_ids=torch.tensor([scorer.translator.tokenizer.convert_tokens_to_ids(tokens)]),
                    decoder_input_ids=torch.tensor([[model.config.decoder_start_token_id, *asked.ids]]),
                ).logits[0]
            assert reply == pytest.approx([fresh.log_softmax(-1)[p].item() for p in asked.probes], abs=1e-3)


def test_the_encoder_runs_once_and_the_decoder_only_on_new_tokens(lang_pair):
    scorer, widths = lang_pair.scorer, []
    (reading,) = scorer.read(["Rain falls."], lang_pair.direction)
    ids = list(range(5, 25))

    with (
        scorer.model.get_encoder().register_forward_hook(lambda *_: widths.append("encoder")),
        scorer.model.get_decoder().register_forward_hook(lambda _, __, out: widths.append(out[0].shape[1])),
    ):
        scorer.score([Request(reading, ids, [(15, 9)])])
        scorer.score([Request(reading, ids, [(17, 9)])])
        scorer.score([Request(reading, [*ids[:8], 30], [(9, 9)])])

    assert widths == [16, 2, 1]


def whole_scores(scorer, direction, sources, targets):
    return scorer.score_whole(scorer.read(sources, direction), scorer.targets(targets, direction))


@pytest.mark.parametrize("fixture", ["lang_pair", "t5_pair"])
def test_the_vocabulary_limits_how_many_positions_have_logits(fixture, request, monkeypatch):
    lang_pair, sizes = request.getfixturevalue(fixture), []
    texts = ["Rain falls.", "Ann sees the sea."], ["Anna sieht das Meer.", "Es regnet."]
    at_once = whole_scores(lang_pair.scorer, lang_pair.direction, *texts)
    limit, log_softmax = 3 * lang_pair.scorer.model.config.vocab_size, torch.Tensor.log_softmax
    monkeypatch.setattr(scoring, "MAX_LOGITS", limit)
    monkeypatch.setattr(
        torch.Tensor, "log_softmax", lambda t, dim: sizes.append(t.numel()) or log_softmax(t, dim)
    )

    with lang_pair.scorer.model.lm_head.register_forward_hook(
        lambda _, __, logits: sizes.append(logits.numel())
    ):
        in_parts = whole_scores(lang_pair.scorer, lang_pair.direction, *texts)

    assert max(sizes) == limit
    for found, expected in zip(in_parts, at_once, strict=True):
        assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("fixture", ["lang_pair", "t5_pair"])
def test_a_gpu_with_bfloat16_gets_the_model_in_it_and_float32_scores(fixture, request, monkeypatch):
    lang_pair, texts = request.getfixturevalue(fixture), (["Rain falls."], ["Es regnet."])
    (exact,) = whole_scores(lang_pair.scorer, lang_pair.direction, *texts)
    # Only the choice of dtype sees a GPU. The model stays on the CPU.
    monkeypatch.setattr(scoring, "inference_dtype", lambda: torch.bfloat16)
    scorer = scoring.TranslationScorer(lang_pair.scorer.translator)

    (rounded,) = whole_scores(scorer, lang_pair.direction, *texts)

    assert (scorer.model.dtype, rounded.dtype) == (torch.bfloat16, "float32")
    assert rounded == pytest.approx(exact, abs=0.1)


def test_the_scorer_reads_the_translators_stand_ins_word_for_word(lang_pair):
    words = lang_pair.scorer.spellable(Words.of_text("“Dvořák” met Zoë."))

    assert words == Words.of_text('"Dvorak" met Zoe.')
