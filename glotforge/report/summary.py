"""Gathers everything that the report shows. The result is also `metrics.json`."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from glotforge.lake.commits import Commit, PartitionId
from glotforge.report.caveats import caveats_of, is_a_cap
from glotforge.tasks.registry import TASKS
from glotforge.util.hashing import digest
from glotforge.workspace.folder import Workspace


def sections() -> dict[str, ModuleType]:
    """The last task to be built comes first, so that results come before the corpus."""
    names = [
        f"glotforge.tasks.{task.name}.report.{name}" for task in reversed(TASKS) for name in task.sections
    ]
    return {name.rpartition(".")[2]: import_module(name) for name in [*names, "glotforge.report.run"]}


def summarise(
    workspace: Workspace, partitions: Sequence[PartitionId], stale: Collection[str]
) -> dict[str, Any]:
    """The seed, caps and model revisions come from the commits: they are what the figures were made with."""
    settings, lake = workspace.settings, workspace.lake
    commits = {partition: lake.commit(partition) for partition in partitions}
    built = {partition: commit for partition, commit in commits.items() if commit}
    parts = {key: value for part in sections().values() for key, value in part.summarise(workspace).items()}
    dumps, used = {row["path"] for row in parts["inputs"]}, _built_with(built, "setting ")
    described = [
        _partition(partition, commit, lake.failure(partition), str(partition) in stale)
        for partition, commit in commits.items()
    ]
    states = {one["name"]: one["state"] for one in described}
    return {
        "profile": settings.profile,
        "seed": used.get("seed", settings.seed),
        "model_written_data": used.get("data.model_written", settings.data.model_written),
        "wikis_left_out": [code for code in settings.wikis if code not in workspace.wikis],
        **parts,
        "caps": {name: value for name, value in used.items() if is_a_cap(name) and value is not None},
        "pretrained_models": _built_with(built, "model "),
        "data_files": {
            name: value for name, value in _built_with(built, "file ").items() if name not in dumps
        },
        "partitions": described,
        "caveats": {one.asset: caveats_of(one, commits, states) for one in commits if one.key is None},
    }


def _built_with(commits: Mapping[PartitionId, Commit], kind: str) -> dict[str, Any]:
    """Fingerprints' values of one kind. Where partitions differ in one, it is given for each of them."""
    found: dict[str, dict[str, Any]] = defaultdict(dict)
    for partition, commit in commits.items():
        for name, value in commit.fingerprint.items():
            if name.startswith(kind):
                found[name.removeprefix(kind)][str(partition)] = value
    return {
        name: values if len({*map(digest, values.values())}) > 1 else next(iter(values.values()))
        for name, values in sorted(found.items())
    }


def _partition(
    partition: PartitionId, commit: Commit | None, failure: str | None, is_stale: bool
) -> dict[str, Any]:
    return {
        "name": str(partition),
        "state": "failed" if failure else "stale" if is_stale else "built" if commit else "missing",
        "rows": commit.rows if commit else None,
        "content_hash": commit.content_hash if commit else None,
        "drops": commit.drops if commit else {},
        "notes": [*([failure] if failure else []), *(commit.notes if commit else [])],
    }
