import random

import pytest
import transformers

from glotforge.config.ner import NerExperiment
from glotforge.spans import LabelledSentence, Span
from glotforge.tasks.ner.tagger import Tagger
from glotforge.util.errors import ModelError
from tests.support.tiny_models import SHAPE, save

EXPERIMENT = NerExperiment(
    task="ner", architecture="token-classifier", encoder="tiny", data=["gold"], learning_rate=3e-3
)
LEXICON = {"Ann": "B-PER", "Rome": "B-LOC", "Xmas": "B-MISC", "sees": "O", "in": "O"}


@pytest.fixture(scope="module")
def tagger(tiny_models, tmp_path_factory):
    draw = random.Random(0)
    texts = [draw.choices(list(LEXICON), k=draw.randint(1, 6)) for _ in range(300)]
    sentences = [LabelledSentence.from_tags(tokens, [LEXICON[token] for token in tokens]) for tokens in texts]
    model, folder = Tagger.untrained(tiny_models.bert, EXPERIMENT, seed=0), tmp_path_factory.mktemp("tagger")
    model.fit(sentences[20:], sentences[:20], EXPERIMENT, seed=0)
    model.save(folder)
    return Tagger.load(folder)


def test_learns_the_three_types_and_no_other(tagger):
    (sentence,) = tagger.tag([["Ann", "sees", "Xmas", "in", "Rome"]])

    assert sentence.spans == (Span(0, 1, "PER"), Span(4, 5, "LOC"))


def test_every_token_gets_a_tag_however_long_or_odd_the_sentence(tagger):
    sentences = [["sees"] * 700 + ["Rome"], [], ["\u200b", "Ann"]]

    tagged = tagger.tag(sentences)

    assert [list(sentence.tokens) for sentence in tagged] == sentences
    assert (tagged[0].tags[-1], tagged[2].tags[-1]) == ("B-LOC", "B-PER")


def test_a_model_that_is_no_tagger_is_refused(tiny_models, tmp_path):
    Tagger.untrained(tiny_models.bert, EXPERIMENT, 0, ["hard-word"]).save(tmp_path)

    with pytest.raises(ModelError, match="has no tags such as B-PER"):
        Tagger.load(tmp_path, ["PER"])
    with pytest.raises(ModelError, match=r"lacks 2 of the weights .* classifier\.bias"):
        Tagger.load(tiny_models.deberta)


def test_confidence_is_high_on_what_it_learnt(tagger):
    (tagged,) = tagger.predict([["Ann", "sees", "Rome"]])

    assert len(tagged.confidences) == 2
    assert all(0.8 < confidence <= 1 for confidence in tagged.confidences)


def test_eight_bit_integers_give_the_same_spans(tagger):
    sentences = [["Ann", "sees", "Xmas", "in", "Rome"], ["Rome"], ["in", "Ann"]]
    quantised = Tagger(tagger.model, tagger.tokenizer)

    quantised.quantise()

    assert quantised.tag(sentences) == tagger.tag(sentences)


def test_other_labels_and_byte_level_words_survive_saving(tmp_path):
    names = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "Ġ", "a", "Ġa"]
    tokenizer = transformers.RobertaTokenizer({name: n for n, name in enumerate(names)}, merges=[("Ġ", "a")])
    model = transformers.RobertaModel(transformers.RobertaConfig(vocab_size=len(names), **SHAPE))
    Tagger.untrained(save(tmp_path / "a", model, tokenizer), EXPERIMENT, 0, ["hard-word"]).save(
        tmp_path / "b"
    )

    loaded = Tagger.load(tmp_path / "b", ["hard-word"])

    assert list(loaded.model.config.id2label.values()) == ["O", "B-hard-word", "I-hard-word"]
    assert [window.ids for window in loaded._windows(["a", "a"])] == [[0, 7, 7, 2]]
