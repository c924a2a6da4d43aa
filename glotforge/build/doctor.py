"""How a task has `glotforge doctor` try its models and files: the real code, on a few examples.

A task's `doctor.py` has `checks(workspace)`. Each check runs in a rehearsal, which leaves the tables, the
trained models and the cached results alone.
"""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from glotforge.build.context import BuildContext, DoesNotApply
from glotforge.build.stages import Stage
from glotforge.build.systems import Adapter, predictions
from glotforge.config.compute import Occupies
from glotforge.config.experiment import PREDICTIONS, Experiment, Task
from glotforge.executors.choice import LazyEngine
from glotforge.formats.rows import stream_rows
from glotforge.lake.commits import Commit, PartitionId
from glotforge.lake.schema import Row
from glotforge.lake.store import Lake, PinnedLake
from glotforge.stats.systems import TestSets
from glotforge.util.errors import InputError
from glotforge.workspace.datasets import DataFile
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache

SENTENCES = ("Ann sees the sea.", "Rain falls.")
FEWEST_EXAMPLES, TESTED_ITEMS, ATTEMPTS = 16, 2, 2
Examples = Callable[[Workspace, Experiment, int], Mapping[str, Sequence[Row]]]
"""By asset, the rows that stand in for an experiment's inputs: so many in each split of each source."""


@dataclass(frozen=True)
class Check:
    """`attempt` says what it found, or raises. With `DoesNotApply`, there was nothing to try."""

    name: str
    attempt: Callable[[Workspace], str]
    occupies: Occupies = "core"
    models: Sequence[str] = ()
    """The pretrained models that it runs. Any that no check names is tried alone."""


@dataclass(frozen=True, kw_only=True)
class _Rehearsal(Workspace):
    scratch: Path

    @property
    def cache_folder(self) -> Path:
        return self.scratch

    def model_folder(self, task: Task, experiment: str) -> Path:
        return self.scratch / "models" / task / experiment


class _ExampleLake(PinnedLake):
    def __init__(self, lake: Lake, examples: Mapping[str, Sequence[Row]]) -> None:
        super().__init__(lake, {})
        self._examples = examples

    def commit(self, partition: PartitionId) -> Commit | None:
        if (rows := self._examples.get(partition.asset)) is None:
            return super().commit(partition)
        return Commit(0, partition.key, len(rows), "", {}, {}, [], {})

    def rows(self, partition: PartitionId) -> Generator[Row, None, None]:
        is_example = partition.asset in self._examples
        yield from self._examples[partition.asset] if is_example else super().rows(partition)


@contextmanager
def rehearsal(workspace: Workspace) -> Iterator[Workspace]:
    """No cached result spares a model its work, and no server is asked for long."""
    (converted := workspace.cache_folder / "ctranslate2").mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="doctor-", dir=workspace.cache_folder) as scratch:
        Path(scratch, converted.name).symlink_to(converted)  # It takes minutes, and the run needs it too.
        view = _Rehearsal(workspace.root, workspace.settings, workspace.tables, scratch=Path(scratch))
        vars(view).update(hub=workspace.hub, checksums=workspace.checksums, lake=workspace.lake)
        servers = [("download",), *(("llm", "models", name) for name in workspace.settings.llm.models)]
        yield with_settings(view, {(*server, "attempts"): ATTEMPTS for server in servers})


def with_settings(workspace: Workspace, changes: Mapping[tuple[str, ...], object]) -> Workspace:
    """A copy with other values, each under the path of its keys."""

    def changed(table: Any, keys: tuple[str, ...], value: object) -> Any:
        update = {keys[0]: changed(dict(table)[keys[0]], keys[1:], value) if keys[1:] else value}
        return table | update if isinstance(table, dict) else table.model_copy(update=update)

    twin = copy(workspace)
    for keys, value in changes.items():
        vars(twin)["settings"] = changed(twin.settings, keys, value)
    return twin


def context_for(workspace: Workspace, stage: Stage, key: str = "") -> BuildContext:
    """For calling a stage's code outside a build."""
    inputs = stage.inputs(workspace, key)
    values = {f"setting {name}": v() if callable(v) else v for name, v in inputs.values.items()}
    partition, engine = PartitionId(stage.name, key or None), LazyEngine(workspace.settings)
    return BuildContext(workspace, inputs, values, partition, ModelCache(workspace), engine, is_forced=True)


def files_check(name: str, files: Iterable[DataFile], read: Callable[[Workspace, Path], Sized]) -> Check:
    """Reads those of the files that are there."""
    wanted = list(dict.fromkeys(files))

    def attempt(workspace: Workspace) -> str:
        paths = filter(None, (file.find(workspace) for file in wanted))
        if not (counts := [len(read(workspace, path)) for path in paths]):
            raise DoesNotApply("There is no file to read.")
        return f"{sum(counts):,} sentences in {len(counts)} of {len(wanted)} files"

    return Check(name, attempt)


def experiment_checks(
    workspace: Workspace, adapter: Adapter, training: Stage, testing: Stage, examples: Examples
) -> Iterator[Check]:
    """For each of a task's experiments: train on a batch, save the model, load it and have it answer."""
    for name in workspace.settings.experiments_of(adapter.task):
        if workspace.settings.experiments[name].architecture == PREDICTIONS:
            yield Check(f"experiment {name}", partial(_read_answers, adapter, testing, name))
            continue
        models = training.inputs(workspace, workspace.settings.first_run(name)).models
        attempt = partial(_train_and_test, adapter, training, testing, examples, name)
        yield Check(f"experiment {name}", attempt, "device", models)


def _train_and_test(
    adapter: Adapter, training: Stage, testing: Stage, examples: Examples, name: str, workspace: Workspace
) -> str:
    experiment, run = workspace.settings.experiments[name], workspace.settings.first_run(name)
    count = math.ceil(max(experiment.batch_size, FEWEST_EXAMPLES) / max(1, len(experiment.data)))
    brief = {"epochs": 1, "validations": 1, "max_validation": FEWEST_EXAMPLES}
    changes = brief | {"max_examples": dict.fromkeys(experiment.data, count)}
    workspace = with_settings(workspace, {("experiments", name, key): v for key, v in changes.items()})
    rows = dict(examples(workspace, experiment, count))
    vars(workspace)["lake"] = _ExampleLake(workspace.lake, rows)
    rows[training.name] = list(training.compute(context_for(workspace, training, run)))
    learned = sum(source["count"] for row in rows[training.name] for source in row["examples"])

    def few_items(context: BuildContext, tested: Experiment) -> TestSets:
        filled = [item for item in adapter.test_sets(context, tested).items() if item[1]]
        return {test_set: items[:TESTED_ITEMS] for test_set, items in filled[:1]}

    done = f"{experiment.architecture}: " + (f"trained on {learned} examples, " if learned else "")
    try:
        answers = predictions(context_for(workspace, testing, run), replace(adapter, test_sets=few_items))
        return f"{done}answered {len(list(answers))}"
    except DoesNotApply:
        if not learned:
            raise
        return f"{done}and has nothing to be tested on"


def _read_answers(adapter: Adapter, testing: Stage, name: str, workspace: Workspace) -> str:
    """They can be matched with the test sets only once those are built."""
    count, is_matched = 0, all(map(workspace.lake.commit, adapter.inputs(workspace).needs))
    vars(workspace)["lake"] = _ExampleLake(workspace.lake, {f"{adapter.task}_model": [{}]})
    for run in workspace.settings.runs_of(name):
        context = context_for(workspace, testing, run)
        if not context.inputs.files:
            path = workspace.settings.experiments[name].path
            raise InputError(f"experiments.{name} names {path}, and {run} has no such file. Put it there.")
        in_file = stream_rows(context.inputs.files[0], ("id", adapter.question.answer), text="id")
        count += sum(1 for _ in (predictions(context, adapter) if is_matched else in_file))
    return f"{count:,} answers" + ("" if is_matched else ", whose test sets are not built yet")
