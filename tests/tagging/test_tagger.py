import random

import pytest

from glotforge.errors import ModelError
from glotforge.spans import LabelledSentence, Span
from glotforge.tagging.settings import NerExperiment
from glotforge.tagging.tagger import Tagger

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


def test_a_model_that_is_no_tagger_is_refused(tiny_models):
    with pytest.raises(ModelError, match="has no tags such as B-PER"):
        Tagger.load(tiny_models.deberta)
