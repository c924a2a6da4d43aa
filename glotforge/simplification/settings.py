"""The settings of simplification."""

from typing import ClassVar

from glotforge.models.settings import Experiment
from glotforge.validation import Section


class SimplificationSettings(Section):
    """The `[simplification]` table."""


class SimplificationExperiment(Experiment):
    """An experiment in simplification."""

    ARCHITECTURES: ClassVar[tuple[str, ...]] = ("seq2seq",)
