"""A fine-tuned T5 or mT5, decoded through CTranslate2."""

import json
import shutil
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from glotforge.languages import Language
from glotforge.models.batching import Halving
from glotforge.models.chunking import chunk_size
from glotforge.models.loading import load_tokenizer
from glotforge.tasks.simplification.metrics import scored_tokens
from glotforge.tasks.simplification.unknowns import restore_forms, restore_unknowns
from glotforge.text.faithfulness import find_fault
from glotforge.translation.engine import QUANTISATION, open_engine, source_tokens_a_batch
from glotforge.util.hashing import digest
from glotforge.util.progress import tracked
from glotforge.workspace.folder import Workspace

PROMPT = "simplify: "
MAX_TOKENS = 256
CHOICES_FILE = "simplifier.json"
SENTENCES_AT_ONCE = 128


class Candidate(NamedTuple):
    """A hypothesis of the beam, its mean log-probability, and the share of its tokens that it copies."""

    text: str
    score: float
    similarity: float


def best_of(candidates: Sequence[Candidate], copy_penalty: float) -> str | None:
    """A model's likeliest output is often its input. The penalty favours the hypotheses that edit."""
    best = max(candidates, key=lambda one: one.score - copy_penalty * one.similarity, default=None)
    return best.text if best else None


class Simplifier:
    """Reads a transformers folder. `copy_penalties` has a value for each language that it was tuned on."""

    def __init__(self, folder: Path, workspace: Workspace) -> None:
        self.folder = folder
        self.workspace = workspace
        choices = folder / CHOICES_FILE
        self.copy_penalties: dict[str, float] = (
            json.loads(choices.read_text(encoding="utf-8"))["copy_penalties"] if choices.is_file() else {}
        )

    def save(self, folder: Path) -> None:
        """Write a folder that transformers can load too."""
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        choices = {"prompt": PROMPT, "copy_penalties": self.copy_penalties}
        (folder / CHOICES_FILE).write_text(json.dumps(choices, indent=2), encoding="utf-8")

    def simplify(self, sentences: Sequence[str], code: str) -> list[str | None]:
        """What the model writes, unchecked. None where it has no usable hypothesis."""
        penalty = self.copy_penalties.get(code, 0.0)
        return [best_of(candidates, penalty) for candidates in self.candidates(sentences)]

    def simplify_faithfully(
        self, sentences: Sequence[str], language: Language, *, short_below: int = 0
    ) -> list[tuple[str, str | None]]:
        """Each sentence's best hypothesis that passes the check, or else the sentence itself and the reason.

        A sentence of fewer tokens than `short_below` gets no copy penalty.
        """
        results = []
        for sentence, beam in zip(sentences, self.candidates(sentences), strict=True):
            is_short = len(scored_tokens(sentence)) < short_below
            penalty = 0.0 if is_short else self.copy_penalties.get(language.code, 0.0)
            faults = {one.text: find_fault(sentence, one.text, language, language) for one in beam}
            best = best_of([one for one in beam if not faults[one.text]], penalty)
            results.append((best, None) if best else (sentence, next(iter(faults.values()), "no_answer")))
        return results

    def candidates(self, sentences: Sequence[str]) -> list[list[Candidate]]:
        """Each sentence's usable hypotheses."""
        found: dict[str, list[Candidate]] = {}
        halving = Halving()
        distinct = sorted(set(sentences), key=lambda sentence: (len(sentence), sentence))
        for chunk in tracked("simplifying", distinct, chunk_size(SENTENCES_AT_ONCE)):
            found.update(self._decode(chunk, halving))
        return [found.get(sentence, []) for sentence in sentences]

    def _decode(self, sentences: list[str], halving: Halving) -> dict[str, list[Candidate]]:
        tokens = {
            s: self._tokenizer.convert_ids_to_tokens(self._tokenizer.encode(PROMPT + s)) for s in sentences
        }
        fitting = {sentence: source for sentence, source in tokens.items() if len(source) <= MAX_TOKENS}
        if not fitting:
            return {}
        beam_size = self.workspace.settings.simplification.beam_size
        run = partial(
            self._engine.translate_batch,
            beam_size=beam_size,
            num_hypotheses=beam_size,
            return_scores=True,
            batch_type="tokens",
            max_batch_size=source_tokens_a_batch(1024),
            max_decoding_length=max(map(_length_limit, fitting.values())),
        )
        results = halving.map(run, list(fitting.values()), max(map(len, fitting.values())))
        return {
            sentence: [
                Candidate(text, score, _similarity(sentence, text))
                for output, score in zip(result.hypotheses, result.scores, strict=True)
                if len(output) < _length_limit(source) and (text := self._text_of(output, sentence))
            ]
            for (sentence, source), result in zip(fitting.items(), results, strict=True)
        }

    def _text_of(self, output: list[str], sentence: str) -> str:
        return restore_forms(sentence, restore_unknowns(self._tokenizer, PROMPT + sentence, output))

    @cached_property
    def _tokenizer(self) -> Any:
        return load_tokenizer(self.folder)

    @cached_property
    def _engine(self) -> Any:
        files = [path for path in sorted(self.folder.iterdir()) if path.suffix == ".safetensors"]
        revision = digest([QUANTISATION, *map(self.workspace.checksums.of, files)])
        return open_engine(
            self.folder, self.folder, self.workspace.cache_folder / "simplifiers" / revision[:16]
        )


def _length_limit(source: Sequence[str]) -> int:
    """A simplification this long is a model repeating itself."""
    return 3 * len(source) // 2 + 10


def _similarity(source: str, output: str) -> float:
    return SequenceMatcher(None, scored_tokens(source), scored_tokens(output), autojunk=False).ratio()
