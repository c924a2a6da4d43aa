"""The settings of sentence ordering."""

from typing import ClassVar, Self

from pydantic import NonNegativeInt, PositiveInt, model_validator

from glotforge.config.experiment import Experiment
from glotforge.formats.toml import Section

BASELINES = ("random", "similarity")
LINKED, SENTENCE_ORDER = "one-pass-linked", "sentence-order"
WHOLE_WIKI = "-all"  # The test set `es-all` is every Spanish story, of whichever split.
USUAL_SETS = "*"  # In `test_sets`: every set but the whole wikis.


class OrderingSettings(Section):
    """The `[ordering]` table."""


class OrderingExperiment(Experiment):
    """An experiment in sentence ordering."""

    ARCHITECTURES: ClassVar[tuple[str, ...]] = (
        "linked-pointer",
        LINKED,
        "one-pass",
        "pairwise",
        SENTENCE_ORDER,
        *BASELINES,
    )
    TESTING_KEYS = ("test_sets",)

    balance_lengths: bool | None = None
    """Fill the caps evenly from each story length: long stories are rare, yet most of the score."""
    frozen_layers: NonNegativeInt | None = None
    """The encoder's lowest layers, left untrained."""
    pairs_per_story: PositiveInt | None = None
    """For `pairwise`, whose `batch_size` also counts pairs."""
    reranker: str | None = None
    """For `one-pass-linked`: an ALBERT in the stories' language, which settles the pairs left in doubt."""
    test_sets: tuple[str, ...] = (USUAL_SETS,)

    @property
    def pretrained(self) -> list[str]:
        return [*super().pretrained, *([self.reranker] if self.reranker else [])]

    @property
    def judge(self) -> str | None:
        """The ALBERT that reads pairs of sentences, if there is one."""
        return self.encoder if self.architecture == SENTENCE_ORDER else self.reranker

    @property
    def is_baseline(self) -> bool:
        """Whether it learns nothing."""
        return self.architecture in BASELINES

    @property
    def is_trained(self) -> bool:
        return super().is_trained and not self.is_baseline

    @model_validator(mode="after")
    def _suits_its_architecture(self) -> Self:
        if self.is_baseline and self.data:
            raise ValueError(f"the {self.architecture} baseline is not trained. Remove data.")
        if self.architecture == "random" and self.encoder:
            raise ValueError("the random baseline reads nothing. Remove encoder.")
        if self.pairs_per_story and self.architecture != "pairwise":
            raise ValueError("pairs_per_story is for the pairwise architecture. Remove it.")
        if self.reranker and self.architecture != LINKED:
            raise ValueError(f"reranker is for the {LINKED} architecture. Remove it.")
        if self.architecture == SENTENCE_ORDER and (self.layers or self.frozen_layers):
            raise ValueError(
                f"{SENTENCE_ORDER} reads every layer and trains none. Remove the keys for layers."
            )
        if self.layers and (self.frozen_layers or 0) > self.layers:
            raise ValueError(f"frozen_layers is above layers ({self.layers}). Lower it.")
        for source in self.data:
            if source + WHOLE_WIKI in self.test_sets:
                raise ValueError(
                    f"test_sets holds {source}{WHOLE_WIKI}, which has the stories that it trains on. "
                    f"Test on {source} instead."
                )
        return self
