import math

import pytest
from transformers import BertForSequenceClassification as Classifier

from glotforge.config.readability import ReadabilityExperiment
from glotforge.tasks.readability.checkpoint import CheckpointRater
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.training import train_rater
from glotforge.util.errors import ModelError

# The first output has a probability of 1/4, and the third 3/4.
LOGITS = [0.0, -50, math.log(3), -50, -50, -50]


@pytest.mark.parametrize(
    ("labels", "bias", "expected"),
    [
        ([f"LABEL_{n}" for n in range(6)], LOGITS, 1 / 4 + 3 * 3 / 4),
        (["c2", "C1", "B2", "B1", "A2", "A1"], LOGITS, 6 / 4 + 4 * 3 / 4),
        (["LABEL_0"], [4.2], 4.2),
        (["LABEL_0"], [9.0], 6),
    ],
)
def test_a_published_checkpoint_gives_its_expected_level(with_head, hub, tmp_path, labels, bias, expected):
    checkpoint = hub.fetch(with_head(Classifier, bias, id2label=dict(enumerate(labels))))
    CheckpointRater.of_published(checkpoint, ["en"]).save(tmp_path)
    rater = CheckpointRater.load(tmp_path, hub)

    assert rater.rate(["Short.", "long " * 900], "en") == pytest.approx([expected] * 2)
    assert (rater.knows("en"), rater.knows("fr")) == (True, False)


def test_other_models_are_refused(with_head, hub, tiny_models):
    moods = dict(enumerate(["sad", "glad", "mad", "calm", "shy", "bold"]))
    for folder in (tiny_models.bert, tiny_models.tagger, with_head(Classifier, id2label=moods)):
        with pytest.raises(ModelError, match="is not a readability rater"):
            CheckpointRater.of_published(hub.fetch(str(folder)), None)


def test_fine_tuning_learns_and_the_saved_model_agrees(tiny_models, hub, tmp_path):
    experiment = ReadabilityExperiment(
        task="readability",
        architecture="fine-tuned",
        encoder=str(tiny_models.bert),
        data=["en"],
        learning_rate=3e-3,
    )
    rated = [RatedSentence("a a a", 2, "en"), RatedSentence("z z z", 5, "en")]

    rater, curve = train_rater(experiment, rated * 160, rated, hub)
    rater.save(tmp_path)

    assert CheckpointRater.load(tmp_path, hub).rate(["a a a", "z z z"], "en") == pytest.approx(
        [2, 5], abs=0.4
    )
    assert curve[-1]["validation"] == pytest.approx(1)
