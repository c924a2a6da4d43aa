"""Models with random weights in the published models' shapes, so that benchmarks/gpu.py downloads nothing."""

from collections.abc import Iterable
from pathlib import Path

import tokenizers
import torch
import transformers
from transformers import AutoModel, AutoModelForSeq2SeqLM

SPECIAL = {
    "cls_token": "<s>",
    "pad_token": "<pad>",
    "eos_token": "</s>",
    "unk_token": "<unk>",
    "mask_token": "<mask>",
}
LANGUAGES = ["eng_Latn", "deu_Latn"]
PIECES = 6000  # On Europarl, that is 1.5 for a word.
IDS = {"bos_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}


def nllb(layers: int, inner: int) -> transformers.PretrainedConfig:
    sizes = {"layers": layers, "ffn_dim": inner, "attention_heads": 16, "layerdrop": 0.0}
    both = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
    return transformers.M2M100Config(vocab_size=256206, d_model=1024, **both, **IDS)


SHAPES = {
    "mBERT": transformers.BertConfig(vocab_size=119547, **IDS),
    "mDeBERTa": transformers.DebertaV2Config(
        vocab_size=251000,
        hidden_size=768,
        intermediate_size=3072,
        num_hidden_layers=12,
        num_attention_heads=12,
        relative_attention=True,
        position_buckets=256,
        norm_rel_ebd="layer_norm",
        share_att_key=True,
        pos_att_type=["p2c", "c2p"],
        position_biased_input=False,
        **IDS,
    ),
    "XLM-R large": transformers.XLMRobertaConfig(
        vocab_size=250002,
        hidden_size=1024,
        intermediate_size=4096,
        num_hidden_layers=24,
        num_attention_heads=16,
        max_position_embeddings=514,
        type_vocab_size=1,
        **IDS,
    ),
    "mT5-base": transformers.MT5Config(
        vocab_size=250112,
        d_model=768,
        d_ff=2048,
        num_layers=12,
        num_heads=12,
        decoder_start_token_id=1,
        **IDS,
    ),
    "NLLB-600M": nllb(12, 4096),
    "NLLB-1.3B": nllb(24, 8192),
}


def learn_tokenizer(texts: Iterable[str]) -> transformers.PreTrainedTokenizerFast:
    """One for all the models. Their vocabularies are as large as the published ones, but mostly unused."""
    backend = tokenizers.Tokenizer(tokenizers.models.BPE(unk_token="<unk>"))
    backend.pre_tokenizer, backend.decoder = (
        tokenizers.pre_tokenizers.Metaspace(),
        tokenizers.decoders.Metaspace(),
    )
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=PIECES,
        special_tokens=[*SPECIAL.values(), *LANGUAGES],
        initial_alphabet=list("[]"),
        show_progress=False,
    )
    backend.train_from_iterator(texts, trainer)
    backend.post_processor = tokenizers.processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 2)])
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend, bos_token="<s>", sep_token="</s>", **SPECIAL
    )


def build(name: str, folder: Path, tokenizer: transformers.PreTrainedTokenizerFast) -> None:
    """Write the model of that shape into `folder`."""
    config = SHAPES[name]
    torch.manual_seed(0)
    with torch.device("cuda" if torch.cuda.is_available() else "cpu"):
        model = (AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModel).from_config(config)
    model.to(torch.bfloat16).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
