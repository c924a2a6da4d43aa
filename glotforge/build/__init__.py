"""What a partition is made from, whether it is stale, and the plan of a run. Stages use the names below."""

from glotforge.build.context import BuildContext, DoesNotApply
from glotforge.build.inputs import Inputs, each, keys_under
from glotforge.build.partitions import CORPORA, TARGETS, WIKIS, Partitions
from glotforge.build.stages import stage
from glotforge.build.training import Training

__all__ = [
    "CORPORA",
    "TARGETS",
    "WIKIS",
    "BuildContext",
    "DoesNotApply",
    "Inputs",
    "Partitions",
    "Training",
    "each",
    "keys_under",
    "stage",
]
