"""Reads two sentences together with ALBERT, which was pretrained to tell whether two segments are swapped."""

import random
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Self

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModel

from glotforge.models.batching import encoder_inputs, map_by_length, padded
from glotforge.models.loading import load_config, load_model, load_tokenizer, token_limit
from glotforge.util.errors import ModelError

PROBE_FILE = "probe.safetensors"
NEXT, PREVIOUS, LATER, EARLIER = RELATIONS = range(4)
"""Where a pair's second sentence stands in the story, seen from its first."""
TRAINING_PAIRS = 800
GAPS = (1, 1, 2, 3)
PENALTY = 0.2
MAX_PAIR_TOKENS = 128

Pair = tuple[str, str]


def check_albert(name: str, folder: Path) -> None:
    """Refuse a model that was not pretrained on the order of sentences."""
    if load_config(folder).model_type != "albert":
        raise ModelError(
            f"{name} is not an ALBERT, so it has not learnt the order of sentences. "
            "Name one, such as albert/albert-base-v2, in glotforge.toml."
        )


class PairJudge:
    """A frozen encoder and a linear probe. ALBERT's own classifier is not in its published checkpoints."""

    def __init__(self, folder: Path) -> None:
        self.encoder, self.tokenizer = load_model(AutoModel, folder), load_tokenizer(folder)
        self.probe = torch.nn.Linear(self.encoder.config.hidden_size, len(RELATIONS))
        for layer in list(self.encoder.encoder.modules()):
            if self.encoder.config.hidden_act == "gelu_new" and hasattr(layer, "activation"):
                layer.activation = torch.nn.GELU("tanh")  # The same function, in one kernel.

    @classmethod
    def fitted(cls, folder: Path, stories: Sequence[Sequence[str]], seed: int) -> Self:
        """A pretrained ALBERT, with a probe fitted to stories in their true order."""
        torch.manual_seed(seed)  # A checkpoint may lack the pooler.
        judge = cls(folder)
        judge._fit(_training_pairs(stories, random.Random(seed)))
        return judge

    @classmethod
    def load(cls, folder: Path) -> Self:
        """A judge that `save` wrote."""
        judge = cls(folder)
        judge.probe.load_state_dict(load_file(folder / PROBE_FILE))
        return judge

    def save(self, folder: Path) -> None:
        """Write the encoder, the tokenizer and the probe."""
        self.encoder.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        save_file(self.probe.state_dict(), folder / PROBE_FILE)

    def evidence(self, pairs: Sequence[Pair]) -> np.ndarray:
        """At [pair, relation], its log-likelihood up to a constant: the probe sees each equally often."""
        with torch.no_grad():
            return self.probe(self._vectors(pairs)).log_softmax(dim=1).numpy()

    def _fit(self, relations: dict[Pair, int]) -> None:
        vectors, labels = self._vectors(list(relations)), torch.tensor(list(relations.values()))
        centre, spread = vectors.mean(dim=0), vectors.std(dim=0, correction=0).mean().clamp(min=1e-6)
        standard, shares = (vectors - centre) / spread, labels.bincount(minlength=len(RELATIONS)).clamp(min=1)
        weight, bias = map(torch.nn.init.zeros_, self.probe.parameters())
        optimizer = torch.optim.LBFGS([weight, bias], max_iter=100, line_search_fn="strong_wolfe")

        def loss() -> torch.Tensor:
            optimizer.zero_grad()
            # Smoothing keeps finite a relation that no story is long enough for.
            errors = torch.nn.functional.cross_entropy(
                self.probe(standard), labels, reduction="none", label_smoothing=0.01
            )
            total = (errors / shares[labels]).sum() / len(RELATIONS) + PENALTY * weight.square().sum()
            total.backward()
            return total

        optimizer.step(loss)
        with torch.no_grad():
            weight /= spread
            bias -= weight @ centre

    def _vectors(self, pairs: Sequence[Pair]) -> torch.Tensor:
        def pooled(batch: list[tuple[list[int], list[int]]]) -> list[torch.Tensor]:
            ids, segments = zip(*batch, strict=True)
            inputs = encoder_inputs(ids, self.tokenizer.pad_token_id)
            return list(
                self.encoder(**inputs, token_type_ids=padded(segments, 0)).pooler_output.float().cpu()
            )

        limit = min(MAX_PAIR_TOKENS, token_limit(self.encoder))
        firsts, seconds = map(list, zip(*pairs, strict=True))
        tokens = self.tokenizer(
            firsts, seconds, truncation=True, max_length=limit, return_token_type_ids=True
        )
        encoded = list(zip(tokens["input_ids"], tokens["token_type_ids"], strict=True))
        return torch.stack(map_by_length(pooled, encoded, lambda pair: len(pair[0])))


def _training_pairs(stories: Sequence[Sequence[str]], generator: random.Random) -> dict[Pair, int]:
    """One from each story in turn. Half are swapped."""
    relations = {}
    for story in islice(cycle(generator.sample(stories, len(stories))), TRAINING_PAIRS):
        gap = min(generator.choice(GAPS), len(story) - 1)
        first, second = story[generator.randrange(len(story) - gap) :: gap][:2]
        if generator.random() < 0.5:
            relations[first, second] = NEXT if gap == 1 else LATER
        else:
            relations[second, first] = PREVIOUS if gap == 1 else EARLIER
    return relations
