"""A token classifier that labels each word by its first subword."""

import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
from transformers import AutoModelForTokenClassification

from glotforge.config.experiment import Experiment
from glotforge.models.batching import encoder_inputs, map_by_length, padded
from glotforge.models.chunking import chunk_size
from glotforge.models.loading import load_model, load_tokenizer, token_limit
from glotforge.models.training import CurvePoint, fine_tune, load_untrained
from glotforge.spans import LabelledSentence
from glotforge.spans.entities import ENTITY_TYPES, Tagged, only_entity_types
from glotforge.spans.scores import entity_scores
from glotforge.util.errors import ModelError
from glotforge.util.progress import notice, tracked


def tags_of(labels: Sequence[str]) -> list[str]:
    """The BIO tags of these labels."""
    return ["O", *(f"{prefix}-{label}" for label in labels for prefix in "BI")]


def labels_in(config: Any) -> list[str]:
    """The labels of a model's BIO tags."""
    return list(
        dict.fromkeys(tag[2:] for _, tag in sorted(config.id2label.items()) if tag[:2] in ("B-", "I-"))
    )


TAGS = tags_of(ENTITY_TYPES)
IGNORED = -100
MAX_SUBWORDS_A_WORD = 16
TAGGED_AT_ONCE = 1024
_PREFIXED = re.compile(r"([BIESLU])[-_](.+)")


class Window(NamedTuple):
    """As many words of a sentence as the encoder can read, and where each starts among the ids."""

    ids: list[int]
    word_starts: list[int]


class Tagger:
    """Finds spans with the given labels in tokenised sentences of any length."""

    def __init__(self, model: Any, tokenizer: Any, labels: Sequence[str] = ENTITY_TYPES) -> None:
        self.labels = labels
        self.model = model
        self.tokenizer = tokenizer
        self._int8: Callable[[list[list[int]]], torch.Tensor] | None = None

    @classmethod
    def untrained(
        cls, folder: Path, experiment: Experiment, seed: int, labels: Sequence[str] = ENTITY_TYPES
    ) -> Self:
        """A pretrained encoder with a new classifier."""
        model = load_untrained(
            AutoModelForTokenClassification, folder, experiment, seed, labels=tags_of(labels)
        )
        tokenizer = load_tokenizer(folder)
        _set_word_prefix(model, tokenizer)
        return cls(model, tokenizer, labels)

    @classmethod
    def load(cls, folder: Path, labels: Sequence[str] | None = None, int8: bool | None = False) -> Self:
        """One of our trained taggers, or a published one. It finds all the types it knows, or `labels`."""
        model = load_model(AutoModelForTokenClassification, folder)
        known = labels_in(model.config)
        if not set(labels or known) & set(known):
            wanted = (labels or ENTITY_TYPES)[-1]
            raise ModelError(
                f"The model in {folder} has no tags such as B-{wanted}. Name a tagger that has them."
            )
        tagger = cls(model, load_tokenizer(folder), labels or known)
        if int8:
            tagger.quantise()
        return tagger

    @classmethod
    def of_published(cls, folder: Path, int8: bool | None = False) -> Self:
        """Anyone's fine-tuned checkpoint, with its own entity types, in any tagging scheme."""
        model, tokenizer = load_model(AutoModelForTokenClassification, folder), load_tokenizer(folder)
        names = model.config.id2label
        if any(re.fullmatch(r"LABEL_\d+", name) for name in names.values()):
            raise ModelError(
                f"The model in {folder} does not name its tags. Set id2label in its config.json, "
                'as in {"0": "O", "1": "B-PER"}.'
            )
        tags = model.config.id2label = {number: _as_bioes(name) for number, name in names.items()}
        _set_word_prefix(model, tokenizer)
        tagger = cls(model, tokenizer, sorted({tag[2:] for tag in tags.values() if tag != "O"}))
        if int8:
            tagger.quantise()
        return tagger

    def save(self, folder: Path) -> None:
        """Write the model and its tokenizer, as transformers does."""
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def quantise(self) -> None:
        """From now on, predict in 8-bit integers. The tagger must not be trained afterwards."""
        if self.model.config.model_type == "bert" and self.model.device.type == "cpu":
            from glotforge.tasks.ner.int8 import Int8Encoder

            self._int8 = Int8Encoder(self.model, self.tokenizer)
        else:
            notice("  ner.int8 is for a BERT encoder on a processor, so this tagger runs at full precision.")

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[LabelledSentence]:
        """Label each sentence's tokens."""
        return [tagged.sentence for tagged in self.predict(sentences)]

    def predict_all(self, sentences: Sequence[Sequence[str]]) -> list[Tagged]:
        """`predict`, with a progress bar."""
        chunks = tracked("tagging", list(sentences), chunk_size(TAGGED_AT_ONCE))
        return [tagged for chunk in chunks for tagged in self.predict(chunk)]

    def predict(self, sentences: Sequence[Sequence[str]]) -> list[Tagged]:
        """Label each sentence, with each span's confidence: the product of its tags' probabilities."""

        def classify(batch: list[Window]) -> list[list[tuple[str, float]]]:
            probabilities, best = (part.tolist() for part in self._logits(batch).softmax(dim=-1).max(dim=-1))
            names = self.model.config.id2label
            return [
                [(names[best[row][n]], probabilities[row][n]) for n in window.word_starts]
                for row, window in enumerate(batch)
            ]

        windows = [self._windows(tokens) for tokens in sentences]
        flat = [window for parts in windows for window in parts]
        tags = iter(map_by_length(classify, flat, lambda window: len(window.ids)))
        return [
            self._tagged(tokens, [tag for _ in parts for tag in next(tags)])
            for tokens, parts in zip(sentences, windows, strict=True)
        ]

    def fit(
        self,
        sentences: Sequence[LabelledSentence],
        validation: Sequence[LabelledSentence],
        experiment: Experiment,
        seed: int,
        checkpoint: Path | None = None,
    ) -> list[CurvePoint]:
        """Train, selecting on entity F1."""
        examples, known = [], tags_of(self.labels)
        for sentence in sentences:
            tags = iter(only_entity_types(sentence, self.labels).tags)
            for window in self._windows(sentence.tokens):
                targets = [IGNORED] * len(window.ids)
                for start in window.word_starts:
                    targets[start] = known.index(next(tags))
                examples.append((window, targets))

        def loss_of(batch: list[tuple[Window, list[int]]]) -> torch.Tensor:
            logits = self._logits([window for window, _ in batch]).float()
            targets = padded([targets for _, targets in batch], IGNORED)
            return torch.nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten())

        def validate() -> float:
            return entity_scores(validation, self.tag([gold.tokens for gold in validation]), self.labels).f1

        return fine_tune(
            self.model,
            self.model.base_model,
            examples,
            length_of=lambda example: len(example[0].ids),
            loss_of=loss_of,
            weight_of=lambda example: len(example[0].word_starts),
            validate=validate if validation else None,
            experiment=experiment,
            seed=seed,
            checkpoint=checkpoint,
        )

    def _tagged(self, tokens: Sequence[str], tags: Sequence[tuple[str, float]]) -> Tagged:
        found = only_entity_types(LabelledSentence.from_tags(tokens, [tag for tag, _ in tags]), self.labels)
        products = (math.prod(p for _, p in tags[span.start : span.end]) for span in found.spans)
        return Tagged(found, tuple(round(product, 3) for product in products))

    def _logits(self, batch: list[Window]) -> torch.Tensor:
        if self._int8:
            return self.model.classifier(self._int8([window.ids for window in batch]))
        inputs = encoder_inputs([window.ids for window in batch], self.tokenizer.pad_token_id or 0)
        return self.model(**inputs).logits

    def _windows(self, tokens: Sequence[str]) -> list[Window]:
        if not tokens:
            return []
        spaced = [getattr(self.model.config, "word_prefix", "") + token for token in tokens]
        # A decoder's tokenizer has neither.
        opening, closing = (
            [] if id_ is None else [id_] for id_ in (self.tokenizer.cls_token_id, self.tokenizer.sep_token_id)
        )
        windows: list[Window] = []
        for word in self._subwords(spaced):
            # A word of invisible characters has no subwords, but it still needs a tag.
            subwords = word[:MAX_SUBWORDS_A_WORD] or [self.tokenizer.unk_token_id or 0]
            if not windows or len(windows[-1].ids) + len(subwords) >= token_limit(self.model):
                windows.append(Window([*opening], []))
            windows[-1].word_starts.append(len(windows[-1].ids))
            windows[-1].ids.extend(subwords)
        return [Window([*ids, *closing], starts) for ids, starts in windows]

    def _subwords(self, tokens: list[str]) -> list[list[int]]:
        if not self.tokenizer.is_fast:  # Such as Japanese BERT's, which cannot say which word an id is of.
            return self.tokenizer(tokens, add_special_tokens=False)["input_ids"]
        encoding = self.tokenizer(tokens, is_split_into_words=True, add_special_tokens=False)
        words: list[list[int]] = [[] for _ in tokens]
        for id_, word in zip(encoding["input_ids"], encoding.word_ids(), strict=True):
            words[word].append(id_)
        return words


def _set_word_prefix(model: Any, tokenizer: Any) -> None:
    """RoBERTa's kind knows a word by the space before it. Saved with the model, which is trained so."""
    if tokenizer.is_fast and "ByteLevel" in repr(tokenizer.backend_tokenizer.pre_tokenizer):
        model.config.word_prefix = " "


def _as_bioes(tag: str) -> str:
    """From BILOU, or from a bare type, which goes on until the type changes."""
    if found := _PREFIXED.fullmatch(tag):
        return f"{found[1].replace('L', 'E').replace('U', 'S')}-{found[2]}"
    return "O" if tag in ("O", "0") else f"I-{tag}"
