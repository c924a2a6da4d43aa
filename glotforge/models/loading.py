"""Loads transformers models and tokenizers from folders, onto the best device."""

import os
from pathlib import Path
from typing import Any

import torch
import transformers

from glotforge.models.device import autocast_body, best_device, must_fit
from glotforge.util.errors import ModelError

# Loading an encoder without its pretraining head is deliberate here, and would print a long report.
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
# cuDNN's attention makes a plan for each new shape, and almost every batch here has one.
torch.backends.cuda.enable_cudnn_sdp(False)
# Tokenizers would start a thread for every core, whatever OMP_NUM_THREADS says.
os.environ.setdefault("RAYON_NUM_THREADS", str(torch.get_num_threads()))


def load_tokenizer(folder: Path) -> Any:
    """The tokenizer saved in `folder`. A "</s>" or "[SEP]" in a text is read as text."""
    tokenizer = _load(transformers.AutoTokenizer, folder, split_special_tokens=True)
    # With none of its files, transformers gives a tokenizer that reads every word as unknown.
    needed = [name for name in tokenizer.vocab_files_names.values() if name != "tokenizer_config.json"]
    if needed and not any((folder / name).is_file() for name in ("tokenizer.json", *needed)):
        raise ModelError(
            f"The model in {folder} has no tokenizer: it lacks {' or '.join(needed)}. "
            "Save its tokenizer into that folder, or name another model."
        )
    return tokenizer


def load_config(folder: Path) -> Any:
    """The model configuration saved in `folder`."""
    return _load(transformers.AutoConfig, folder)


def check_encoder(name: str, folder: Path, layers: int | None) -> None:
    """Refuse a model that is not of BERT's kind, or that has fewer than `layers`."""
    config = load_config(folder)
    if config.is_encoder_decoder or type(config) not in transformers.MODEL_FOR_MASKED_LM_MAPPING:
        raise ModelError(f"{name} is not an encoder of BERT's kind. Change `encoder` in glotforge.toml.")
    if layers is not None and layers > config.num_hidden_layers:
        raise ModelError(
            f"{name} has {config.num_hidden_layers} layers, not {layers}. Lower `layers` in glotforge.toml."
        )


def load_model(
    auto_class: Any,
    folder: Path,
    *,
    layers: int | None = None,
    dropout: float | None = None,
    labels: list[str] | None = None,
    dtype: torch.dtype | str = torch.float32,
    device: str | None = None,
) -> Any:
    """A model in evaluation mode, optionally cut to its first `layers` and given a new classifier."""
    config = load_config(folder)
    if layers is not None:
        config.num_hidden_layers = layers
    if dropout is not None:
        config.hidden_dropout_prob = config.attention_probs_dropout_prob = dropout
    if labels is not None:
        config.id2label = dict(enumerate(labels))
        config.label2id = {label: index for index, label in enumerate(labels)}
    model, loading = _load(
        auto_class, folder, config=config, dtype=dtype, ignore_mismatched_sizes=True, output_loading_info=True
    )
    _require_weights(model, loading, folder, has_new_head=labels is not None)
    with must_fit(f"the model in {folder}"):
        model.to(device or best_device())
    autocast_body(model)
    return model.eval()


def _require_weights(model: Any, loading: dict[str, Any], folder: Path, has_new_head: bool) -> None:
    """transformers fills in what a checkpoint lacks with random numbers."""
    absent = {*loading["missing_keys"], *(name for name, *_ in loading["mismatched_keys"])}
    if has_new_head:
        absent = {name for name in absent if name.startswith(f"{model.base_model_prefix}.")}
    if has_new_head or model.base_model is model:  # Its pooler is trained with the head, or never read.
        absent = {name for name in absent if "pooler" not in name.split(".")}
    if absent:
        raise ModelError(
            f"The model in {folder} lacks {len(absent)} of the weights of a {type(model).__name__}, such as "
            f"{min(absent)}. Name a whole checkpoint of that kind."
        )


def token_limit(model: Any) -> int:
    """How many tokens an encoder reads at once. RoBERTa's kind reserves two of its positions."""
    return min(512, model.config.max_position_embeddings - 2)


def _load(auto_class: Any, folder: Path, **options: Any) -> Any:
    try:
        return auto_class.from_pretrained(folder, local_files_only=True, **options)
    except Exception as error:  # Each file format raises errors of its own.
        cause = str(error).strip().partition("\n")[0].rstrip(".")[:200]
        raise ModelError(
            f"The model in {folder} cannot be loaded as {auto_class.__name__} ({cause}). "
            "Check that its files are whole and that it is of that kind, or name another model."
        ) from error
