"""Compares the ways to tag a language that has no training data of its own."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.config.ner import NerExperiment, TransferSettings
from glotforge.languages import Language
from glotforge.spans import LabelledSentence
from glotforge.spans.entities import Tagged
from glotforge.tasks.ner.ensemble import ensemble
from glotforge.tasks.ner.llm import tag_with_llm
from glotforge.tasks.ner.opening import published_tagger
from glotforge.tasks.ner.systems import BASELINE, ENSEMBLE, LLM, TRANSLATE_TEST, TRANSLATE_TRAIN
from glotforge.tasks.ner.trainee import Trainee, predict_all
from glotforge.tasks.ner.translate_test import Predict, Sentences, projected_back, tagged_in_english
from glotforge.tasks.projection.projector import Projector, open_projector
from glotforge.tasks.projection.silver import project_all, unfitness
from glotforge.workspace.llms import open_llm
from glotforge.workspace.model_cache import ModelCache


@dataclass(frozen=True)
class Transfer:
    """Every system learns from the same English sentences. `note` is told of each that cannot run."""

    models: ModelCache
    experiment: NerExperiment
    training: Sequence[LabelledSentence]
    validation: Sequence[LabelledSentence]
    note: Callable[[str], None]
    drops: Counter[str]

    def predictions(
        self, language: Language, sentences: Sentences, english: Sentences | None = None
    ) -> Iterator[tuple[str, list[Tagged]]]:
        """Each system's name and what it finds. `english` holds translations of the sentences, if any."""
        workspace = self.models.workspace
        # These come first, so that a wrong key or address shows before hours of training.
        for name in workspace.settings.llm.for_task("ner"):
            yield f"{LLM}/{name}", tag_with_llm(open_llm(workspace, name, self.drops), sentences, language)
        yield BASELINE, self._baseline.predict(sentences)
        trained = dict(self._translate_train(language, sentences))
        yield from ((f"{TRANSLATE_TRAIN}/{method}", tagged) for method, tagged in trained.items())
        for method, tagged in self._translate_test(language, sentences, english):
            yield f"{TRANSLATE_TEST}/{method}", tagged
            if method in trained:
                yield f"{ENSEMBLE}/{method}", list(map(ensemble, trained[method], tagged))

    def _translate_train(
        self, language: Language, sentences: Sentences
    ) -> Iterator[tuple[str, list[Tagged]]]:
        workspace = self.models.workspace
        for projector in self._projectors(TRANSLATE_TRAIN, self._settings.translate_train, language):
            name, silver = f"{language.code} {TRANSLATE_TRAIN}/{projector.method}", []
            sources = self.training[: self._settings.max_projected]
            for projection in project_all(projector, sources, self._source, language):
                if reason := unfitness(projection, workspace.settings.projection.min_confidence):
                    self.drops[f"{name}: {reason}"] += 1
                else:
                    silver.append(projection.sentence)
            if not silver:
                self.note(f"{name} was not run: no sentence could be projected.")
                continue
            trainee = Trainee(workspace, name, self.experiment, [*self.training, *silver], self.validation)
            yield projector.method, trainee.predict(sentences)

    def _translate_test(
        self, language: Language, sentences: Sentences, english: Sentences | None
    ) -> Iterator[tuple[str, list[Tagged]]]:
        if not self._settings.translate_test:
            return
        if english is None and not self.models.translator.files.covers(language, self._source):
            self.note(
                f"{TRANSLATE_TEST} was not run. {self.models.translator.files.lack(language, self._source)}"
            )
            return
        found = tagged_in_english(self.models, self._english_tagger, sentences, language, english)
        for projector in self._projectors(TRANSLATE_TEST, self._settings.translate_test, language):
            yield projector.method, projected_back(projector, found, sentences, self._source, language)

    def _projectors(self, approach: str, methods: Sequence[str], language: Language) -> Iterator[Projector]:
        for method in methods:
            projector = self.models.kept(("projector", method), partial(open_projector, self.models, method))
            if lack := projector.lack(self._source, language, given=approach == TRANSLATE_TEST):
                self.note(f"{approach}/{method} was not run. {lack}")
                continue
            for message in projector.notes(self._source, language):
                self.note(message)
            yield projector

    @property
    def _settings(self) -> TransferSettings:
        return self.models.workspace.settings.ner.transfer

    @property
    def _source(self) -> Language:
        return self.models.workspace.language(SOURCE_LANGUAGE)

    @cached_property
    def _baseline(self) -> Trainee:
        return Trainee(self.models.workspace, BASELINE, self.experiment, self.training, self.validation)

    @cached_property
    def _english_tagger(self) -> Predict:
        name = self._settings.english_tagger
        return (
            partial(predict_all, published_tagger(self.models.workspace, name))
            if name
            else self._baseline.predict
        )
