"""Batched, cached translation through CTranslate2."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import ctranslate2
import torch
from filelock import FileLock

from glotforge.folders import replacing_folder
from glotforge.hashing import digest
from glotforge.iteration import chunks
from glotforge.models.loading import best_device, load_tokenizer
from glotforge.progress import log
from glotforge.result_cache import ResultCache
from glotforge.translation.directions import Direction, TranslationModel

MAX_SOURCE_TOKENS = 400
MAX_TARGET_TOKENS = 1000  # NLLB has 1,024 positions.
SENTENCES_A_CACHE_WRITE = 256
QUANTISATION = "int8"


class Translation(NamedTuple):
    """A sentence's translation, or the reason why it has none: too_long, runaway or empty."""

    text: str
    problem: str | None = None


class Translator:
    """Translates sentences with one model. Nothing is loaded until a sentence misses the cache."""

    def __init__(self, files: TranslationModel, beam_size: int, cache_folder: Path) -> None:
        self.files = files
        self.beam_size = beam_size
        self.cache_folder = cache_folder
        self.cache = ResultCache(cache_folder / "translations.sqlite", "translations")

    def translate(self, sentences: Sequence[str], direction: Direction) -> list[Translation]:
        """One result for each sentence, in order."""
        context = [
            [self.files.model.revision, self.files.tokenizer.revision, self.beam_size, QUANTISATION],
            [direction.prompt, direction.source_tokens, direction.target_tokens],
        ]
        keys = {sentence: digest([context, sentence]) for sentence in sentences}
        known = self.cache.get(keys.values())
        misses = sorted((sentence for sentence, key in keys.items() if key not in known), key=len)
        for batch in chunks(misses, SENTENCES_A_CACHE_WRITE):
            results = dict(zip(map(keys.__getitem__, batch), self._decode(batch, direction), strict=True))
            self.cache.put(results)
            known.update(results)
        return [Translation(*known[keys[sentence]]) for sentence in sentences]

    def source_tokens(self, sentence: str, direction: Direction) -> list[str]:
        """What the model's encoder reads for a sentence."""
        subwords = self.tokenizer.tokenize(direction.prompt + sentence)
        return [*direction.source_tokens, *subwords, self.tokenizer.eos_token]

    @cached_property
    def tokenizer(self) -> Any:
        """The model's tokenizer."""
        return load_tokenizer(self.files.tokenizer.folder)

    def _decode(self, sentences: list[str], direction: Direction) -> list[Translation]:
        tokens = {sentence: self.source_tokens(sentence, direction) for sentence in sentences}
        fitting = {
            sentence: source for sentence, source in tokens.items() if len(source) <= MAX_SOURCE_TOKENS
        }
        results = dict.fromkeys(sentences, Translation("", "too_long"))
        if fitting:
            outputs = self._engine.translate_batch(
                list(fitting.values()),
                target_prefix=[list(direction.target_tokens)] * len(fitting),
                beam_size=self.beam_size,
                batch_type="tokens",
                max_batch_size=2048,
                max_input_length=0,
                max_decoding_length=max(map(_length_limit, fitting.values())),
                disable_unk=True,
            )
            for (sentence, source), output in zip(fitting.items(), outputs, strict=True):
                results[sentence] = self._read(output.hypotheses[0], direction, _length_limit(source))
        return list(results.values())

    def _read(self, tokens: list[str], direction: Direction, limit: int) -> Translation:
        if len(tokens) >= limit:
            return Translation("", "runaway")
        ids = self.tokenizer.convert_tokens_to_ids(tokens[len(direction.target_tokens) :])
        text = self.tokenizer.decode(
            ids, skip_special_tokens=True, clean_up_tokenization_spaces=False
        ).strip()
        return Translation(text) if text else Translation("", "empty")

    @cached_property
    def _engine(self) -> Any:
        revision = digest([self.files.model.revision, self.files.tokenizer.revision, QUANTISATION])
        converted = self.cache_folder / "ctranslate2" / revision[:16]
        converted.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(converted.with_suffix(".lock")):
            if not converted.is_dir():
                log.info("  converting %s for CTranslate2", self.files.model.name)
                with replacing_folder(converted) as staged:
                    _Converter(self.files).convert(str(staged), quantization=QUANTISATION, force=True)
        return ctranslate2.Translator(
            str(converted),
            device=best_device().type,
            compute_type="auto",
            intra_threads=torch.get_num_threads(),
        )


def _length_limit(source: list[str]) -> int:
    """A translation this long is a model repeating itself."""
    return min(3 * len(source) + 20, MAX_TARGET_TOKENS)


class _Converter(ctranslate2.converters.TransformersConverter):
    """Lets the tokenizer come from another folder than the model."""

    def __init__(self, files: TranslationModel) -> None:
        super().__init__(str(files.model.folder))
        self.tokenizer_folder = files.tokenizer.folder

    def load_tokenizer(self, *_arguments: Any, **_options: Any) -> Any:
        return load_tokenizer(self.tokenizer_folder)
