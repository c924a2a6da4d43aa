"""One interface to every method of projection."""

import json
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace
from importlib import import_module
from itertools import zip_longest
from typing import Any

from glotforge.config.projection import ALIGNING_METHODS, MARKING_METHODS, Method
from glotforge.models.chunking import chunk_size
from glotforge.spans import LabelledSentence, Projection, Span
from glotforge.tasks.projection.agreement import agrees
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.pairs import Pair, Placement
from glotforge.tasks.projection.whole_words import placed_on_words
from glotforge.text.words import Words
from glotforge.translation.given import ByFile
from glotforge.translation.machines import ByModel
from glotforge.translation.protocol import Ids
from glotforge.util.errors import ModelError
from glotforge.util.hashing import digest
from glotforge.util.progress import tracked
from glotforge.util.result_cache import ResultCache

PROJECTED_AT_ONCE = 128
MAX_WORDS = 2000
MAX_SPANS = 200

Job = tuple[LabelledSentence, Sequence[str] | None]


@dataclass(frozen=True)
class Projector:
    """Projects spans onto given texts or onto machine translations, and caches the results."""

    lang_pair: LanguagePair
    method: Method

    def reason_unsupported(self, *, given: bool) -> str | None:
        """Why it cannot project onto a `given` target, or onto a translation; or None."""
        translator = self.lang_pair.translator
        if given and self.method in ALIGNING_METHODS:
            return None
        if self.method == "codec" and not isinstance(translator, ByModel):
            need = "the translator's probabilities"
        elif self.method == "easyproject" and isinstance(translator, ByFile):
            need = "translations of marked sentences"
        else:
            reason = translator.reason_unsupported
            return reason and f"{reason} Onto a given target, align and fused need none."
        return f"{self.method} needs {need}, which the {translator.origin} does not give. Use align or fused."

    def announce(self, tell: Callable[[str], None], *, given: bool) -> None:
        """Refuse what is unsupported, and `tell` of a model that it must do without."""
        if reason := self.reason_unsupported(given=given):
            raise ModelError(reason)
        lang_pair = self.lang_pair
        way = f"{lang_pair.source.code} to {lang_pair.target.code}"
        if self.method == "fused" and not lang_pair.is_covered:
            translator = lang_pair.translator
            lack = "does not translate" if isinstance(translator, ByModel) else "gives no probabilities for"
            tell(f"The {translator.origin} {lack} {way}, so fused goes by alignment and spelling alone.")
        elif (
            self.method in MARKING_METHODS
            and lang_pair.settings.tuning
            and lang_pair.is_covered
            and not lang_pair.tuned
        ):
            tell(f"No translator is tuned on markers for {way}, so the pretrained one reads them.")

    def project(
        self,
        sentences: Sequence[LabelledSentence],
        onto: Sequence[Sequence[str]] | None = None,
        ids: Ids = None,
    ) -> list[Projection]:
        """One projection a sentence, onto the matching tokens of `onto` or else onto its translation."""
        if onto is None and not (self.lang_pair.is_covered or self.method == "easyproject"):
            return self._onto_translations(sentences, ids)
        cache = ResultCache(self.lang_pair.models.workspace.cache_folder / "projections", "projections")
        context = digest(self._context(given=onto is not None))
        title = f"projecting into {self.lang_pair.target.code} with {self.method}"
        projections = []
        # Whole batches are stored, so a resumed run forms the same batches and rounds the same way.
        for jobs in tracked(title, list(zip_longest(sentences, onto or ())), chunk_size(PROJECTED_AT_ONCE)):
            keys = [digest([context, _plain(*job)]) for job in jobs]
            known = cache.get(keys)
            if misses := {key: job for key, job in zip(keys, jobs, strict=True) if key not in known}:
                found = dict(zip(misses, map(_stored, self._project(list(misses.values()))), strict=True))
                cache.put(found)
                known.update(found)
            projections += [_restored(*known[key]) for key in keys]
        return projections

    def _onto_translations(self, sentences: Sequence[LabelledSentence], ids: Ids) -> list[Projection]:
        """What comes from outside is a given target, so mending one line of a file projects only that."""
        source, target = self.lang_pair.source, self.lang_pair.target
        texts = [Words.of_tokens(sentence.tokens, source).text for sentence in sentences]
        translations = self.lang_pair.translator.translate(texts, ids)
        sound = {n: found.words(target).tokens for n, found in enumerate(translations) if not found.problem}
        placed = dict(
            zip(sound, self.project([sentences[n] for n in sound], list(sound.values())), strict=True)
        )
        return [
            replace(placed[n], text=found.text)
            if n in placed
            else Projection(LabelledSentence(()), f"translation_{found.problem}")
            for n, found in enumerate(translations)
        ]

    def _context(self, given: bool) -> list[Any]:
        """All that a projection depends on, apart from its sentence."""
        from glotforge.models.device import precision_key

        lang_pair, models = self.lang_pair, self.lang_pair.models
        languages = [one.model_dump(exclude={"wikipedia"}) for one in (lang_pair.source, lang_pair.target)]
        context: list[Any] = [lang_pair.settings.read_by(self.method), *languages]
        if self.method in ALIGNING_METHODS:
            context.append(models.workspace.hub.fetch(lang_pair.settings.aligner).revision)
        if not (given and self.method == "align") and lang_pair.is_covered:
            context += [*lang_pair.translator.identity, *lang_pair.model.precision]
            if self.method in MARKING_METHODS:
                context.append(lang_pair.marker_translator.files.model.revision)
        elif self.method == "easyproject":
            context += lang_pair.translator.identity
        return [*context, *precision_key()]

    def _project(self, jobs: Sequence[Job]) -> list[Projection]:
        languages = self.lang_pair.source, self.lang_pair.target
        pairs = [Pair.of(sentence, tokens or (), languages) for sentence, tokens in jobs]
        if jobs[0][1] is None:
            problems = self._translate(pairs)
        else:
            problems = {
                n: "empty_target" for n, p in enumerate(pairs) if p.ranges and not p.target.text.strip()
            }
        problems = {n: problem for n, pair in enumerate(pairs) if (problem := _excess(pair))} | problems
        ready = {n: pair for n, pair in enumerate(pairs) if pair.ranges and n not in problems}
        # Each method is a module with a function `place`. They import PyTorch, so they are loaded late.
        method = import_module(f"glotforge.tasks.projection.{self.method}")
        placements = placed_on_words(method.place, list(ready.values()), self.lang_pair) if ready else []
        placed = {n: self._agreeing(pairs[n], found) for n, found in zip(ready, placements, strict=True)}
        return [
            _projection(sentence, pair, placed.get(n) or Placement(pair.target, (), problems.get(n)))
            for n, ((sentence, _), pair) in enumerate(zip(jobs, pairs, strict=True))
        ]

    def _translate(self, pairs: list[Pair]) -> dict[int, str]:
        """Give the pairs their targets, and name the failures. EasyProject writes its own round spans."""
        plain = [n for n, pair in enumerate(pairs) if not (self.method == "easyproject" and pair.ranges)]
        texts = [pairs[n].source.text for n in plain]
        translations = self.lang_pair.translator.translate(texts)
        for n, translation in zip(plain, translations, strict=True):
            pairs[n] = replace(
                pairs[n],
                target=Words.of_text("" if translation.problem else translation.text, self.lang_pair.target),
            )
        return {n: f"translation_{t.problem}" for n, t in zip(plain, translations, strict=True) if t.problem}

    def _agreeing(self, pair: Pair, placement: Placement) -> Placement:
        """Without the spans that cannot stand for their source spans."""
        source, target, languages = (
            pair.source,
            placement.target,
            (self.lang_pair.source, self.lang_pair.target),
        )
        kept = tuple(
            place if place and agrees(source.phrase(*span), target.phrase(*place), *languages) else None
            for span, place in zip(pair.ranges, placement.ranges, strict=False)
        )
        problem = placement.problem or (None if kept == placement.ranges else "span_disagrees")
        return replace(placement, ranges=kept, problem=problem)


def _plain(sentence: LabelledSentence, target: Sequence[str] | None) -> list[Any]:
    spans = [(span.start, span.end, span.label) for span in sentence.spans]
    return [list(sentence.tokens), spans, None if target is None else list(target)]


def _excess(pair: Pair) -> str | None:
    if pair.ranges and max(len(pair.source.bounds), len(pair.target.bounds)) > MAX_WORDS:
        return "too_long"
    return "too_many_spans" if len(pair.ranges) > MAX_SPANS else None


def _projection(sentence: LabelledSentence, pair: Pair, placement: Placement) -> Projection:
    places = dict(zip(pair.ranges, placement.ranges, strict=False))
    confidences = dict(zip(pair.ranges, placement.confidences, strict=False))
    found = sorted(
        (Span(*place, span.label), origin, confidences.get((span.start, span.end)))
        for origin, span in enumerate(sentence.spans)
        if (place := places.get((span.start, span.end)))
    )
    return Projection(
        LabelledSentence(placement.target.tokens, tuple(span for span, _, _ in found)),
        placement.problem,
        tuple(origin for _, origin, _ in found),
        tuple(round(confidence, 3) for _, _, confidence in found if confidence is not None),
        placement.target.text,
    )


def _stored(projection: Projection) -> tuple[str, str | None]:
    sentence, problem, *rest = astuple(projection)
    return json.dumps([*sentence, *rest]), problem


def _restored(stored: str, problem: str | None) -> Projection:
    tokens, spans, origins, confidences, text = json.loads(stored)
    sentence = LabelledSentence(tuple(tokens), tuple(Span(*span) for span in spans))
    return Projection(sentence, problem, tuple(origins), tuple(confidences), text)
