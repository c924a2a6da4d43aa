"""EasyProject's fine-tuning: teaches a translator to keep markers, on sentence pairs that share names."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from transformers import AutoModelForSeq2SeqLM

from glotforge.config.projection import MarkerKind, TuningSettings
from glotforge.models.batching import encoder_inputs, padded
from glotforge.models.loading import load_model
from glotforge.models.training import CurvePoint, fine_tune
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.markers import mark
from glotforge.tasks.projection.pairs import TokenRange
from glotforge.tasks.projection.spelling import folded, similarity
from glotforge.text.words import Words
from glotforge.translation.directions import Direction

MAX_WORDS = 100
SAME_NAME = 0.8
IGNORED_LABEL = -100


class MarkedPair(NamedTuple):
    """A sentence and its translation, with markers round the same names."""

    source: str
    target: str


def marked_pair(source: Words, target: Words, kind: MarkerKind) -> MarkedPair | None:
    """Mark the names and numbers that can be found in both by their spelling. None if there is none."""
    tokens = target.tokens
    if max(len(source.bounds), len(tokens)) > MAX_WORDS:
        return None
    places: dict[TokenRange, TokenRange] = {}
    taken: set[int] = set()
    for start, end in _names(source):
        name = source.phrase(start, end)
        matches = [
            (first, last)
            for first, last in ((n, n + end - start) for n in range(len(tokens) - (end - start) + 1))
            if taken.isdisjoint(range(first, last)) and _is_same_name(name, target.phrase(first, last))
        ]
        if matches:
            places[start, end] = matches[0]
            taken.update(range(*matches[0]))
    if not places:
        return None
    # XML tags are named in the source's order, so the target's must come in that order to get the same names.
    if kind == "xml" and list(places.values()) != sorted(places.values()):
        return None
    return MarkedPair(mark(source, list(places), kind), mark(target, sorted(places.values()), kind))


def _names(words: Words) -> list[TokenRange]:
    """Runs of words that start with a capital or a digit."""
    runs: list[TokenRange] = []
    for position, token in enumerate(words.tokens):
        if token[0].isupper() or token[0].isdigit():
            is_continued = bool(runs) and runs[-1][1] == position
            runs.append((runs.pop()[0] if is_continued else position, position + 1))
    return runs


def _is_same_name(name: str, phrase: str) -> bool:
    # A short word, such as In, often has a twin by chance.
    return len(folded(name)) > 2 and similarity(name, phrase) >= SAME_NAME


def tune(
    lang_pair: LanguagePair,
    pairs: Sequence[MarkedPair],
    settings: TuningSettings,
    seed: int,
    checkpoint: Path,
) -> tuple[Any, list[CurvePoint]]:
    """The pretrained translator, trained on the pairs, and both ways if it covers both."""
    translator = lang_pair.model
    tokenizer = translator.tokenizer

    def example(source: str, target: str, direction: Direction) -> tuple[list[int], list[int]]:
        source, target = (translator.vocabulary.protect(text).text for text in (source, target))
        written = [*direction.target_tokens, *tokenizer.tokenize(target), tokenizer.eos_token]
        read = translator.source_tokens(source, direction)
        return tokenizer.convert_tokens_to_ids(read), tokenizer.convert_tokens_to_ids(written)

    examples = [example(source, target, lang_pair.direction) for source, target in pairs]
    if lang_pair.back.is_covered:
        examples += [example(target, source, lang_pair.back.direction) for source, target in pairs]
    torch.manual_seed(seed)
    model = load_model(AutoModelForSeq2SeqLM, translator.files.model.folder)

    def loss_of(batch: list[tuple[list[int], list[int]]]) -> torch.Tensor:
        inputs = encoder_inputs([source for source, _ in batch], tokenizer.pad_token_id)
        return model(**inputs, labels=padded([target for _, target in batch], IGNORED_LABEL)).loss.float()

    curve = fine_tune(
        model,
        model,
        examples,
        length_of=lambda example: len(example[1]),
        loss_of=loss_of,
        weight_of=lambda example: len(example[1]),
        validate=None,
        experiment=settings,
        seed=seed,
        checkpoint=checkpoint,
    )
    return model, curve
