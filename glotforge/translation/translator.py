"""Batched, cached and checked translation through CTranslate2."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

from glotforge.models.batching import Halving
from glotforge.models.loading import load_tokenizer
from glotforge.text.faithfulness import find_fault
from glotforge.text.segmentation.enclosures import find_enclosures
from glotforge.text.segmentation.rules import RuleSplitter
from glotforge.text.segmentation.splitter import Splitter, cut_at
from glotforge.translation.directions import Direction, TranslationModel
from glotforge.translation.engine import QUANTISATION, gpu_precision, open_engine, source_tokens_a_batch
from glotforge.translation.protocol import Translation
from glotforge.translation.vocabulary import Vocabulary
from glotforge.util.hashing import digest
from glotforge.util.result_cache import ResultCache

MAX_SOURCE_TOKENS = 400
MAX_TARGET_TOKENS = 1000  # NLLB has 1,024 positions.
TOKENS_A_BATCH = 2048


class Translator:
    """Translates sentences with one model. The model is not loaded until a sentence misses the cache."""

    def __init__(self, files: TranslationModel, beam_size: int, cache_folder: Path) -> None:
        self.files = files
        self.beam_size = beam_size
        self.cache_folder = cache_folder
        self.cache = ResultCache(cache_folder / "translations", "translations")

    def translate(
        self, sentences: Sequence[str], direction: Direction, *, check: bool = True
    ) -> list[Translation]:
        """One result for each sentence, in order. Without `check`, its meaning may have changed."""
        splitter = RuleSplitter(direction.source)
        split = {text: inner_sentences(text, splitter, direction.source.spaces) for text in sentences}
        protected = {part: self.vocabulary.protect(part) for parts in split.values() for part in parts}
        written = self._cached([one.text for one in protected.values()], direction)

        def whole(parts: list[str]) -> Translation:
            texts = []
            for part in parts:
                text, problem, _ = written[protected[part].text]
                restored = protected[part].restore(text)
                if problem or restored is None:
                    return Translation("", problem or "unknown_characters")
                if check and (fault := find_fault(part, restored, direction.source, direction.target)):
                    return Translation("", fault)
                texts.append(restored)
            return Translation((" " if direction.target.spaces else "").join(texts))

        found = {text: whole(parts) for text, parts in split.items()}
        return [found[sentence] for sentence in sentences]

    def source_tokens(self, sentence: str, direction: Direction) -> list[str]:
        """What the model's encoder reads for a sentence."""
        subwords = self.tokenizer.tokenize(
            direction.prompt + self.vocabulary.with_known_punctuation(sentence)
        )
        return [*direction.source_tokens, *subwords, self.tokenizer.eos_token]

    @cached_property
    def tokenizer(self) -> Any:
        """The model's tokenizer."""
        return load_tokenizer(self.files.tokenizer.folder)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """What the model can spell."""
        return Vocabulary(self.tokenizer)

    @cached_property
    def precision(self) -> list[str]:
        """What caches add to their keys, so that a GPU's results never mix with the CPU's."""
        precision = gpu_precision(self.files.model.folder)
        return [precision] if precision else []

    @cached_property
    def engine(self) -> Any:
        """The model, in CTranslate2."""
        files = self.files
        revision = digest([files.model.revision, files.tokenizer.revision, QUANTISATION])
        converted = self.cache_folder / "ctranslate2" / revision[:16]
        return open_engine(files.model.folder, files.tokenizer.folder, converted)

    def _cached(self, texts: Sequence[str], direction: Direction) -> dict[str, Translation]:
        """What the model wrote, before any check: those depend on language files, which may change."""
        context = [
            [self.files.model.revision, self.files.tokenizer.revision, QUANTISATION, *self.precision],
            [self._decoding, direction.target_tokens, MAX_SOURCE_TOKENS],
        ]
        tokens = {text: self.source_tokens(text, direction) for text in texts}
        keys = {text: digest([context, source, length_limit(source)]) for text, source in tokens.items()}
        known = self.cache.get(keys.values())
        misses = {text: tokens[text] for text, key in keys.items() if key not in known}
        with closing(self._decode(misses, direction)) as batches:
            for batch in batches:
                results = {keys[text]: (result.text, result.problem) for text, result in batch.items()}
                self.cache.put(results)
                known.update(results)
        return {text: Translation(*known[key]) for text, key in keys.items()}

    @property
    def _decoding(self) -> dict[str, Any]:
        # Forbidden its unknown token, a model writes a wrong character instead, which nothing can see.
        return {"beam_size": self.beam_size, "max_input_length": 0, "disable_unk": False}

    def _decode(
        self, tokens: Mapping[str, list[str]], direction: Direction
    ) -> Generator[dict[str, Translation]]:
        """Results come in the order of the batches, so a killed run leaves the first few cached."""
        fitting = {text: source for text, source in tokens.items() if len(source) <= MAX_SOURCE_TOKENS}
        if too_long := tokens.keys() - fitting.keys():
            yield dict.fromkeys(too_long, Translation("", "too_long"))
        if not fitting:
            return
        engine, batches, halving = self.engine, list(batches_of(fitting)), Halving()

        def run(batch: list[str]) -> list[Any]:
            return engine.translate_batch(
                [tokens[text] for text in batch],
                target_prefix=[list(direction.target_tokens)] * len(batch),
                max_decoding_length=length_limit(tokens[batch[0]]),
                **self._decoding,
            )

        def fit(batch: list[str]) -> list[Any]:
            return halving.map(run, batch, len(tokens[batch[0]]))

        pool = ThreadPoolExecutor(engine.num_translators)
        try:
            for batch, outputs in zip(batches, pool.map(fit, batches), strict=True):
                yield {
                    text: self._read(output.hypotheses[0], direction, length_limit(tokens[text]))
                    for text, output in zip(batch, outputs, strict=True)
                }
        finally:
            pool.shutdown(cancel_futures=True)

    def _read(self, tokens: list[str], direction: Direction, limit: int) -> Translation:
        if len(tokens) >= limit:
            return Translation("", "runaway")
        if self.tokenizer.unk_token in tokens:
            return Translation("", "unknown_characters")
        ids = self.tokenizer.convert_tokens_to_ids(tokens[len(direction.target_tokens) :])
        text = self.tokenizer.decode(
            ids, skip_special_tokens=True, clean_up_tokenization_spaces=False
        ).strip()
        return Translation(text) if text else Translation("", "empty")


def inner_sentences(text: str, splitter: Splitter, has_spaces: bool) -> list[str]:
    """The text, cut between the sentences inside its quotation marks and round brackets.

    Given several at once, a translator often leaves one out.
    """
    cuts = set()
    for enclosure in find_enclosures(text, has_spaces):
        # Square brackets mark spans, whose two markers must stay together.
        if enclosure.is_quotation or text[enclosure.opening] == "(":
            at = enclosure.opening + 1
            for sentence in splitter.split([text[at : enclosure.closing]])[0][:-1]:
                at = text.index(sentence, at) + len(sentence)
                cuts.add(at)
    return cut_at(text, sorted(cuts)) if cuts else [text]


def batches_of(tokens: Mapping[str, Sequence[str]]) -> Iterator[list[str]]:
    """Sentences of like length, the longest first.

    Padding can sway a close choice of word. Without its first batches, the input gives the same later
    ones, so a resumed run writes what an undisturbed one would have.
    """
    ordered = sorted(tokens, key=lambda text: (-len(tokens[text]), text))
    start, room = 0, source_tokens_a_batch(TOKENS_A_BATCH)
    while start < len(ordered):
        end = start + max(1, room // len(tokens[ordered[start]]))
        yield ordered[start:end]
        start = end


def length_limit(source: Sequence[str]) -> int:
    """A translation this long is a model repeating itself."""
    return min(3 * len(source) + 20, MAX_TARGET_TOKENS)
