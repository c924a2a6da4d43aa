"""Compares the ways to tag a language that has no training data of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from glotforge.build.context import BuildContext
from glotforge.config.projection import Method
from glotforge.spans.entities import Tagged
from glotforge.tasks.ner.cached_tagger import CachedTagger
from glotforge.tasks.ner.llm import tag_with_llm
from glotforge.tasks.ner.systems import BASELINE, ENSEMBLE, LLM, TRANSLATE_TEST, TRANSLATE_TRAIN
from glotforge.tasks.ner.tagger import Tagger
from glotforge.tasks.ner.translate_test import (
    Predict,
    Sentences,
    ensemble,
    projected_back,
    translated_and_tagged,
)
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.projector import Projector
from glotforge.tasks.projection.silver import drop_reason
from glotforge.workspace.model_cache import open_llm

Predictions = Iterator[tuple[str, list[Tagged]]]


class Transfer:
    """Every system learns from the baseline's English sentences. One that cannot run is noted."""

    def __init__(self, context: BuildContext, baseline: CachedTagger) -> None:
        self.context, self.baseline, self.settings = context, baseline, context.settings.ner.transfer

    def predictions(self, code: str, sentences: Sentences, english: Sentences | None) -> Predictions:
        """Each system's name and what it finds. `english` holds translations of the sentences, if any."""
        context, lang_pair = self.context, LanguagePair.of(self.context.models, code)
        # These come first, so that a wrong key or URL shows before hours of training.
        for name in context.settings.llm.for_task("ner"):
            llm = open_llm(context.workspace, name, context.drops)
            yield f"{LLM}/{name}", tag_with_llm(llm, sentences, lang_pair.target)
        yield BASELINE, self.baseline.predict(sentences)
        trained = dict(self._translate_train(lang_pair, sentences))
        yield from ((f"{TRANSLATE_TRAIN}/{method}", tagged) for method, tagged in trained.items())
        for method, tagged in self._translate_test(lang_pair, sentences, english):
            yield f"{TRANSLATE_TEST}/{method}", tagged
            if method in trained:
                yield f"{ENSEMBLE}/{method}", list(map(ensemble, trained[method], tagged))

    def _translate_train(self, lang_pair: LanguagePair, sentences: Sentences) -> Predictions:
        english = self.baseline.training
        for projector in self._projectors(TRANSLATE_TRAIN, self.settings.translate_train, lang_pair):
            name, silver = f"{lang_pair.target.code} {TRANSLATE_TRAIN}/{projector.method}", []
            for projection in projector.project(english[: self.settings.max_projected]):
                if reason := drop_reason(projection, lang_pair.settings.min_confidence):
                    self.context.drops[f"{name}: {reason}"] += 1
                else:
                    silver.append(projection.sentence)
            if not silver:
                self.context.note(f"{name} was not run: no sentence could be projected.")
                continue
            tagger = replace(self.baseline, name=name, training=[*english, *silver])
            yield projector.method, tagger.predict(sentences)

    def _translate_test(
        self, lang_pair: LanguagePair, sentences: Sentences, english: Sentences | None
    ) -> Predictions:
        if not self.settings.translate_test:
            return
        if english is None and (reason := lang_pair.back.reason_unsupported):
            self.context.note(f"{TRANSLATE_TEST} was not run. {reason}")
            return
        predict = self._english_tagger()
        found = (
            translated_and_tagged(lang_pair.back, predict, sentences) if english is None else predict(english)
        )
        for projector in self._projectors(TRANSLATE_TEST, self.settings.translate_test, lang_pair):
            yield projector.method, projected_back(projector, found, sentences)

    def _projectors(
        self, approach: str, methods: Sequence[Method], lang_pair: LanguagePair
    ) -> Iterator[Projector]:
        for method in methods:
            projector, given = Projector(lang_pair, method), approach == TRANSLATE_TEST
            if reason := projector.reason_unsupported(given=given):
                self.context.note(f"{approach}/{method} was not run. {reason}")
            else:
                projector.announce(self.context.note, given=given)
                yield projector

    def _english_tagger(self) -> Predict:
        if not (name := self.settings.english_tagger):
            return self.baseline.predict
        folder = self.context.workspace.hub.fetch(name).folder
        return Tagger.load(folder, int8=self.context.settings.ner.int8).predict_all
