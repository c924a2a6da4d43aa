"""One interface to every method of projection."""

import json
from collections.abc import Sequence
from dataclasses import astuple, replace
from importlib import import_module
from itertools import zip_longest
from typing import Any

from glotforge.config.projection import ALIGNING_METHODS, MARKING_METHODS, Method, method_named
from glotforge.languages import Language
from glotforge.spans import LabelledSentence, Projection, Span
from glotforge.tasks.projection.agreement import agrees
from glotforge.tasks.projection.pairs import Pair, Placement
from glotforge.tasks.projection.route import LanguagePair
from glotforge.text.words import Words
from glotforge.util.errors import InputError, ModelError
from glotforge.util.hashing import digest
from glotforge.util.iteration import chunks
from glotforge.util.result_cache import ResultCache
from glotforge.workspace.model_cache import ModelCache

SENTENCES_A_CACHE_WRITE = 128
MAX_WORDS = 2000
MAX_SPANS = 200

Job = tuple[LabelledSentence, Sequence[str] | None]


def open_projector(models: ModelCache, method: str) -> "Projector":
    """The method of that name, with the workspace's models. Nothing is loaded until it is needed."""
    return Projector(models, method_named(method))


class Projector:
    """Carries spans onto given texts or onto machine translations, and caches the results."""

    def __init__(self, models: ModelCache, method: Method) -> None:
        self.models = models
        self.method = method
        self.cache = ResultCache(models.workspace.cache_folder / "projections.sqlite", "projections")

    def lack(self, source: Language, target: Language, *, given: bool) -> str | None:
        """Why this direction cannot be done, onto a `given` target or onto a translation; or None."""
        route = LanguagePair(self.models, source, target)
        if (given and self.method in ALIGNING_METHODS) or route.is_covered:
            return None
        return f"{route.coverage.lack(source, target)} Onto a given target, align and fused need none."

    def notes(self, source: Language, target: Language) -> list[str]:
        """What the user should be told about this direction."""
        route, way = LanguagePair(self.models, source, target), f"{source.code} to {target.code}"
        if self.method not in MARKING_METHODS:
            return []
        if not route.is_covered:
            lack = f"{route.coverage.model.name} does not translate {way}"
            return (
                [f"{lack}, so fused goes by alignment and spelling alone."] if self.method == "fused" else []
            )
        if route.settings.tuning and route.tuned is None:
            return [f"No translator is tuned on markers for {way}, so the pretrained one reads them."]
        return []

    def project(
        self,
        sentences: Sequence[LabelledSentence],
        source: Language,
        target: Language,
        onto: Sequence[Sequence[str]] | None = None,
    ) -> list[Projection]:
        """One projection a sentence, onto the matching tokens of `onto` or else onto its translation."""
        check_input(sentences, onto)
        if lack := self.lack(source, target, given=onto is not None):
            raise ModelError(lack)
        route = LanguagePair(self.models, source, target)
        context = digest(self._context(route, given=onto is not None))
        jobs: list[Job] = list(zip_longest(sentences, onto or ()))
        keys = [digest([context, _plain(*job)]) for job in jobs]
        known = self.cache.get(keys)
        # Whole batches are stored, so a resumed run forms the same batches and rounds the same way.
        misses = {key: job for key, job in zip(keys, jobs, strict=True) if key not in known}
        for batch in chunks(misses, SENTENCES_A_CACHE_WRITE):
            projections = self._project([misses[key] for key in batch], route)
            found = dict(zip(batch, map(_stored, projections), strict=True))
            self.cache.put(found)
            known.update(found)
        return [_restored(*known[key]) for key in keys]

    def _context(self, route: LanguagePair, given: bool) -> list[Any]:
        """All that a projection depends on, apart from its sentence."""
        languages = [one.model_dump(exclude={"wikipedia"}) for one in (route.source, route.target)]
        context: list[Any] = [route.settings.read_by(self.method), *languages]
        if self.method in ALIGNING_METHODS:
            context.append(self.models.workspace.hub.fetch(route.settings.aligner).revision)
        if not (given and self.method == "align") and route.is_covered:
            translator = self.models.translator
            context += [translator.files.model.revision, translator.files.tokenizer.revision]
            context.append(translator.beam_size)
            if self.method in MARKING_METHODS:
                context.append(route.marker_translator.files.model.revision)
        return context

    def _project(self, jobs: Sequence[Job], route: LanguagePair) -> list[Projection]:
        pairs = [Pair.of(sentence, tokens or (), (route.source, route.target)) for sentence, tokens in jobs]
        if jobs[0][1] is None:
            problems = self._translate(pairs, route)
        else:
            problems = {
                n: "empty_target" for n, p in enumerate(pairs) if p.stretches and not p.target.text.strip()
            }
        problems = {n: problem for n, pair in enumerate(pairs) if (problem := _excess(pair))} | problems
        ready = {n: pair for n, pair in enumerate(pairs) if pair.stretches and n not in problems}
        # Each method is a module with a function `place`. They import PyTorch, so they are loaded late.
        method = import_module(f"glotforge.tasks.projection.{self.method}")
        placements = method.place(list(ready.values()), route) if ready else []
        placed = {n: _agreeing(pairs[n], found, route) for n, found in zip(ready, placements, strict=True)}
        return [
            _projection(sentence, pair, placed.get(n) or Placement(pair.target, (), problems.get(n)))
            for n, ((sentence, _), pair) in enumerate(zip(jobs, pairs, strict=True))
        ]

    def _translate(self, pairs: list[Pair], route: LanguagePair) -> dict[int, str]:
        """Give the pairs their targets, and name the failures. EasyProject writes its own round spans."""
        plain = [n for n, pair in enumerate(pairs) if not (self.method == "easyproject" and pair.stretches)]
        translations = self.models.translator.translate(
            [pairs[n].source.text for n in plain], route.direction
        )
        for n, translation in zip(plain, translations, strict=True):
            pairs[n] = replace(pairs[n], target=Words.of_text(translation.text, route.target))
        return {n: f"translation_{t.problem}" for n, t in zip(plain, translations, strict=True) if t.problem}


def check_input(sentences: Sequence[LabelledSentence], onto: Sequence[Sequence[str]] | None) -> None:
    """Refuse spans outside their sentence, and targets that are not one list of tokens a sentence."""
    if onto is not None and len(onto) != len(sentences):
        raise InputError(
            f"The source has {len(sentences)} sentences and the target {len(onto)}. Give one for each."
        )
    for number, tokens in enumerate(onto or (), 1):
        if isinstance(tokens, str):
            raise InputError(f"Target sentence {number} is one string. Give a list of its tokens.")
    for number, sentence in enumerate(sentences, 1):
        for span in sentence.spans:
            if not 0 <= span.start < span.end <= len(sentence.tokens):
                raise InputError(
                    f"Sentence {number} has {len(sentence.tokens)} tokens, and a span from {span.start} to "
                    f"{span.end}. Count tokens from 0, and end a span one past its last token."
                )


def _plain(sentence: LabelledSentence, target: Sequence[str] | None) -> list[Any]:
    spans = [(span.start, span.end, span.label) for span in sentence.spans]
    return [list(sentence.tokens), spans, None if target is None else list(target)]


def _excess(pair: Pair) -> str | None:
    if not pair.stretches:
        return None
    if max(len(pair.source.bounds), len(pair.target.bounds)) > MAX_WORDS:
        return "too_long"
    return "too_many_spans" if len(pair.stretches) > MAX_SPANS else None


def _agreeing(pair: Pair, placement: Placement, route: LanguagePair) -> Placement:
    """Without the spans that cannot stand for their source spans."""
    kept = tuple(
        place
        if place
        and agrees(pair.source.phrase(*span), placement.target.phrase(*place), route.source, route.target)
        else None
        for span, place in zip(pair.stretches, placement.stretches, strict=False)
    )
    problem = placement.problem or (None if kept == placement.stretches else "span_disagrees")
    return replace(placement, stretches=kept, problem=problem)


def _projection(sentence: LabelledSentence, pair: Pair, placement: Placement) -> Projection:
    places = dict(zip(pair.stretches, placement.stretches, strict=False))
    chances = dict(zip(pair.stretches, placement.confidences, strict=False))
    found = sorted(
        (Span(*place, span.label), origin, chances.get((span.start, span.end)))
        for origin, span in enumerate(sentence.spans)
        if (place := places.get((span.start, span.end)))
    )
    return Projection(
        LabelledSentence(placement.target.tokens, tuple(span for span, _, _ in found)),
        placement.problem,
        tuple(origin for _, origin, _ in found),
        tuple(round(chance, 3) for _, _, chance in found if chance is not None),
        placement.target.text,
    )


def _stored(projection: Projection) -> tuple[str, str | None]:
    sentence, problem, *rest = astuple(projection)
    return json.dumps([*sentence, *rest]), problem


def _restored(stored: str, problem: str | None) -> Projection:
    tokens, spans, origins, confidences, text = json.loads(stored)
    sentence = LabelledSentence(tuple(tokens), tuple(Span(*span) for span in spans))
    return Projection(sentence, problem, tuple(origins), tuple(confidences), text)
