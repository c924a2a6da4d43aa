import pytest
import torch
import transformers

from glotforge.models.hub import Hub
from glotforge.util.checksums import Checksums
from tests.support.tiny_models import save


@pytest.fixture
def hub(tmp_path):
    return Hub(tmp_path, Checksums(tmp_path))


@pytest.fixture
def with_head(tiny_models, tmp_path):
    """Saves the tiny BERT under a head of some class. With `bias`, a classifier always gives those logits."""

    def build(kind, bias=None, **config):
        torch.manual_seed(0)
        model = kind(transformers.AutoConfig.from_pretrained(tiny_models.bert, **config))
        if bias is not None:
            model.classifier.weight.data.zero_()
            model.classifier.bias.data = torch.tensor(bias)
        tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_models.bert)
        return str(save(tmp_path / kind.__name__, model, tokenizer))

    return build
