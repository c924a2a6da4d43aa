"""Log-probabilities of given tokens from a translation model, reusing all that it has already computed."""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn.functional import linear
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSeq2SeqLM, DynamicCache, EncoderDecoderCache

from glotforge.models.batching import encoder_inputs, map_by_length, padded
from glotforge.models.device import inference_dtype
from glotforge.models.loading import load_model
from glotforge.tasks.projection.search import Request, shared_length
from glotforge.text.words import Words
from glotforge.translation.directions import Direction
from glotforge.translation.translator import MAX_SOURCE_TOKENS, MAX_TARGET_TOKENS, Translator

ROOM_FOR_MARKERS = 10
MAX_LOGITS = 2**25  # 128 MiB: 130 positions of NLLB's vocabulary.


@dataclass
class Reading:
    """What the model has made of one source: the encoder's states, and the decoder's keys and values.

    `cross` holds those for the source, and `past` those for `fed`, the decoder's latest inputs. Both are
    shaped (position, layer, key or value, head, width).
    """

    states: torch.Tensor
    cross: torch.Tensor | None = None
    past: torch.Tensor | None = None
    fed: list[int] = field(default_factory=list)


class Target(NamedTuple):
    """The ids that the decoder would produce for a text, and the character at which each ends."""

    ids: list[int]
    ends: list[int]


class _Step(NamedTuple):
    """A request's decoder inputs, of which the first `kept` are in its reading's cache."""

    request: Request
    inputs: list[int]
    kept: int


class TranslationScorer:
    """Runs the translator in PyTorch, because CTranslate2 scores only the tokens that it is given."""

    def __init__(self, translator: Translator) -> None:
        self.translator = translator

    def spellable(self, words: Words) -> Words:
        """The words with the translator's stand-ins for what it cannot spell. Each keeps its number."""
        text, bounds, done = "", [], 0
        for (start, end), token in zip(words.bounds, words.tokens, strict=True):
            text += words.text[done:start]
            written = self.translator.vocabulary.protect(token).text or token
            bounds.append((len(text), len(text) + len(written)))
            text, done = text + written, end
        return Words(text + words.text[done:], tuple(bounds))

    def fits(self, source: str, target: str, direction: Direction) -> bool:
        """Whether the model can read both texts, with markers."""
        return (
            len(self.translator.source_tokens(source, direction)) <= MAX_SOURCE_TOKENS
            and len(self.targets([target], direction)[0].ids) + ROOM_FOR_MARKERS <= MAX_TARGET_TOKENS
        )

    def read(self, sources: Sequence[str], direction: Direction) -> list[Reading]:
        """Run the encoder on each source."""
        tokenizer = self.translator.tokenizer

        def run(batch: list[list[int]]) -> list[Reading]:
            states = self.model.get_encoder()(**encoder_inputs(batch, tokenizer.pad_token_id))[0]
            return [Reading(row[: len(ids)]) for row, ids in zip(states, batch, strict=True)]

        tokens = [self.translator.source_tokens(source, direction) for source in sources]
        return map_by_length(run, [tokenizer.convert_tokens_to_ids(source) for source in tokens], len)

    def targets(self, texts: Sequence[str], direction: Direction) -> list[Target]:
        """Each text as the decoder would write it."""
        tokenizer = self.translator.tokenizer
        start = tokenizer.convert_tokens_to_ids(list(direction.target_tokens))
        encoded = tokenizer(list(texts), add_special_tokens=False, return_offsets_mapping=True)
        return [
            Target(
                [*start, *ids, tokenizer.eos_token_id],
                [*[0] * len(start), *(end for _, end in places), len(text) + 1],
            )
            for text, ids, places in zip(texts, encoded["input_ids"], encoded["offset_mapping"], strict=True)
        ]

    def score_whole(self, readings: Sequence[Reading], targets: Sequence[Target]) -> list[np.ndarray]:
        """The log-probability of every token of each target."""
        pairs = zip(readings, targets, strict=True)
        return self.score([Request(reading, ids, list(enumerate(ids))) for reading, (ids, _) in pairs])

    def score(self, requests: list[Request]) -> list[np.ndarray]:
        """Answer each request. The decoder runs only on tokens that its reading has not just been fed."""
        # The model takes cached keys for the source from all the rows of a batch or from none.
        groups: dict[tuple[bool, int], dict[int, _Step]] = {}
        for number, request in enumerate(requests):
            step = self._step(request)
            kind = request.source.cross is None, (_new_length(step) // 6).bit_length()
            groups.setdefault(kind, {})[number] = step
        replies: dict[int, np.ndarray] = {}
        for steps in groups.values():
            replies.update(
                zip(steps, map_by_length(self._run, list(steps.values()), _new_length), strict=True)
            )
        return [replies[number] for number in range(len(requests))]

    def _step(self, request: Request) -> _Step:
        positions = [position for position, _ in request.probes]
        inputs = [self.model.config.decoder_start_token_id, *request.ids[: max(positions)]]
        return _Step(request, inputs, min(shared_length(request.source.fed, inputs), *positions))

    def _run(self, steps: list[_Step]) -> list[np.ndarray]:
        """Caches are padded on the left and new tokens on the right, so that each row's tokens adjoin."""
        readings: list[Any] = [step.request.source for step in steps]
        width = max(step.kept for step in steps)
        cache = EncoderDecoderCache(DynamicCache(), DynamicCache())
        if readings[0].cross is not None:
            past = [reading.past[: step.kept] for reading, step in zip(readings, steps, strict=True)]
            cross = [reading.cross for reading in readings]
            cache = EncoderDecoderCache(_packed(past, "left"), _packed(cross, "right"))
        with self._positions_from([step.kept for step in steps]), self._head_inputs() as states:
            self.model(
                encoder_outputs=(pad_sequence([reading.states for reading in readings], batch_first=True),),
                attention_mask=padded([[1] * len(reading.states) for reading in readings], 0),
                decoder_input_ids=padded([s.inputs[s.kept :] for s in steps], self.model.config.pad_token_id),
                decoder_attention_mask=padded(
                    [[0] * (width - s.kept) + [1] * len(s.inputs) for s in steps], 1
                ),
                use_cache=True,
                **{self._cache_argument: cache},
            )
        for row, (reading, step) in enumerate(zip(readings, steps, strict=True)):
            if reading.cross is None:
                reading.cross = _unpacked(cache.cross_attention_cache, row, 0, len(reading.states))
            reading.past = _unpacked(cache.self_attention_cache, row, width - step.kept, len(step.inputs))
            reading.fed = step.inputs
        probes = [
            (row, position - step.kept, token)
            for row, step in enumerate(steps)
            for position, token in step.request.probes
        ]
        ends = np.cumsum([len(step.request.probes) for step in steps])
        return np.split(self._log_probabilities(states[0], probes), ends[:-1])

    def _log_probabilities(self, states: torch.Tensor, probes: list[tuple[int, int, int]]) -> np.ndarray:
        """For each row, position and token. Only a few positions have logits at any time."""
        rows, positions, tokens = torch.tensor(probes, device=states.device).T
        places, place_of = (rows * states.shape[1] + positions).unique(return_inverse=True)
        found = torch.empty(len(probes), device=states.device)
        size = max(1, MAX_LOGITS // len(self._head))
        for number, chunk in enumerate(states.flatten(0, 1)[places].split(size)):
            logits, own = linear(chunk.float(), self._head), place_of // size == number
            within = place_of[own] % size
            found[own] = logits[within, tokens[own]] - logits.logsumexp(-1)[within]
        return found.cpu().numpy()

    @contextmanager
    def _head_inputs(self) -> Iterator[list[torch.Tensor]]:
        """Takes what the output layer would read, and gives it nothing: a batch's logits can fill a GPU."""
        taken: list[torch.Tensor] = []

        def take(_module: Any, arguments: tuple[torch.Tensor]) -> torch.Tensor:
            taken.append(arguments[0])
            return arguments[0][:, :0]

        with self.model.lm_head.register_forward_pre_hook(take):
            yield taken

    @contextmanager
    def _positions_from(self, starts: list[int]) -> Iterator[None]:
        """NLLB would count a row's padding among its positions. T5's are relative, and need no help."""
        table = getattr(self.model.get_decoder(), "embed_positions", None)
        if table is None:
            yield
            return

        def true_positions(_module: Any, _arguments: Any, given: torch.Tensor) -> torch.Tensor:
            places = torch.tensor(starts)[:, None] + torch.arange(given.shape[1]) + table.padding_idx + 1
            return table.weights[places]

        with table.register_forward_hook(true_positions):
            yield

    @cached_property
    def model(self) -> Any:
        """The translator's weights: in bfloat16 on a GPU that has it, and otherwise in float32."""
        return load_model(AutoModelForSeq2SeqLM, self.translator.files.model.folder, dtype=inference_dtype())

    @cached_property
    def _head(self) -> torch.Tensor:
        # bfloat16 would round a logit by as much as CODEC's weak contrast.
        return self.model.lm_head.weight.detach().float()

    @cached_property
    def _cache_argument(self) -> str:
        # transformers is renaming it in the course of version 5.
        return "cache" if "cache" in inspect.signature(self.model.forward).parameters else "past_key_values"


def _new_length(step: _Step) -> int:
    return len(step.inputs) - step.kept


def _packed(rows: list[torch.Tensor], padding_side: str) -> DynamicCache:
    layers = pad_sequence(rows, batch_first=True, padding_side=padding_side).permute(2, 3, 0, 4, 1, 5)
    return DynamicCache([(keys, values) for keys, values in layers])


def _unpacked(cache: DynamicCache, row: int, start: int, length: int) -> torch.Tensor:
    parts = [
        part[row, :, start : start + length] for layer in cache.layers for part in (layer.keys, layer.values)
    ]
    return torch.stack(parts).unflatten(0, (-1, 2)).permute(3, 0, 1, 2, 4)
