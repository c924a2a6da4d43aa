"""A token classifier that labels each word by its first subword."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
from transformers import AutoModelForTokenClassification

from glotforge.errors import ModelError
from glotforge.metrics.entities import entity_scores
from glotforge.models.batching import encoder_inputs, map_by_length, padded
from glotforge.models.loading import load_model, load_tokenizer, token_limit
from glotforge.models.settings import Experiment
from glotforge.models.training import CurvePoint, fine_tune
from glotforge.spans import LabelledSentence
from glotforge.tagging import ENTITY_TYPES, only_entity_types

TAGS = ["O", *(f"{prefix}-{label}" for label in ENTITY_TYPES for prefix in "BI")]
IGNORED = -100
MAX_SUBWORDS_A_WORD = 16


class Window(NamedTuple):
    """As many words of a sentence as the encoder can read, and where each starts among the ids."""

    ids: list[int]
    word_starts: list[int]


class Tagger:
    """Finds people, organisations and places in tokenised sentences of any length."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.model = model
        self.tokenizer = tokenizer

    @classmethod
    def untrained(cls, folder: Path, experiment: Experiment, seed: int) -> Self:
        """A pretrained encoder with a new classifier."""
        torch.manual_seed(seed)
        model = load_model(
            AutoModelForTokenClassification,
            folder,
            layers=experiment.layers,
            dropout=experiment.dropout,
            labels=TAGS,
        )
        return cls(model, load_tokenizer(folder))

    @classmethod
    def load(cls, folder: Path) -> Self:
        """One of our trained taggers, or a published one."""
        model = load_model(AutoModelForTokenClassification, folder)
        if not set(TAGS[1:]) & set(model.config.id2label.values()):
            raise ModelError(
                f"The model in {folder} has no tags such as B-PER. Name an entity tagger instead."
            )
        return cls(model, load_tokenizer(folder))

    def save(self, folder: Path) -> None:
        """Write the model and its tokenizer, as transformers does."""
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[LabelledSentence]:
        """Label each sentence's tokens."""

        def classify(batch: list[Window]) -> list[list[str]]:
            best = self._logits(batch).argmax(dim=-1).tolist()
            names = self.model.config.id2label
            return [
                [names[row[n]] for n in window.word_starts] for row, window in zip(best, batch, strict=True)
            ]

        windows = [self._windows(tokens) for tokens in sentences]
        flat = [window for parts in windows for window in parts]
        tags = iter(map_by_length(classify, flat, lambda window: len(window.ids)))
        return [
            only_entity_types(LabelledSentence.from_tags(tokens, [tag for _ in parts for tag in next(tags)]))
            for tokens, parts in zip(sentences, windows, strict=True)
        ]

    def fit(
        self,
        sentences: Sequence[LabelledSentence],
        validation: Sequence[LabelledSentence],
        experiment: Experiment,
        seed: int,
    ) -> list[CurvePoint]:
        """Train, selecting on entity F1."""
        examples = []
        for sentence in sentences:
            tags = iter(only_entity_types(sentence).tags)
            for window in self._windows(sentence.tokens):
                targets = [IGNORED] * len(window.ids)
                for start in window.word_starts:
                    targets[start] = TAGS.index(next(tags))
                examples.append((window, targets))

        def loss_of(batch: list[tuple[Window, list[int]]]) -> torch.Tensor:
            logits = self._logits([window for window, _ in batch]).float()
            targets = padded([targets for _, targets in batch], IGNORED)
            return torch.nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten())

        def validate() -> float:
            return entity_scores(validation, self.tag([gold.tokens for gold in validation]), ENTITY_TYPES).f1

        return fine_tune(
            self.model,
            self.model.base_model,
            examples,
            length_of=lambda example: len(example[0].ids),
            loss_of=loss_of,
            validate=validate if validation else None,
            experiment=experiment,
            seed=seed,
        )

    def _logits(self, batch: list[Window]) -> torch.Tensor:
        inputs = encoder_inputs([window.ids for window in batch], self.tokenizer.pad_token_id)
        return self.model(**inputs).logits

    def _windows(self, tokens: Sequence[str]) -> list[Window]:
        if not tokens:
            return []
        encoding = self.tokenizer(list(tokens), is_split_into_words=True, add_special_tokens=False)
        words: list[list[int]] = [[] for _ in tokens]
        for id_, word in zip(encoding["input_ids"], encoding.word_ids(), strict=True):
            words[word].append(id_)
        windows: list[Window] = []
        for word in words:
            # A word of invisible characters has no subwords, but it still needs a tag.
            subwords = word[:MAX_SUBWORDS_A_WORD] or [self.tokenizer.unk_token_id]
            if not windows or len(windows[-1].ids) + len(subwords) >= token_limit(self.model):
                windows.append(Window([self.tokenizer.cls_token_id], []))
            windows[-1].word_starts.append(len(windows[-1].ids))
            windows[-1].ids.extend(subwords)
        return [Window([*ids, self.tokenizer.sep_token_id], starts) for ids, starts in windows]
