"""The settings of readability."""

from typing import ClassVar

from glotforge.models.settings import Experiment
from glotforge.validation import Section


class ReadabilitySettings(Section):
    """The `[readability]` table."""


class ReadabilityExperiment(Experiment):
    """An experiment in readability."""

    ARCHITECTURES: ClassVar[tuple[str, ...]] = ("frozen-ridge",)
