"""The models that carry spans from one language to another. None is opened until a method asks for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from glotforge.errors import ModelError
from glotforge.lake.commits import Address
from glotforge.lake.store import Lake
from glotforge.languages import Language
from glotforge.models.shelf import Shelf
from glotforge.projection.pairs import Pair
from glotforge.projection.settings import ProjectionSettings
from glotforge.translation.directions import Direction, TranslationModel
from glotforge.workspace.folder import Workspace
from glotforge.workspace.settings import SOURCE_LANGUAGE

if TYPE_CHECKING:
    from glotforge.projection.aligner import Aligner
    from glotforge.projection.scorer import TranslationScorer
    from glotforge.translation.translator import Translator


def tuned_folder(workspace: Workspace, target: str) -> Path:
    """Where the translator that was tuned on markers for a target is."""
    return workspace.root / "models" / "markers" / target


@dataclass(frozen=True)
class Route:
    """A workspace's models, set for one pair of languages."""

    shelf: Shelf
    source: Language
    target: Language

    @property
    def settings(self) -> ProjectionSettings:
        """The workspace's `[projection]` table."""
        return self.shelf.workspace.settings.projection

    @property
    def coverage(self) -> TranslationModel:
        """The translator's small files, which say what it covers."""
        workspace = self.shelf.workspace
        return self.shelf.kept(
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
    def back(self) -> "Route":
        """The other way."""
        return Route(self.shelf, self.target, self.source)

    @property
    def aligner(self) -> "Aligner":
        """The encoder that aligns words."""
        from glotforge.projection.aligner import Aligner

        hub, settings = self.shelf.workspace.hub, self.settings
        return self.shelf.kept(
            "aligner", lambda: Aligner(hub.fetch(settings.aligner), settings.aligner_layer)
        )

    @cached_property
    def tuned(self) -> Path | None:
        """The folder of the translator tuned on markers, if the settings ask for one and there can be one."""
        workspace = self.shelf.workspace
        others = [code for code in (self.source.code, self.target.code) if code != SOURCE_LANGUAGE]
        if self.settings.tuning is None or len(others) != 1 or others[0] not in workspace.settings.targets:
            return None
        commit = Lake.of(workspace).commit(Address("marker_model", others[0]))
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
        self.shelf.require_intact(commit)
        return folder

    @cached_property
    def marker_translator(self) -> "Translator":
        """What reads marked sentences. Plain ones always go to the pretrained translator."""
        from glotforge.translation.translator import Translator

        pretrained = self.shelf.translator
        if self.tuned is None:
            return pretrained
        files = TranslationModel(self.shelf.workspace.hub.fetch(str(self.tuned)), pretrained.files.tokenizer)
        # Only the latest is kept: each target has its own, and they may be large.
        latest: dict[str, Translator] = self.shelf.kept("tuned translator", dict)
        if files.model.revision not in latest:
            latest.clear()
            latest[files.model.revision] = Translator(files, pretrained.beam_size, pretrained.cache_folder)
        return latest[files.model.revision]

    @cached_property
    def scorer(self) -> "TranslationScorer":
        """Scores marked translations."""
        from glotforge.projection.scorer import TranslationScorer

        latest: list[TranslationScorer] = self.shelf.kept("scorer", list)
        if not latest or latest[0].translator is not self.marker_translator:
            latest[:] = [TranslationScorer(self.marker_translator)]
        return latest[0]

    def translations_of_spans(self, pairs: Iterable[Pair]) -> dict[str, str]:
        """The text of each span, and its translation when it stands alone, or itself if that fails."""
        phrases = list(dict.fromkeys(pair.source.phrase(*span) for pair in pairs for span in pair.stretches))
        translations = self.shelf.translator.translate(phrases, self.direction)
        return {phrase: found.text or phrase for phrase, found in zip(phrases, translations, strict=True)}
