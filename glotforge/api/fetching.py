"""Says what a run will download, and downloads it ahead, so that the run needs no network."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from glotforge.build.building import describe
from glotforge.build.inputs import Inputs
from glotforge.build.plan import Plan
from glotforge.build.status import at_a_glance, inputs_of
from glotforge.catalogue import STAGES
from glotforge.config.experiment import experiment_name
from glotforge.download.catalogue import DATASETS
from glotforge.download.datasets import fetch_dataset
from glotforge.lake.commits import PartitionId
from glotforge.wikipedia.download.sizes import approximate_dump_bytes
from glotforge.workspace.datasets import not_downloaded
from glotforge.workspace.folder import Workspace

ROUGH_MODEL_BYTES = {
    "FacebookAI/xlm-roberta-base": 1.1e9,
    "FacebookAI/roberta-base": 0.5e9,
    "FacebookAI/roberta-large": 1.4e9,
    "albert/albert-base-v2": 0.05e9,
    "distilbert/distilgpt2": 0.35e9,
    "dslim/bert-base-NER": 0.43e9,
    "facebook/nllb-200-distilled-1.3B": 5.5e9,
    "google-bert/bert-base-cased": 0.44e9,
    "google-bert/bert-base-multilingual-cased": 0.72e9,
    "google/mt5-base": 2.3e9,
    "google-t5/t5-small": 0.24e9,
    "microsoft/mdeberta-v3-base": 1.3e9,
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": 0.48e9,
}


@dataclass(frozen=True)
class Downloads:
    """`rough_bytes` is by kind. `unsized` names the rest."""

    rough_bytes: dict[str, float]
    unsized: list[str]

    def __str__(self) -> str:
        parts = [f"{size_text(size)} of {kind}" for kind, size in self.rough_bytes.items() if size]
        return ", ".join([*parts, *self.unsized])


def size_text(count: float) -> str:
    """Bytes, for reading."""
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{max(1, count / 1e6):.0f} MB"


def downloads_for(workspace: Workspace, partitions: Sequence[PartitionId]) -> Downloads:
    """What these need that is not on this machine. No network is used."""
    workspace, download = at_a_glance(workspace), workspace.settings.download
    inputs = [inputs_of(STAGES, partition, workspace) for partition in partitions]
    wanted = _models_of(inputs)
    absent = [name for name, weights in wanted.items() if workspace.hub.lacks(name, weights=weights)]
    wikis = [str(one.key) for one in partitions if STAGES[one.asset].occupies == "download"]
    sizes: dict[str, dict[str, float | None]] = {
        "models": {name: ROUGH_MODEL_BYTES.get(name.partition("@")[0]) for name in absent if wanted[name]},
        "tokenizers": {f"the tokenizer of {name}": None for name in absent if not wanted[name]},
        "dumps": {
            f"the dump of {code}": approximate_dump_bytes(code, download.page_limit, download.kind)
            for code in wikis
            if workspace.downloads_wiki(code) and not workspace.wiki_files(code)
        },
        "data sets": {name: DATASETS[name].approximate_bytes for name in _datasets_of(inputs, workspace)},
    }
    unsized = [name for of_kind in sizes.values() for name, size in of_kind.items() if size is None]
    revisions = filter(None, (one.values.get("segmentation.revision") for one in inputs))
    if any(revision() is None for revision in revisions):
        unsized.append("Stanza's tokenizers")
    return Downloads({kind: sum(filter(None, each.values())) for kind, each in sizes.items()}, unsized)


def describe_plan(workspace: Workspace, plan: Plan) -> str:
    """How much it will download and train, in a sentence each."""
    downloads = str(downloads_for(workspace, list(plan.steps)))
    trainings = [plan.steps[one] for one in plan.steps if _trains(one, workspace)]
    certain = sum(step.is_certain for step in trainings)
    maybe = f", and up to {len(trainings) - certain} more" if len(trainings) > certain else ""
    return (
        f"The run will download {f'roughly {downloads}' if downloads else 'nothing'}. "
        f"It will train {certain} model{'s' * (certain != 1)}{maybe}."
    )


def fetch(
    workspace: Workspace, partitions: Sequence[PartitionId], *, dumps: bool = True
) -> Iterator[tuple[str, str]]:
    """Download all that these need, and run their stages' checks. Yields what failed and why, and goes on."""
    failed: dict[str, str] = {}

    def attempt(name: str, action: Callable[[], object]) -> Iterator[tuple[str, str]]:
        try:
            action()
        except Exception as error:
            if describe(error) not in failed.values():
                yield name, describe(error)
            failed[name] = describe(error)

    view, settings = at_a_glance(workspace), workspace.settings
    inputs = {partition: inputs_of(STAGES, partition, view) for partition in partitions}
    for name, weights in _models_of(list(inputs.values())).items():
        yield from attempt(name, partial(workspace.hub.fetch, name, weights=weights))
    for name in _datasets_of(list(inputs.values()), view):
        yield from attempt(name, partial(fetch_dataset, name, settings.download, workspace.data_folder))
    for partition, own in inputs.items():
        stage, datasets = STAGES[partition.asset], (file.dataset for file in own.datasets)
        if failed.keys() & {*own.models, *own.tokenizers, *datasets}:
            continue  # Its check would only wait for the same server again.
        is_download = dumps and stage.occupies == "download"
        for hook in filter(None, (stage.inputs, stage.check, stage.prepare if is_download else None)):
            yield from attempt(str(partition), partial(hook, workspace, partition.key or ""))


def _models_of(inputs: Sequence[Inputs]) -> dict[str, bool]:
    """Whether each one's weights are needed."""
    tokenizers = {name: False for one in inputs for name in one.tokenizers}
    return tokenizers | {name: True for one in inputs for name in one.models}


def _datasets_of(inputs: Sequence[Inputs], workspace: Workspace) -> list[str]:
    return not_downloaded(workspace, (file for one in inputs for file in one.datasets))


def _trains(partition: PartitionId, workspace: Workspace) -> bool:
    """A baseline, a given system and a training that is switched off have a partition, and nothing to fit."""
    stage = STAGES[partition.asset]
    if stage.kind == "experiments" and stage.trains:
        experiment = workspace.settings.experiments[experiment_name(partition.key or "")]
        return experiment.is_trained and bool(experiment.data)
    return stage.trains and bool(inputs_of(STAGES, partition, workspace).models)
