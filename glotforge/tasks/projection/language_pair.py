"""The models that project from one language into another. None is opened until a method asks for it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.config.projection import ProjectionSettings
from glotforge.config.translation import TranslatorSettings
from glotforge.lake.commits import PartitionId
from glotforge.languages import Language
from glotforge.tasks.projection.pairs import Pair
from glotforge.translation.directions import Direction, TranslationModel
from glotforge.translation.machines import ByModel
from glotforge.translation.protocol import AnyTranslator, Translation
from glotforge.util.errors import ModelError
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache
from glotforge.workspace.translators import translator_for

if TYPE_CHECKING:
    from glotforge.tasks.projection.aligner import Aligner
    from glotforge.tasks.projection.scorer import TranslationScorer
    from glotforge.translation.translator import Translator

TUNING_IS_OFF = "Tuning on markers is off. A [projection.tuning] table turns it on."


def tuned_folder(workspace: Workspace, target: str) -> Path:
    """Where the translator that was tuned on markers for a target is."""
    return workspace.root / "models" / "markers" / target


@dataclass(frozen=True)
class LanguagePair:
    """A workspace's models, set for one pair of languages. A tuned one is freed with the pair."""

    models: ModelCache
    source: Language
    target: Language
    chosen: TranslatorSettings | None = None
    """Unset means the translator that the settings choose for this direction."""

    @classmethod
    def of(cls, models: ModelCache, target: str, source: str = SOURCE_LANGUAGE) -> "LanguagePair":
        """From the languages' codes."""
        return cls(models, models.workspace.language(source), models.workspace.language(target))

    @property
    def settings(self) -> ProjectionSettings:
        """The workspace's `[projection]` table."""
        return self.models.workspace.settings.projection

    @property
    def translator(self) -> AnyTranslator:
        """The translator for this direction, of whatever kind."""
        return translator_for(self.models, self.source, self.target, self.chosen)

    @property
    def is_covered(self) -> bool:
        """Whether a local model translates this way, so that there are probabilities."""
        return isinstance(self.translator, ByModel) and not self.translator.reason_unsupported

    @property
    def direction(self) -> Direction:
        """How to ask the local model for this direction."""
        return self._by_model.direction

    @property
    def model(self) -> "Translator":
        """The local model."""
        return self._by_model.open_model()

    @property
    def _by_model(self) -> ByModel:
        assert isinstance(self.translator, ByModel), "callers ask `is_covered` first"
        return self.translator

    @property
    def back(self) -> "LanguagePair":
        """The other way, with the same translator."""
        chosen = self.chosen or self.models.workspace.settings.translator_of(
            self.source.code, self.target.code
        )
        return LanguagePair(self.models, self.target, self.source, chosen)

    @property
    def aligner(self) -> "Aligner":
        """The encoder that aligns words."""
        from glotforge.tasks.projection.aligner import Aligner

        hub, name, layer = self.models.workspace.hub, self.settings.aligner, self.settings.aligner_layer
        return self.models.kept("aligner", lambda: Aligner(hub.fetch(name), layer))

    @cached_property
    def tuned(self) -> Path | None:
        """The folder of the translator tuned on markers, if the settings ask for one and there can be one."""
        workspace = self.models.workspace
        others = [code for code in (self.source.code, self.target.code) if code != SOURCE_LANGUAGE]
        if self.settings.tuning is None or len(others) != 1 or others[0] not in workspace.settings.targets:
            return None
        commit = workspace.lake.commit(PartitionId("marker_model", others[0]))
        if commit and not commit.rows and TUNING_IS_OFF not in commit.notes:
            return None
        folder = tuned_folder(workspace, others[0])
        if commit is None or not commit.rows or not folder.is_dir():
            raise ModelError(
                f"projection.tuning is set, but the translator has not been tuned for {others[0]}. "
                f"Tune it with `glotforge run -w {workspace.root} --select marker_model`."
            )
        self.models.require_intact(commit)
        return folder

    @cached_property
    def marker_translator(self) -> "Translator":
        """What reads marked sentences. Plain ones always go to the pretrained translator."""
        from glotforge.translation.translator import Translator

        pretrained = self.model
        if self.tuned is None:
            return pretrained
        files = TranslationModel(self.models.workspace.hub.fetch(str(self.tuned)), pretrained.files.tokenizer)
        return Translator(files, pretrained.beam_size, pretrained.cache_folder)

    def translate_marked(self, sentences: Sequence[str]) -> list[Translation]:
        """Unchecked, since the check would stumble on the markers."""
        if self.is_covered:
            return self.marker_translator.translate(sentences, self.direction, check=False)
        return self.translator.translate(sentences, check=False)

    @cached_property
    def scorer(self) -> "TranslationScorer":
        """Scores marked translations."""
        from glotforge.tasks.projection.scorer import TranslationScorer

        return TranslationScorer(self.marker_translator)

    def translations_of_spans(self, pairs: Iterable[Pair]) -> dict[str, str]:
        """The text of each span, and its translation when it stands alone, or itself if that fails."""
        phrases = list(dict.fromkeys(pair.source.phrase(*span) for pair in pairs for span in pair.ranges))
        translations = self.translator.translate(phrases)
        return {
            phrase: phrase if found.problem else found.text
            for phrase, found in zip(phrases, translations, strict=True)
        }
