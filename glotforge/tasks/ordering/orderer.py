"""What every ordering system does, and how one is made or opened. PyTorch is imported only for encoders."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from glotforge.config.ordering import SENTENCE_ORDER
from glotforge.tasks.ordering.baselines import RandomOrderer, SimilarityOrderer
from glotforge.util.errors import ModelError

if TYPE_CHECKING:
    from glotforge.tasks.ordering.trainable import TrainableOrderer


class Orderer(Protocol):
    """A trained model or a baseline."""

    def order(self, stories: Sequence[Sequence[str]]) -> list[list[int]]:
        """For each story, the indexes of its sentences from first to last."""


def trainable_class(architecture: str) -> type["TrainableOrderer"]:
    """The model that an architecture's name stands for."""
    from glotforge.tasks.ordering.linked import LinkedOrderer
    from glotforge.tasks.ordering.one_pass import OnePassOrderer
    from glotforge.tasks.ordering.pairwise import PairwiseOrderer
    from glotforge.tasks.ordering.pointer import PointerOrderer

    classes: dict[str, type[TrainableOrderer]] = {
        "linked-pointer": PointerOrderer,
        "one-pass-linked": LinkedOrderer,
        "one-pass": OnePassOrderer,
        "pairwise": PairwiseOrderer,
    }
    return classes[architecture]


def load_orderer(folder: Path) -> Orderer:
    """The system in an experiment's folder, as it was trained, whatever glotforge.toml says now."""
    try:
        experiment = json.loads((folder / "experiment.json").read_bytes())
        architecture = experiment["architecture"]
        if architecture == "random":
            return RandomOrderer.load(folder)
        if architecture == "similarity":
            return SimilarityOrderer.load(folder)
        from glotforge.tasks.ordering.reranking import JudgedOrderer, RerankedOrderer

        if architecture == SENTENCE_ORDER:
            return JudgedOrderer.load(folder)
        return (RerankedOrderer if experiment.get("reranker") else trainable_class(architecture)).load(folder)
    except (OSError, ValueError, KeyError) as error:
        raise ModelError(
            f"The model in {folder} is damaged ({type(error).__name__}: {error}). "
            "Make it again with `glotforge run --select ordering_model`."
        ) from error
