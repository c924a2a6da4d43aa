"""Opens a rater of any kind by its name."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from glotforge.models.shelf import Shelf


class Rater(Protocol):
    """Gives sentences a score from 1 (A1) to 6 (C2)."""

    def rate(self, sentences: Sequence[str], language: str) -> list[float]: ...

    def knows(self, language: str) -> bool:
        """Whether it was fitted to rated sentences of the language."""


def open_rater(shelf: "Shelf", name: str | None) -> Rater:
    """The rater of an experiment. None means the default one."""
    folder = shelf.trained("readability", name)
    from glotforge.readability.rater import RidgeRater

    return RidgeRater.load(folder, shelf.workspace.hub)
