"""Makes the rater that an experiment describes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from glotforge.build.training import BUNDLED
from glotforge.config.experiment import PUBLISHED
from glotforge.config.readability import KERNEL, RIDGE, RSRS, ReadabilityExperiment
from glotforge.models.hub import Hub, Pretrained
from glotforge.models.loading import check_encoder
from glotforge.models.training import CurvePoint
from glotforge.tasks.readability.checkpoint import CheckpointRater, levels_of
from glotforge.tasks.readability.kernel_rater import KernelRater
from glotforge.tasks.readability.layer_means import LayerMeans
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.ridge import RidgeRater
from glotforge.tasks.readability.rsrs import RsrsRater
from glotforge.tasks.readability.word_losses import is_masked_model
from glotforge.util.result_cache import ResultCache

TrainedRater = RidgeRater | KernelRater | CheckpointRater | RsrsRater


def check_models(experiment: ReadabilityExperiment, hub: Hub) -> None:
    """Refuse a pretrained model that the architecture cannot use."""
    if experiment.architecture == PUBLISHED:
        levels_of(hub.fetch(experiment.encoder))
    elif experiment.architecture == RSRS:
        is_masked_model(hub.fetch(experiment.encoder))
    else:
        for name, layers in _encoders(experiment):
            check_encoder(name, hub.fetch(name).folder, layers)


def train_rater(
    experiment: ReadabilityExperiment,
    training: Sequence[RatedSentence],
    validation: Sequence[RatedSentence],
    hub: Hub,
    *,
    seed: int = 1,
    cache: ResultCache | None = None,
    checkpoint: Path | None = None,
) -> tuple[TrainedRater, list[CurvePoint]]:
    """The rater, and its learning curve if it has one. `cache` keeps the frozen encoders' vectors."""
    encoder = hub.fetch(experiment.encoder)
    if experiment.architecture == KERNEL:
        encoders = [LayerMeans(hub.fetch(name), layers, cache) for name, layers in _encoders(experiment)]
        examples = [*training, *validation] if experiment.train_on_validation else training
        return KernelRater.fit(encoders, examples), []
    if experiment.architecture == RIDGE:
        return RidgeRater.fit(encoder, experiment.layers, training, validation), []
    if experiment.architecture == RSRS:
        return RsrsRater.fit(encoder, training), []
    rater = CheckpointRater.untrained(encoder, experiment, seed)
    return rater, rater.fit(training, validation, experiment, seed, checkpoint)


@dataclass(frozen=True, kw_only=True)
class _WithBundled(Hub):
    """Takes a frozen encoder from a model's folder, if it has one."""

    folder: Path

    def fetch_revision(self, name: str, revision: str) -> Pretrained:
        bundled = self.folder / BUNDLED / revision
        return (
            Pretrained(name, revision, bundled)
            if bundled.is_dir()
            else super().fetch_revision(name, revision)
        )


def load_rater(folder: Path, architecture: str, hub: Hub, cache: ResultCache | None = None) -> TrainedRater:
    """A stored rater."""
    hub = _WithBundled(hub.base, hub.checksums, hub.pins, folder=folder)
    if architecture == KERNEL:
        return KernelRater.load(folder, hub, cache)
    if architecture == RIDGE:
        return RidgeRater.load(folder, hub)
    if architecture == RSRS:
        return RsrsRater.load(folder, hub)
    return CheckpointRater.load(folder, hub)


def _encoders(experiment: ReadabilityExperiment) -> list[tuple[str, int | None]]:
    return [(experiment.encoder, experiment.layers), *sorted((experiment.more_encoders or {}).items())]
