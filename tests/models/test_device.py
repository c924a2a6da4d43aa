"""No GPU is needed: only the choice of dtype sees one."""

import weakref

import pytest
import torch
import transformers

from glotforge.models import device

IDS = torch.tensor([[1, 2, 3]])


@pytest.fixture
def in_bfloat16(monkeypatch):
    monkeypatch.setattr(device, "inference_dtype", lambda: torch.bfloat16)


def classifier():
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1, "num_hidden_layers": 1}
    return transformers.BertForSequenceClassification(transformers.BertConfig(vocab_size=9, **sizes)).eval()


def test_layers_run_in_bfloat16_and_the_head_in_float32(in_bfloat16):
    model, seen = classifier(), []
    exact = model(IDS).logits
    device.autocast_body(model)
    for part in (model.bert.encoder.layer[0].output.dense, model.classifier):
        part.register_forward_hook(lambda _, __, output: seen.append(output.dtype))

    torch.testing.assert_close(model(IDS).logits, exact, atol=1e-3, rtol=0)
    assert seen == [torch.bfloat16, torch.float32]


def test_a_failed_batch_leaves_autocast_off(in_bfloat16):
    model = classifier()
    device.autocast_body(model)

    with pytest.raises(IndexError):
        model(IDS * 100)
    assert not torch.is_autocast_enabled("cpu")


def test_a_dropped_model_is_freed_at_once(in_bfloat16):
    model = classifier()
    device.autocast_body(model)
    body = weakref.ref(model.bert)

    del model

    assert body() is None


def test_keys_of_float32_results_stay_as_they_were():
    assert device.precision_key(torch.float32) == []
    assert device.precision_key(torch.bfloat16) not in ([], device.precision_key(torch.float16))
