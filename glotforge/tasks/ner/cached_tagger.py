"""A tagger that is trained only to be tested. Its predictions are kept, and its weights are not."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cached_property

from glotforge.config.ner import NerExperiment
from glotforge.models.device import precision_key
from glotforge.spans import LabelledSentence, Span
from glotforge.spans.entities import Tagged
from glotforge.tasks.ner.tagger import Tagger
from glotforge.util.hashing import digest
from glotforge.util.progress import log
from glotforge.util.result_cache import ResultCache
from glotforge.workspace.folder import Workspace

# Raise it with any change of code that changes what a tagger learns or predicts.
VERSION = 1


@dataclass(frozen=True)
class CachedTagger:
    """Nothing is trained until a test set misses the cache, so a long comparison resumes where it stopped."""

    workspace: Workspace
    name: str
    experiment: NerExperiment
    training: Sequence[LabelledSentence]
    validation: Sequence[LabelledSentence]

    def predict(self, sentences: Sequence[Sequence[str]]) -> list[Tagged]:
        """Label each sentence's tokens."""
        cache = ResultCache(self.workspace.cache_folder / "taggers", "predictions")
        key = digest([self._identity, list(map(list, sentences)), *precision_key()])
        if known := cache.get([key]):
            return [
                Tagged(LabelledSentence(tuple(tokens), tuple(Span(*span) for span in spans)), tuple(scores))
                for tokens, (spans, scores) in zip(sentences, json.loads(known[key][0]), strict=True)
            ]
        tagged = self._tagger.predict_all(sentences)
        plain = [(list(map(astuple, found.sentence.spans)), found.confidences) for found in tagged]
        cache.put({key: (json.dumps(plain), None)})
        return tagged

    @cached_property
    def _identity(self) -> str:
        workspace, settings = self.workspace, self.workspace.settings
        schedule = self.experiment.model_dump(exclude={"default", "data", "max_examples", "max_validation"})
        data = [[(s.tokens, s.tags) for s in part] for part in (self.training, self.validation)]
        revision = workspace.hub.fetch(self.experiment.encoder).revision
        types = settings.ner.types or ()
        return digest([VERSION, revision, schedule, settings.seed, bool(settings.ner.int8), data, *types])

    @cached_property
    def _tagger(self) -> Tagger:
        workspace, seed = self.workspace, self.workspace.settings.seed
        log.info("  training %s on %s sentences", self.name, f"{len(self.training):,}")
        encoder, types = workspace.hub.fetch(self.experiment.encoder), workspace.settings.ner.entity_types
        tagger = Tagger.untrained(encoder.folder, self.experiment, seed, types)
        folder = workspace.cache_folder / "checkpoints" / f"ner_transfer-{digest(self.name)[:12]}"
        tagger.fit(self.training, self.validation, self.experiment, seed, folder / f"{self._identity}.pt")
        if workspace.settings.ner.int8:
            tagger.quantise()
        return tagger
