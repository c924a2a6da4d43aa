"""The settings of sentence ordering."""

from typing import ClassVar

from glotforge.models.settings import Experiment
from glotforge.validation import Section


class OrderingSettings(Section):
    """The `[ordering]` table."""


class OrderingExperiment(Experiment):
    """An experiment in sentence ordering."""

    ARCHITECTURES: ClassVar[tuple[str, ...]] = ("one-pass",)
