from collections import Counter

import pytest
import torch
import transformers

from glotforge.catalogue import open_workspace
from glotforge.config.simplification import SimplificationExperiment
from glotforge.models.loading import load_model
from glotforge.tasks.simplification.simplifier import Simplifier
from glotforge.tasks.simplification.training import train_into
from tests.support.stand_ins_simplification import t5
from tests.support.tiny_models import one_thread


def pairs_of(texts):
    return [{"corpus": "c", "language": "en", "complex": a, "simple": [b]} for a, b in texts.items()]


@pytest.mark.parametrize(
    ("multilingual", "texts"),
    [
        (False, {"Señor Li departed.": "Señor left.", "Halt.": "Stop."}),
        (True, {"雨。": "あめ。", "Halt.": "Stop."}),
    ],
)
def test_t5_and_mt5_learn_pairs_and_give_them_back_after_saving(tmp_path, multilingual, texts):
    pretrained, drops = t5(tmp_path / "pretrained", multilingual=multilingual), Counter()
    experiment = SimplificationExperiment(
        task="simplification",
        architecture="seq2seq",
        encoder="t",
        data=("c",),
        epochs=150,
        learning_rate=0.02,
        dropout=0,
    )
    training = pairs_of(texts | {"long " * 99: "Long."})
    with one_thread():
        curve = train_into(
            tmp_path / "raw", pretrained, training, pairs_of(texts), experiment, seed=0, drops=drops
        )
    (tmp_path / "glotforge.toml").write_text("wikis = []")
    workspace = open_workspace(tmp_path)
    Simplifier(tmp_path / "raw", workspace).save(tmp_path / "saved")

    outputs = Simplifier(tmp_path / "saved", workspace).simplify([*texts, "long " * 99], "en")

    assert outputs == [*texts.values(), None]
    assert drops == {"c: too_long": 1}
    assert curve[0]["validation"] < curve[-1]["validation"] < 0
    model = load_model(transformers.AutoModelForSeq2SeqLM, tmp_path / "saved")
    assert torch.equal(model.lm_head.weight, model.shared.weight) != multilingual
