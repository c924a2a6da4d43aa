"""A tiny T5 or mT5, with random weights and one token a character."""

import string

import torch
import transformers

from tests.support.tiny_models import save


def t5(folder, *, multilingual=False):
    """Like the published mT5, and unlike T5, the multilingual one has an output layer of its own."""
    letters = string.ascii_letters + string.digits + ".,:äöüß" + "雨あめ。" * multilingual
    pieces = [(token, -1.0) for token in ["<pad>", "</s>", "<unk>", "▁", *letters]]
    tokenizer = transformers.T5Tokenizer(pieces, extra_ids=0)
    shape = {"vocab_size": len(pieces), "d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 1, "num_heads": 4}
    torch.manual_seed(0)
    if multilingual:
        model = transformers.MT5ForConditionalGeneration(transformers.MT5Config(**shape))
        model.lm_head.weight = torch.nn.Parameter(torch.randn(len(pieces), 32) / 6)
    else:
        config = transformers.T5Config(decoder_start_token_id=0, **shape)
        model = transformers.T5ForConditionalGeneration(config)
    return save(folder, model, tokenizer)


def settings(models, profile):
    folder = models.bert.with_name("t5")
    if not folder.is_dir():
        t5(folder)
    return {f"experiments.{name}.encoder": str(folder) for name in profile.experiments_of("simplification")}
