"""Every path that runs on a GPU, with tiny models, beside float32 or an undisturbed run."""

import gc
import random
import string
from collections import Counter
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import transformers

from glotforge.config.ner import NerExperiment
from glotforge.config.ordering import OrderingExperiment
from glotforge.config.projection import ProjectionSettings
from glotforge.config.simplification import SimplificationExperiment
from glotforge.languages import get_language
from glotforge.llm.local import LocalModel
from glotforge.models import device
from glotforge.models.hub import Pretrained
from glotforge.models.loading import load_model, load_tokenizer
from glotforge.spans import LabelledSentence
from glotforge.tasks.ner.tagger import Tagger
from glotforge.tasks.ordering.linked import LinkedOrderer
from glotforge.tasks.ordering.one_pass import OnePassOrderer
from glotforge.tasks.ordering.pairwise import PairwiseOrderer
from glotforge.tasks.ordering.pointer import PointerOrderer
from glotforge.tasks.ordering.sentence_encoder import SentenceEncoder
from glotforge.tasks.projection import codec, scorer
from glotforge.tasks.projection.aligner import Aligner
from glotforge.tasks.projection.pairs import Pair
from glotforge.tasks.readability.checkpoint import CheckpointRater
from glotforge.tasks.readability.layer_means import LayerMeans
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.word_losses import WordLosses
from glotforge.tasks.simplification.simplifier import Simplifier
from glotforge.tasks.simplification.training import train_into
from glotforge.translation.directions import TranslationModel
from glotforge.translation.translator import Translator
from glotforge.util.checksums import Checksums
from glotforge.util.errors import ModelError
from glotforge.util.result_cache import ResultCache
from tests.support.stand_ins_simplification import t5
from tests.support.tiny_models import PHRASEBOOK, SHAPE, save

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")

TEXTS = ["Rain falls.", "Ann sees the sea.", "Then she goes home to Rome."]
TAGGED = [
    LabelledSentence.from_tags(["Ann", "sees", "Rome"], ["B-PER", "O", "B-LOC"]),
    LabelledSentence.from_tags(["Rain", "falls"], ["O", "O"]),
]


def files(folder):
    return Pretrained(folder.name, folder.name, folder)


def settings(kind=NerExperiment, task="ner", architecture="token-classifier", **changes):
    changes = {"epochs": 60, "learning_rate": 2e-3, "dropout": 0} | changes
    return kind(task=task, architecture=architecture, encoder="x", data=("gold",), **changes)


@contextmanager
def in_float32():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(device, "has_bfloat16", lambda: False)
        yield


@contextmanager
def spare_memory(mebibytes):
    gc.collect()
    torch.cuda.empty_cache()
    allowed = torch.cuda.memory_reserved() + mebibytes * 2**20
    torch.cuda.set_per_process_memory_fraction(allowed / device.gpu_memory())
    try:
        yield
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)


def long_sentences(count):
    generator = random.Random(0)
    sizes = (generator.randint(200, 400) for _ in range(count))
    words = (generator.choices(string.ascii_letters, k=size) for size in sizes)
    return [LabelledSentence.from_tags(w, ["B-PER" if c.isupper() else "O" for c in w]) for w in words]


@pytest.mark.parametrize("encoder", ["bert", "deberta"])
def test_a_tagger_learns_and_resumes_as_if_undisturbed(tiny_models, tmp_path, encoder):
    def train(checkpoint, stop_after=None):
        experiment, steps = settings(dropout=0.1), []
        tagger = Tagger.untrained(getattr(tiny_models, encoder), experiment, 0)

        def count(model, _):
            steps.extend([1] * model.training)
            if len(steps) == stop_after:
                raise KeyboardInterrupt

        tagger.model.register_forward_pre_hook(count)
        curve = tagger.fit(TAGGED, TAGGED, experiment, 0, checkpoint)
        return tagger, [point["loss"] for point in curve], len(steps)

    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "a.pt", stop_after=30)
    tagger, losses, steps = train(tmp_path / "a.pt")
    tagger.save(tmp_path / "saved")

    assert (steps, losses) == (40, pytest.approx(train(None)[1], rel=1e-3))
    assert Tagger.load(tmp_path / "saved").tag([sentence.tokens for sentence in TAGGED]) == TAGGED


@pytest.mark.parametrize("kind", [LinkedOrderer, OnePassOrderer, PairwiseOrderer, PointerOrderer])
def test_each_orderer_learns_a_story_and_judges_as_in_float32(tiny_models, tmp_path, kind):
    experiment = settings(OrderingExperiment, "ordering", "pairwise", epochs=150)
    orderer = kind.untrained(tiny_models.bert, experiment, 0)
    orderer.fit([TEXTS] * 4, [], experiment, 0)
    orderer.save(tmp_path)
    with in_float32():
        (exact,) = kind.load(tmp_path).judge([TEXTS])

    assert kind.load(tmp_path).order([TEXTS[::-1]]) == [[2, 1, 0]]
    assert kind.load(tmp_path).judge([TEXTS])[0] == pytest.approx(exact, abs=0.02)


def test_a_raters_scores_are_finer_than_bfloat16(tiny_models):
    rated = [RatedSentence(text, level, "en") for text, level in zip(TEXTS, [2.1, 3.3, 4.7], strict=True)]
    rater = CheckpointRater.untrained(files(tiny_models.bert), settings(), 0)
    rater.fit(rated, [], settings(epochs=150), 0)

    scores = torch.tensor(rater.rate(TEXTS, "en"))

    assert scores.tolist() == pytest.approx([2.1, 3.3, 4.7], abs=0.2)
    assert (scores != scores.bfloat16()).any()


def test_frozen_encoders_give_what_float32_does(tiny_models, tmp_path):
    tokenizer = load_tokenizer(tiny_models.bert)
    masked = transformers.BertForMaskedLM(transformers.BertConfig(vocab_size=len(tokenizer), **SHAPE))
    save(tmp_path, masked, tokenizer)

    def outputs():
        return [
            LayerMeans(files(tiny_models.deberta), None).exact(TEXTS),
            next(SentenceEncoder.load(tiny_models.bert).mean_vectors([TEXTS])),
            Aligner(files(tiny_models.bert), None).encode([TEXTS[1].split()])[0][0],
            np.array(WordLosses(files(tmp_path))(TEXTS)[1]),
        ]

    with in_float32():
        exact = outputs()
    for found, expected in zip(outputs(), exact, strict=True):
        assert found == pytest.approx(expected, abs=0.02)
        assert (found != expected).any()


def test_a_cache_keeps_precisions_apart(tiny_models, tmp_path):
    cache = ResultCache(tmp_path / "vectors.sqlite", "vectors")
    rounded = LayerMeans(files(tiny_models.bert), None, cache)(TEXTS)

    with in_float32():
        exact, cached = (LayerMeans(files(tiny_models.bert), None, one)(TEXTS) for one in (None, cache))

    assert (cached == exact).all()
    assert (rounded != exact).any()


def test_t5_learns_pairs_and_writes_them_through_both_engines(tmp_path):
    pairs = [{"corpus": "c", "complex": "Halt.", "simple": ["Stop."]}]
    experiment = settings(
        SimplificationExperiment, "simplification", "seq2seq", epochs=150, learning_rate=0.02
    )
    train_into(tmp_path / "s", t5(tmp_path / "t5"), pairs, pairs, experiment, seed=0, drops=Counter())
    workspace = SimpleNamespace(
        settings=SimpleNamespace(simplification=SimpleNamespace(beam_size=2)),
        checksums=Checksums(tmp_path / "sums"),
        cache_folder=tmp_path,
    )

    (replies,) = LocalModel(files(tmp_path / "s"), 2).answer(["simplify: Halt."], 10, 0)

    assert replies["simplify: Halt."].text.strip() == "Stop."
    assert Simplifier(tmp_path / "s", workspace).simplify(["Halt."], "en") == ["Stop."]


@pytest.fixture
def translator(tiny_models, tmp_path):
    return Translator(TranslationModel(*[files(tiny_models.nllb)] * 2), 2, tmp_path)


@pytest.fixture
def direction(translator):
    return translator.files.direction(get_language("en"), get_language("de"))


def test_the_translator_knows_its_phrasebook(translator, direction):
    found = translator.translate(list(PHRASEBOOK["deu_Latn"]), direction, check=False)

    assert [translation.text for translation in found] == list(PHRASEBOOK["deu_Latn"].values())


def place(translator, direction, copies=1):
    lang_pair = SimpleNamespace(
        scorer=scorer.TranslationScorer(translator),
        direction=direction,
        back=SimpleNamespace(is_covered=False),
        settings=ProjectionSettings(),
        translations_of_spans=lambda _: {"Ann": "Ann", "the sea": "the sea"},
    )
    source = LabelledSentence.from_tags(
        ["Ann", "sees", "the", "sea", "."], ["B-PER", "O", "B-LOC", "I-LOC", "O"]
    )
    pair = Pair.of(source, ["Anna", "sieht", "das", "Meer", "."])
    tasks = [
        codec.task_for(pair, span, {"Ann": "Ann", "the sea": "the sea"}, lang_pair) for span in pair.ranges
    ]
    found = codec.search_all(tasks * copies, lambda _, *tree: codec.search(*tree, 1, 1), lang_pair)
    return codec.place([pair], lang_pair)[0].ranges, [best.score for (best,) in found]


def test_codec_places_and_scores_as_in_float32(translator, direction):
    with in_float32():
        exact = place(translator, direction)

    assert exact[0] == ((0, 1), (2, 4))
    assert place(translator, direction) == (exact[0], pytest.approx(exact[1], abs=0.1))


def test_codec_survives_a_lack_of_memory(translator, direction, caplog):
    caplog.set_level("INFO")
    ranges, scores = place(translator, direction)

    with spare_memory(24):
        assert place(translator, direction, 1000) == (ranges, pytest.approx(scores * 1000, abs=0.1))
    assert "is halved" in caplog.text


def test_training_and_tagging_survive_a_lack_of_memory(tiny_models, caplog):
    caplog.set_level("INFO")
    sentences, experiment = long_sentences(512), settings(epochs=6, batch_size=512)

    def train():
        tagger = Tagger.untrained(tiny_models.deberta, experiment, 0)
        losses = [point["loss"] for point in tagger.fit(sentences, [], experiment, 0)]
        return losses, tagger.tag([sentence.tokens for sentence in sentences])

    losses, tagged = train()
    with spare_memory(300):
        in_parts, tagged_in_parts = train()

    assert "is halved" in caplog.text
    assert in_parts == pytest.approx(losses, rel=0.005)
    assert (
        np.mean(
            np.concatenate([np.equal(a.tags, b.tags) for a, b in zip(tagged, tagged_in_parts, strict=True)])
        )
        > 0.99
    )


def test_a_model_that_does_not_fit_is_one_line(tmp_path):
    transformers.BertModel(transformers.BertConfig(vocab_size=2_000_000, **SHAPE)).save_pretrained(tmp_path)

    with spare_memory(8), pytest.raises(ModelError, match="out of memory for the model in"):
        load_model(transformers.AutoModel, tmp_path)
