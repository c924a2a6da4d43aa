"""Orders sentences with anyone's fine-tuned classifier of sentence pairs."""

from collections.abc import Sequence
from itertools import permutations
from pathlib import Path

import numpy as np
from transformers import AutoModelForSequenceClassification

from glotforge.models.batching import map_by_length
from glotforge.models.loading import load_config, load_model, load_tokenizer, token_limit
from glotforge.tasks.ordering.puzzles import order_blindly
from glotforge.util.errors import ModelError


class CheckpointOrderer:
    """The classifier's last output says that the first of two sentences comes before the second."""

    def __init__(self, folder: Path) -> None:
        config = load_config(folder)
        is_classifier = any(name.endswith("ForSequenceClassification") for name in config.architectures or ())
        if not is_classifier or config.num_labels > 2:
            raise ModelError(
                f"The model in {folder} cannot order sentences. Name a classifier of sentence pairs, with "
                'one or two outputs, or call your own code with architecture = "python".'
            )
        self.model, self.tokenizer = (
            load_model(AutoModelForSequenceClassification, folder),
            load_tokenizer(folder),
        )

    def order(self, stories: Sequence[Sequence[str]]) -> list[list[int]]:
        """For each story, its sentences by how many others each is expected to precede."""
        return order_blindly(lambda shown: list(map(self._order, shown)), stories)

    def _order(self, story: list[str]) -> list[int]:
        places = list(permutations(range(len(story)), 2))
        pairs = [(story[first], story[second]) for first, second in places]
        before = np.zeros((len(story), len(story)))
        before[*np.transpose(places)] = map_by_length(
            self._chances, pairs, lambda pair: len("".join(pair)) // 3
        )
        return np.argsort((before.T - before).sum(axis=1), kind="stable").tolist()

    def _chances(self, pairs: list[tuple[str, str]]) -> list[float]:
        options = {"padding": True, "truncation": True, "max_length": token_limit(self.model)}
        inputs = self.tokenizer(*map(list, zip(*pairs, strict=True)), return_tensors="pt", **options)
        logits = self.model(**inputs.to(self.model.device)).logits.float()
        return (logits.sigmoid() if logits.shape[1] == 1 else logits.softmax(dim=1))[:, -1].tolist()
