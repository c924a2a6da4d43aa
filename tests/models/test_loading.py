import shutil

import pytest
import transformers
from safetensors.torch import load_file, save_file

from glotforge.models.loading import load_model, load_tokenizer
from glotforge.util.errors import ModelError
from tests.support import tiny_models


@pytest.fixture
def folder(tmp_path):
    return tiny_models.bert(tmp_path / "bert")


def remove_weights(folder, part):
    weights = load_file(folder / "model.safetensors")
    save_file({name: w for name, w in weights.items() if part not in name}, folder / "model.safetensors")


def test_weights_without_a_tokenizer_are_refused(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "bare", ignore=shutil.ignore_patterns("token*", "vocab*"))

    with pytest.raises(ModelError, match="bare has no tokenizer"):
        load_tokenizer(tmp_path / "bare")


@pytest.mark.parametrize(
    ("kind", "labels"), [("AutoModel", None), ("AutoModelForTokenClassification", ["O", "B-PER"])]
)
def test_a_checkpoint_that_lacks_a_layer_is_refused(folder, kind, labels):
    remove_weights(folder, "layer.1.")

    with pytest.raises(ModelError, match=r"lacks 16 of the weights .*encoder\.layer\.1\."):
        load_model(getattr(transformers, kind), folder, labels=labels)
    assert (
        load_model(getattr(transformers, kind), folder, labels=labels, layers=1).config.num_hidden_layers == 1
    )


def test_an_encoder_is_no_tagger_unless_it_is_given_a_new_head(folder):
    remove_weights(folder, "pooler")

    with pytest.raises(ModelError, match=r"such as classifier\.bias"):
        load_model(transformers.AutoModelForTokenClassification, folder)
    assert load_model(transformers.AutoModelForSequenceClassification, folder, labels=["x"]).num_labels == 1
    assert load_model(transformers.AutoModel, folder).config.hidden_size == 32


def test_no_error_advises_deleting_a_model(folder):
    with pytest.raises(ModelError, match="cannot be loaded as AutoModelForSeq2SeqLM") as caught:
        load_model(transformers.AutoModelForSeq2SeqLM, folder)
    assert "delete" not in str(caught.value).lower()
