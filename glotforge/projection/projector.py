"""One interface to every method of projection."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from glotforge.errors import InputError, ModelError
from glotforge.hashing import digest
from glotforge.iteration import chunks
from glotforge.languages import Language
from glotforge.models.shelf import Shelf
from glotforge.projection.cache import ProjectionCache
from glotforge.projection.pairs import Pair, Placement
from glotforge.projection.route import Route, Toolkit
from glotforge.projection.settings import ALIGNING_METHODS, Method, method_named
from glotforge.spans import LabelledSentence, Projection, Span
from glotforge.words import Words

SENTENCES_A_CACHE_WRITE = 128
MAX_WORDS = 2000
MAX_SPANS = 200

Job = tuple[LabelledSentence, Sequence[str] | None]


def open_projector(shelf: Shelf, method: str) -> "Projector":
    """The method of that name, with the workspace's models. Nothing is loaded until it is needed."""
    return Projector(Toolkit(shelf), method_named(method))


class Projector:
    """Carries spans onto given texts or onto machine translations, and caches the results."""

    def __init__(self, toolkit: Toolkit, method: Method) -> None:
        self.toolkit = toolkit
        self.method = method
        self.cache = ProjectionCache(toolkit.workspace.cache_folder / "projections.sqlite")

    def lack(self, source: Language, target: Language, *, given: bool) -> str | None:
        """Why this direction cannot be done, onto a `given` target or onto a translation; or None."""
        if (given and self.method in ALIGNING_METHODS) or self.toolkit.coverage.covers(source, target):
            return None
        remedy = " With a given target, the methods align and fused need no translator."
        return self.toolkit.coverage.lack(source, target) + remedy

    def notes(self, source: Language, target: Language) -> list[str]:
        """What the user should be told about this direction."""
        coverage = self.toolkit.coverage if self.method == "fused" else None
        if coverage is None or coverage.covers(source, target):
            return []
        return [
            f"{coverage.model.name} does not translate {source.code} to {target.code}, "
            "so fused goes by alignment and spelling, without the translator."
        ]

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
        route = Route(self.toolkit, source, target)
        context = digest(self._context(route, given=onto is not None))
        jobs: list[Job] = list(zip(sentences, onto or [None] * len(sentences), strict=True))
        keys = [digest([context, _plain(*job)]) for job in jobs]
        known = self.cache.get(keys)
        # Whole batches are stored, so a resumed run forms the same batches and rounds the same way.
        misses = {key: job for key, job in zip(keys, jobs, strict=True) if key not in known}
        for batch in chunks(misses, SENTENCES_A_CACHE_WRITE):
            found = dict(zip(batch, self._project([misses[key] for key in batch], route), strict=True))
            self.cache.put(found)
            known.update(found)
        return [known[key] for key in keys]

    def _context(self, route: Route, given: bool) -> list[Any]:
        """All that a projection depends on, apart from its sentence."""
        toolkit = self.toolkit
        context: list[Any] = [toolkit.settings.read_by(self.method), route.source.code, route.target.code]
        if self.method in ALIGNING_METHODS:
            context.append(toolkit.workspace.hub.fetch(toolkit.settings.aligner).revision)
        if not (given and self.method == "align") and route.is_covered:
            files, beam_size = toolkit.shelf.translator.files, toolkit.shelf.translator.beam_size
            context += [files.model.revision, files.tokenizer.revision, beam_size]
            context += [route.source.nllb, route.target.nllb]
        return context

    def _project(self, jobs: Sequence[Job], route: Route) -> list[Projection]:
        method = import_module(f"glotforge.projection.{self.method}")
        sources = [Words.of_tokens(sentence.tokens) for sentence, _ in jobs]
        stretches = [tuple(sorted({(s.start, s.end) for s in sentence.spans})) for sentence, _ in jobs]
        if jobs[0][1] is None:
            translations = self.toolkit.shelf.translator.translate([s.text for s in sources], route.direction)
            targets = [Words.of_text(translation.text) for translation in translations]
            problems = [found.problem and f"translation_{found.problem}" for found in translations]
        else:
            targets, problems = [Words.of_tokens(tokens or ()) for _, tokens in jobs], [None] * len(jobs)
        pairs = [Pair(*parts) for parts in zip(sources, stretches, targets, strict=True)]
        problems = [problem or _obstacle(pair) for problem, pair in zip(problems, pairs, strict=True)]
        ready = {n: pair for n, pair in enumerate(pairs) if pair.stretches and not problems[n]}
        placed = dict(zip(ready, method.place(list(ready.values()), route) if ready else [], strict=True))
        return [
            _projection(sentence, pair, placed.get(n) or Placement(pair.target, (), problems[n]))
            for n, ((sentence, _), pair) in enumerate(zip(jobs, pairs, strict=True))
        ]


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


def _obstacle(pair: Pair) -> str | None:
    if not pair.stretches:
        return None
    if max(len(pair.source.bounds), len(pair.target.bounds)) > MAX_WORDS:
        return "too_long"
    if len(pair.stretches) > MAX_SPANS:
        return "too_many_spans"
    return None if pair.target.text.strip() else "empty_target"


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
    )
