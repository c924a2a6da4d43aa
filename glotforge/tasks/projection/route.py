"""The models that carry spans from one language to another. None is opened until a method asks for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.config.projection import ProjectionSettings
from glotforge.lake.commits import PartitionId
from glotforge.languages import Language
from glotforge.tasks.projection.pairs import Pair
from glotforge.translation.directions import Direction, TranslationModel
from glotforge.util.errors import ModelError
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache

if TYPE_CHECKING:
    from glotforge.tasks.projection.aligner import Aligner
    from glotforge.tasks.projection.scorer import TranslationScorer
    from glotforge.translation.translator import Translator


def tuned_folder(workspace: Workspace, target: str) -> Path:
    """Where the translator that was tuned on markers for a target is."""
    return workspace.root / "models" / "markers" / target


@dataclass(frozen=True)
class LanguagePair:
    """A workspace's models, set for one pair of languages."""

    models: ModelCache
    source: Language
    target: Language

    @property
    def settings(self) -> ProjectionSettings:
        """The workspace's `[projection]` table."""
        return self.models.workspace.settings.projection

    @property
    def coverage(self) -> TranslationModel:
        """The translator's small files, which say what it covers."""
        workspace = self.models.workspace
        return self.models.kept(
            "translator's coverage",
            lambda: TranslationModel.fetch(workspace.hub, workspace.settings.translation, weights=False),
        )

    @property
    def is_covered(self) -> bool:
        """Whether the translator goes this way."""
        return self.coverage.covers(self.source, self.target)

    @property
    def direction(self) -> Direction:
        """How to ask the translator for this direction."""
        return self.coverage.direction(self.source, self.target)

    @property
    def back(self) -> "LanguagePair":
        """The other way."""
        return LanguagePair(self.models, self.target, self.source)

    @property
    def aligner(self) -> "Aligner":
        """The encoder that aligns words."""
        from glotforge.tasks.projection.aligner import Aligner

        hub, settings = self.models.workspace.hub, self.settings
        return self.models.kept(
            "aligner", lambda: Aligner(hub.fetch(settings.aligner), settings.aligner_layer)
        )

    @cached_property
    def tuned(self) -> Path | None:
        """The folder of the translator tuned on markers, if the settings ask for one and there can be one."""
        workspace = self.models.workspace
        others = [code for code in (self.source.code, self.target.code) if code != SOURCE_LANGUAGE]
        if self.settings.tuning is None or len(others) != 1 or others[0] not in workspace.settings.targets:
            return None
        commit = workspace.lake.commit(PartitionId("marker_model", others[0]))
        # A partition is also empty when it was built with tuning off.
        was_tuning_on = commit and commit.fingerprint.get("setting projection.tuning.epochs")
        if commit and was_tuning_on and not commit.rows:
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

        pretrained = self.models.translator
        if self.tuned is None:
            return pretrained
        files = TranslationModel(self.models.workspace.hub.fetch(str(self.tuned)), pretrained.files.tokenizer)
        # Only the latest is kept: each target has its own, and they may be large.
        latest: dict[str, Translator] = self.models.kept("tuned translator", dict)
        if files.model.revision not in latest:
            latest.clear()
            latest[files.model.revision] = Translator(files, pretrained.beam_size, pretrained.cache_folder)
        return latest[files.model.revision]

    @cached_property
    def scorer(self) -> "TranslationScorer":
        """Scores marked translations."""
        from glotforge.tasks.projection.scorer import TranslationScorer

        latest: list[TranslationScorer] = self.models.kept("scorer", list)
        if not latest or latest[0].translator is not self.marker_translator:
            latest[:] = [TranslationScorer(self.marker_translator)]
        return latest[0]

    def translations_of_spans(self, pairs: Iterable[Pair]) -> dict[str, str]:
        """The text of each span, and its translation when it stands alone, or itself if that fails."""
        phrases = list(dict.fromkeys(pair.source.phrase(*span) for pair in pairs for span in pair.stretches))
        translations = self.models.translator.translate(phrases, self.direction)
        return {phrase: found.text or phrase for phrase, found in zip(phrases, translations, strict=True)}
