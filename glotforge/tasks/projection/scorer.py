"""Log-probabilities of given tokens from a translation model, reusing all that it has already computed."""

import inspect
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import torch
from transformers import AutoModelForSeq2SeqLM, DynamicCache, EncoderDecoderCache

from glotforge.models.batching import encoder_inputs, map_by_length, on_device, padded
from glotforge.models.device import gpu_memory, inference_dtype
from glotforge.models.loading import load_model
from glotforge.tasks.projection.search import Request, shared_length
from glotforge.text.words import Words
from glotforge.translation.directions import Direction
from glotforge.translation.translator import MAX_SOURCE_TOKENS, MAX_TARGET_TOKENS, Translator

ROOM_FOR_MARKERS = 10
MAX_LOGITS = 2**25  # 128 MiB: 130 positions of NLLB's vocabulary.
GPU_BYTES_A_LOGIT = 256
CACHED_A_TOKEN = 8  # On a GPU, copying this many cached positions costs as much as decoding a token.


@dataclass
class Reading:
    """What the model has made of one source: the encoder's states, and the decoder's keys and values.

    `cross` holds those for the source, and `past` those for `fed`, the decoder's latest inputs. Both are
    shaped (position, each layer's keys and values, head, width): with more axes, CUDA joins them row by row.
    """

    states: torch.Tensor
    cross: torch.Tensor | None = None
    past: torch.Tensor | None = None
    fed: list[int] = field(default_factory=list)


class Target(NamedTuple):
    """The ids that the decoder would produce for a text, of which the first `forced` name its language."""

    ids: list[int]
    text: str
    forced: int
    encoding: Any

    @property
    def ends(self) -> list[int]:
        """The character at which each id ends."""
        return [*[0] * self.forced, *(end for _, end in self.encoding.offsets), len(self.text) + 1]

    def ids_before(self, character: int) -> int:
        """How many ids end at or before a place in the text."""
        return self.forced + bisect_right(self.encoding.offsets, character, key=itemgetter(1))


class _Step(NamedTuple):
    """A request's decoder inputs, of which the first `kept` are in its reading's cache."""

    request: Request
    inputs: list[int]
    kept: int


class TranslationScorer:
    """Runs the translator in PyTorch, because CTranslate2 scores only the tokens that it is given."""

    def __init__(self, translator: Translator) -> None:
        self.translator = translator
        self._spelt: dict[str, str] = {}

    def spellable(self, words: Words) -> Words:
        """The words with the translator's stand-ins for what it cannot spell. Each keeps its number."""
        text, bounds, done = "", [], 0
        for (start, end), token in zip(words.bounds, words.tokens, strict=True):
            text += words.text[done:start]
            if not (written := self._spelt.get(token)):
                written = self._spelt[token] = self.translator.vocabulary.protect(token).text or token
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
        encoded = tokenizer(list(texts), add_special_tokens=False, return_attention_mask=False)
        end = tokenizer.eos_token_id
        return [
            Target([*start, *ids, end], text, len(start), encoding)
            for text, ids, encoding in zip(texts, encoded["input_ids"], encoded.encodings, strict=True)
        ]

    def score_whole(self, readings: Sequence[Reading], targets: Sequence[Target]) -> list[np.ndarray]:
        """The log-probability of every token of each target."""
        pairs = zip(readings, (target.ids for target in targets), strict=True)
        return self.score([Request(reading, ids, list(enumerate(ids))) for reading, ids in pairs])

    def score(self, requests: list[Request]) -> list[np.ndarray]:
        """Answer each request. The decoder runs only on tokens that its reading has not just been fed."""
        # The model takes cached keys for the source from all the rows of a batch or from none.
        groups: dict[tuple[bool, int], dict[int, _Step]] = {}
        start, is_on_gpu = self.model.config.decoder_start_token_id, bool(gpu_memory())
        for number, request in enumerate(requests):
            step = _step(request, start)
            # On a GPU, another batch costs more than some padding.
            kind = request.source.cross is None, 0 if is_on_gpu else (_new_length(step) // 6).bit_length()
            groups.setdefault(kind, {})[number] = step
        replies: dict[int, np.ndarray] = {}
        for steps in groups.values():
            found = map_by_length(self._run, list(steps.values()), _gpu_length if is_on_gpu else _new_length)
            replies.update(zip(steps, found, strict=True))
        return [replies[number] for number in range(len(requests))]

    def _run(self, steps: list[_Step]) -> list[np.ndarray]:
        """Caches are padded on the left and new tokens on the right, so that each row's tokens adjoin."""
        readings: list[Any] = [step.request.source for step in steps]
        kept, lengths = np.array([(step.kept, step.request.source.states.shape[0]) for step in steps]).T
        width, is_new = int(kept.max()), readings[0].cross is None
        cache = EncoderDecoderCache(DynamicCache(), DynamicCache())
        if not is_new:
            past = _stacked([reading.past for reading in readings], kept - width, width)
            cross = _stacked([reading.cross for reading in readings], 0 * lengths, lengths.max())
            cache = EncoderDecoderCache(_as_cache(past), _as_cache(cross))
            del past, cross
        sources = _stacked([reading.states for reading in readings], 0 * lengths, lengths.max())
        fed = padded([step.inputs[step.kept :] for step in steps], self.model.config.pad_token_id)
        with self._positions_from(kept), self._head_inputs() as states:
            self.model(
                encoder_outputs=(sources,),
                attention_mask=on_device(np.arange(lengths.max()) < lengths[:, None]),
                decoder_input_ids=fed,
                decoder_attention_mask=on_device(np.arange(-width, fed.shape[1]) >= -kept[:, None]),
                use_cache=True,
                **{self._cache_argument: cache},
            )
        pasts = _as_tensor(cache.self_attention_cache)
        found = self._log_probabilities(states[0], steps)
        if is_new:
            # These outlive the batch, and a view would keep all of it in memory.
            rows = zip(_as_tensor(cache.cross_attention_cache), lengths.tolist(), strict=True)
            for reading, cross in zip(readings, [row[:length].clone() for row, length in rows], strict=True):
                reading.cross = cross
        # No reading changes until nothing can fail, since a batch that does not fit is run again.
        for reading, step, past in zip(readings, steps, pasts, strict=True):
            reading.past, reading.fed = past[width - step.kept : width + _new_length(step)], step.inputs
        return found

    def _log_probabilities(self, states: torch.Tensor, steps: list[_Step]) -> list[np.ndarray]:
        """For each step's probes. Only a few positions have logits at any time."""
        counts = [len(step.request.probes) for step in steps]
        probes = chain.from_iterable(chain.from_iterable(step.request.probes for step in steps))
        positions, tokens = np.fromiter(probes, np.int64).reshape(-1, 2).T
        starts = [row * states.shape[1] - step.kept for row, step in enumerate(steps)]
        places, place_of = np.unique(np.repeat(starts, counts) + positions, return_inverse=True)
        head = self.model.lm_head.weight
        size = max(1, (gpu_memory() // GPU_BYTES_A_LOGIT or MAX_LOGITS) // len(head))
        found = torch.empty(len(tokens), device=states.device)
        for number, chunk in enumerate(states.flatten(0, 1)[on_device(places)].split(size)):
            own = np.flatnonzero(place_of // size == number)
            picked = on_device(place_of[own] % size * len(head) + tokens[own])
            found[on_device(own)] = _logits(chunk, head).log_softmax(-1).take(picked)
        every = found.cpu().numpy()
        return [every[start:end] for start, end in pairwise([0, *np.cumsum(counts).tolist()])]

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
    def _positions_from(self, starts: np.ndarray) -> Iterator[None]:
        """NLLB would count a row's padding among its positions. T5's are relative, and need no help."""
        table = getattr(self.model.get_decoder(), "embed_positions", None)
        if table is None:
            yield
            return

        def true_positions(_module: Any, _arguments: Any, given: torch.Tensor) -> torch.Tensor:
            return table.weights[
                on_device(starts[:, None] + np.arange(given.shape[1]) + table.padding_idx + 1)
            ]

        with table.register_forward_hook(true_positions):
            yield

    @cached_property
    def model(self) -> Any:
        """The translator's weights: in bfloat16 on a GPU that has it, and otherwise in float32."""
        return load_model(AutoModelForSeq2SeqLM, self.translator.files.model.folder, dtype=inference_dtype())

    @cached_property
    def _cache_argument(self) -> str:
        # transformers is renaming it in the course of version 5.
        return "cache" if "cache" in inspect.signature(self.model.forward).parameters else "past_key_values"


def _new_length(step: _Step) -> int:
    return len(step.inputs) - step.kept


def _gpu_length(step: _Step) -> int:
    return _new_length(step) + (step.kept + step.request.source.states.shape[0]) // CACHED_A_TOKEN


def _step(request: Request, start_id: int) -> _Step:
    first, last = min(request.probes)[0], max(request.probes)[0]
    inputs, fed = [start_id, *request.ids[:last]], request.source.fed
    return _Step(request, inputs, first if fed[:first] == inputs[:first] else shared_length(fed, inputs))


def _logits(states: torch.Tensor, head: torch.Tensor) -> torch.Tensor:
    """In float32: bfloat16 would round a logit by as much as CODEC's weak contrast."""
    if states.is_cuda and states.dtype != torch.float32:
        return torch.mm(states, head.T, out_dtype=torch.float32)
    return states.float() @ head.float().T


def _stacked(rows: list[torch.Tensor], starts: np.ndarray, width: int) -> torch.Tensor:
    """`width` positions of each row from its start, in two operations. What is outside it must be masked."""
    ends = np.cumsum([row.shape[0] for row in rows])
    places = (np.append(0, ends[:-1]) + starts)[:, None] + np.arange(width)
    return torch.cat(rows)[on_device(places.clip(0, ends[-1] - 1))]


def _as_cache(rows: torch.Tensor) -> DynamicCache:
    layers = rows.unflatten(2, (-1, 2)).permute(2, 3, 0, 4, 1, 5)
    cache = DynamicCache(list(map(tuple, layers[..., :1, :])))  # It copies what it is made with.
    for layer, (keys, values) in zip(cache.layers, layers, strict=True):
        layer.keys, layer.values = keys, values
    return cache


def _as_tensor(cache: DynamicCache) -> torch.Tensor:
    parts = [part.transpose(1, 2) for layer in cache.layers for part in (layer.keys, layer.values)]
    return torch.stack(parts, dim=2)
