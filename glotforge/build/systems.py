"""Tests any system on any task: a model of ours, a checkpoint, a user's function or a file of answers."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from glotforge.build.answers import INPUT_ID, Item, Question, ask_function, read_file
from glotforge.build.context import BuildContext, DoesNotApply
from glotforge.build.experiments import given_inputs, runs_of
from glotforge.build.freshness import VERSION
from glotforge.build.inputs import Inputs, each
from glotforge.build.stages import Compute, Stage, stage
from glotforge.config.experiment import PREDICTIONS, PYTHON, Experiment, Task, experiment_name, seed_of
from glotforge.executors.choice import LazyEngine
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.stats.systems import System, TestSets, grouped
from glotforge.util.errors import InputError, TableError
from glotforge.util.hashing import digest
from glotforge.util.progress import log, progress
from glotforge.util.user_code import load_function, split_reference
from glotforge.workspace.datasets import download_missing
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache
from glotforge.workspace.provenance import Provenance, Source

Predict = Callable[[list[Item]], Sequence[Any]]
"""One answer for each item of a test set."""
_SEED, _DEFAULT = "seed of the run", "default experiment"
_BATCH = "batch_id"


@dataclass(frozen=True)
class Adapter:
    """What one task adds to this."""

    task: Task
    question: Question
    inputs: Callable[[Workspace], Inputs]
    """What its test sets are made from."""
    test_sets: Callable[[BuildContext, Any], TestSets]
    """Items with their gold, within the caps: those that an experiment is tested on, or with None, all."""
    open_model: Callable[[BuildContext, Any, Path], Predict]
    """An experiment's model, given its folder."""
    source: Callable[[Provenance, Row], Source]
    model_settings: Sequence[str] = ()
    """The settings that change a model's answers."""

    def items(self, context: BuildContext, experiment: Experiment | None = None) -> TestSets:
        """Each gains its test set and an id. That is a hash of what is shown, so it gives nothing away."""
        test_sets: TestSets = {}
        for name, items in self.test_sets(context, experiment).items():
            seen: Counter[str] = Counter()
            for item in items:
                id_ = f"{name}/{digest([item[field] for field in self.question.shown])[:12]}"
                seen[id_] += 1
                id_ += f"-{seen[id_]}" if seen[id_] > 1 else ""
                test_sets.setdefault(name, []).append({"id": id_, **item, "test_set": name, INPUT_ID: id_})
        return test_sets


def items_to_test(workspace: Workspace, adapter: Adapter) -> TestSets:
    """Outside a build: all that a user's system is tested on, with the gold."""
    inputs, asset = adapter.inputs(workspace), f"{adapter.task}_predictions"
    if absent := sorted({one.asset for one in inputs.needs if workspace.lake.commit(one) is None}):
        selected = " ".join(f"--select {name}" for name in absent)
        raise TableError(
            f"The test sets are not built yet. Run `glotforge run -w {workspace.root} {selected}`."
        )
    faults = download_missing(workspace, inputs.datasets, needs_all=False)
    values = {f"setting {name}": value for name, value in inputs.values.items()}
    engine = LazyEngine(workspace.settings)
    context = BuildContext(workspace, inputs, values, PartitionId(asset), ModelCache(workspace), engine)
    for fault in faults:
        context.note(fault)
    return adapter.items(context)


def predictions_stage(
    adapter: Adapter, more: Callable[[Workspace, str], Inputs] | None = None, **options: Any
) -> Callable[[Compute], Stage]:
    """Declare a stage with a partition for each run. `more` is what else a trained experiment's needs."""

    def inputs(workspace: Workspace, run: str) -> Inputs:
        name = experiment_name(run)
        experiment = workspace.settings.experiments[name]
        keys = [f"experiments.{name}.{key}" for key in ("task", "architecture", *experiment.TESTING_KEYS)]
        own = Inputs(needs=[PartitionId(f"{adapter.task}_model", run)], settings=keys)
        if experiment.architecture in (PREDICTIONS, PYTHON):
            seed = seed_of(run, workspace.settings.seed) if experiment.seeds else None
            path = _file_of(workspace, experiment, seed)
            own |= Inputs(files=[path] if path.is_file() else [], values={_SEED: seed})
        else:
            own |= Inputs(settings=adapter.model_settings)
        if experiment.is_scored_only:
            own |= given_inputs(workspace, name)
        elif more:
            own |= more(workspace, name)
        return own | adapter.inputs(workspace)

    return stage(inputs, partitions=runs_of(adapter.task), occupies="device", **options)


def _file_of(workspace: Workspace, experiment: Experiment, seed: int | None) -> Path:
    named = split_reference(experiment.entry)[0] if experiment.entry else str(experiment.path)
    return workspace.root / Path(named.replace("{seed}", str(seed))).expanduser()


def predictions(context: BuildContext, adapter: Adapter) -> Iterator[Row]:
    """Each test item with the run's answer.

    A test set is one batch, so its answers depend on no other's. Those of the last build are kept
    if the system and the batch are the same.
    """
    if not context.has_rows(f"{adapter.task}_model", context.key):
        raise DoesNotApply("The model was not trained, so there is nothing to test.")
    experiment, question = context.settings.experiments[experiment_name(context.key)], adapter.question
    test_sets = adapter.items(context, experiment)
    if not test_sets:
        raise DoesNotApply("There is nothing to test on.")
    if experiment.architecture == PREDICTIONS:
        answers = read_file(_required_file(context, experiment), question, test_sets, context.note)
        for name, given in answers.items():
            yield from _rows(context, question, test_sets[name], given)
        return
    system, kept = _identity(context, adapter, experiment), _last_answers(context, question)
    opened = cache(partial(_open, context, adapter, experiment))
    with progress(f"testing {context.key}", sum(map(len, test_sets.values()))) as advance:
        for name, items in test_sets.items():
            batch = digest([system, [[item[key] for key in ("id", *question.shown)] for item in items]])[:16]
            if batch in kept:
                log.debug("  %s is unchanged, so its answers are kept", name)
            found = [kept[batch][item["id"]] for item in items] if batch in kept else opened()(items)
            yield from (row | {_BATCH: batch} for row in _rows(context, question, items, found))
            advance(len(items))


def _rows(context: BuildContext, question: Question, items: list[Item], answers: Sequence[Any]) -> list[Row]:
    pairs = zip(items, answers, strict=True)
    return [item | {"experiment": context.key, question.answer: answer} for item, answer in pairs]


def _required_file(context: BuildContext, experiment: Experiment) -> Path:
    path = _file_of(context.workspace, experiment, context.value(_SEED))
    if not path.is_file():
        name = experiment_name(context.key)
        raise InputError(
            f"experiments.{name} names {path}, which is not a file. Put it there, or correct that."
        )
    return path


def _identity(context: BuildContext, adapter: Adapter, experiment: Experiment) -> list[Any]:
    """The part of the fingerprint that is about the system, and not about what it is tested on."""
    names = [VERSION, f"input {adapter.task}_model[{context.key}]", f"setting {_SEED}"]
    names += [f"setting {key}" for key in adapter.model_settings]
    names += [f"setting experiments.{experiment_name(context.key)}.{key}" for key in ("entry", "prompt")]
    files = [_required_file(context, experiment)] if experiment.architecture == PYTHON else []
    return [*map(context.fingerprint.get, names), *map(context.workspace.checksums.of, files)]


def _last_answers(context: BuildContext, question: Question) -> dict[str, dict[str, Any]]:
    """By batch and id."""
    kept: dict[str, dict[str, Any]] = {}
    with suppress(TableError):  # Damage is a reason for this very build.
        for row in [] if context.is_forced else list(context.lake.rows(context.partition)):
            kept.setdefault(row[_BATCH], {})[row["id"]] = row[question.answer]
    return kept


def _open(context: BuildContext, adapter: Adapter, experiment: Experiment) -> Predict:
    workspace = context.workspace
    if experiment.architecture == PYTHON:
        entry, seed = str(experiment.entry), context.value(_SEED)
        function = partial(load_function(entry, workspace.root), **({} if seed is None else {"seed": seed}))
        return partial(ask_function, function, entry, adapter.question)
    if experiment.is_scored_only:
        return adapter.open_model(context, experiment, workspace.hub.fetch(experiment.encoder).folder)
    commit = context.lake.commit(PartitionId(f"{adapter.task}_model", context.key))
    assert commit, "it has rows"
    context.models.require_intact(commit)
    return adapter.open_model(context, experiment, workspace.model_folder(adapter.task, context.key))


def systems_inputs(workspace: Workspace, task: Task) -> Inputs:
    """For a stage that scores every run's predictions."""
    settings, runs = workspace.settings, list(runs_of(task).keys(workspace))
    names = settings.experiments_of(task)
    keys = [
        f"experiments.{name}.{key}" for name in names for key in ("task", "architecture", "data", "seeds")
    ]
    return Inputs(
        gathers=[*each(f"{task}_model", runs), *each(f"{task}_predictions", runs)],
        settings=["seed", *keys],
        values={_DEFAULT: settings.default_experiment(task)},
    )


def tested_systems(context: BuildContext, task: Task) -> list[System]:
    """Each experiment that has predictions, the default first. Paired tests set that against the others."""
    settings, systems = context.settings, []
    for name in sorted(settings.experiments_of(task), key=lambda name: name != context.value(_DEFAULT)):
        experiment, runs = settings.experiments[name], dict[int | None, TestSets]()
        sources = set() if experiment.is_trained else set(experiment.data)
        seeds = settings.runs_of(name)
        if experiment.is_scored_only and any(map(context.lake.failure, each(f"{task}_predictions", seeds))):
            context.note(f"{name} is left out: its last good answers are not those that it gives now.")
            continue
        for run, seed in seeds.items():
            if test_sets := grouped(context.rows(f"{task}_predictions", run)):
                runs[seed if experiment.seeds else None] = test_sets
                for model in context.rows(f"{task}_model", run):
                    sources.update(example["source"] for example in model["examples"] if example["count"])
        systems.append(System(name, runs, sources))
    return [system for system in systems if system.runs]
