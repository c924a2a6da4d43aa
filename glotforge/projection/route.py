"""The models that carry spans from one language to another. None is opened until a method asks for it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from glotforge.languages import Language
from glotforge.models.shelf import Shelf
from glotforge.translation.directions import Direction, TranslationModel

if TYPE_CHECKING:
    from glotforge.projection.aligner import Aligner
    from glotforge.projection.scorer import TranslationScorer


class Toolkit:
    """A workspace's models for projection, whatever the languages."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.workspace = shelf.workspace
        self.settings = shelf.workspace.settings.projection

    @cached_property
    def coverage(self) -> TranslationModel:
        """The translator's small files, which say what it covers."""
        return TranslationModel.fetch(self.workspace.hub, self.workspace.settings.translation, weights=False)

    @cached_property
    def aligner(self) -> "Aligner":
        """The encoder that aligns words."""
        from glotforge.projection.aligner import Aligner

        return Aligner(self.workspace.hub.fetch(self.settings.aligner), self.settings.aligner_layer)

    @cached_property
    def scorer(self) -> "TranslationScorer":
        from glotforge.projection.scorer import TranslationScorer

        return TranslationScorer(self.shelf.translator)


@dataclass(frozen=True)
class Route:
    """The toolkit, set for one pair of languages."""

    toolkit: Toolkit
    source: Language
    target: Language

    @property
    def is_covered(self) -> bool:
        """Whether the translator goes this way."""
        return self.toolkit.coverage.covers(self.source, self.target)

    @property
    def direction(self) -> Direction:
        """How to ask the translator for this direction."""
        return self.toolkit.coverage.direction(self.source, self.target)
