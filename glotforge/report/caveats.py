"""What a table's reader must know: the models and caps behind it, and what failed, is missing or is stale."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from glotforge.config.experiment import experiment_name
from glotforge.lake.commits import Commit, PartitionId
from glotforge.stats.tables import Cell, Missing, Table, count, listed

Summary = Mapping[str, Any]
STATES = {"failed": "Failed", "missing": "Never built", "stale": "Stale"}
FULL_SIZE_PROFILE = "paper"
SAMPLE = "Sample data: model-written, model-labelled and tiny, so these figures are not results."


def is_a_cap(key: str) -> bool:
    """Whether a setting limits the data or a model."""
    return any(part.startswith("max_") or part in ("page_limit", "layers") for part in key.split("."))


def caveats_of(
    partition: PartitionId, commits: Mapping[PartitionId, Commit | None], states: Mapping[str, str]
) -> dict[str, Any]:
    """Of a partition and all that it was made from, the nearest first."""
    by_name = {str(one): one for one in commits}
    upstream = [partition]
    for one in upstream:
        read = (
            name.removeprefix("input ") for name in _fingerprint(commits[one]) if name.startswith("input ")
        )
        upstream += [by_name[name] for name in read if name in by_name and by_name[name] not in upstream]
    # What was never built has no fingerprint to lead to the failure that stopped it.
    waiting = {one.key for one in upstream if one.key and commits[one] is None}
    causes = [one for one in commits if one.key in waiting and states[str(one)] == "failed"]
    names = list(dict.fromkeys(map(str, [*upstream, *causes])))
    built = [commit for one in upstream if (commit := commits[one])]
    models = (name for commit in built if commit.rows for name in commit.fingerprint)
    return {
        "models": list(dict.fromkeys(n.removeprefix("model ") for n in models if n.startswith("model "))),
        "caps": dict(cap for commit in built for cap in _caps(commit)),
        **{state: [name for name in names if states[name] == state] for state in STATES},
    }


def _fingerprint(commit: Commit | None) -> dict[str, Any]:
    return commit.fingerprint if commit else {}


def _caps(commit: Commit) -> Iterator[tuple[str, int]]:
    """Those of a partition that left something out. Limits on layers and pages always do."""
    is_capped = any(number and reason.endswith("_cap") for reason, number in commit.drops.items())
    for name, value in commit.fingerprint.items():
        is_set = name.startswith("setting ") and isinstance(value, int)
        if is_set and is_a_cap(name.removeprefix("setting ")) and (is_capped or ".max_" not in name):
            yield name.removeprefix("setting "), value


def with_caveats(table: Table, summary: Summary) -> Table:
    """The table as it is shown and saved."""
    rows = [[explained(cell, table.assets, summary) for cell in row] for row in table.rows]
    return replace(table, caption=" ".join([table.caption, *_sentences(table, summary)]), rows=rows)


def explained(cell: Cell, assets: Collection[str], summary: Summary) -> Cell:
    """An empty cell, with the partition that is to blame if there is one."""
    if not isinstance(cell, Missing) or not cell.keys:
        return cell
    for state, what in (("failed", "failed"), ("missing", "never built")):
        for name in _gathered(summary, assets, state):
            if name in cell.keys:
                return Missing(what)
            if experiment_name(name.partition("[")[2].rstrip("]")) in filter(None, cell.keys):
                return Missing(f"{name} {what}")
    return cell


def _gathered(summary: Summary, assets: Iterable[str], kind: str) -> list[str]:
    return list(dict.fromkeys(name for one in _caveats(summary, assets) for name in one[kind]))


def _caveats(summary: Summary, assets: Iterable[str]) -> Sequence[Mapping[str, Any]]:
    return [summary["caveats"][asset] for asset in assets if asset in summary["caveats"]]


def _sentences(table: Table, summary: Summary) -> Iterator[str]:
    if not table.assets:
        return
    if summary["model_written_data"]:
        yield SAMPLE
    if table.blocks is not None:
        yield f"Source: glotforge, {summary['profile']} profile."
        if models := [PurePath(name).name for name in _gathered(summary, table.assets, "models")]:
            kind = "Pretrained" if summary["profile"] == FULL_SIZE_PROFILE else "Stand-ins for the papers'"
            yield f"{kind} models: {listed(models, 5)}."
        if caps := {k: v for one in _caveats(summary, table.assets) for k, v in one["caps"].items()}:
            nearest = sorted(caps, key=lambda name: not name.startswith("evaluation."))
            named = [f"{name.removeprefix('experiments.')} = {count(caps[name])}" for name in nearest]
            yield f"Caps: {listed(named)}."
    for state, label in STATES.items():
        if names := _gathered(summary, table.assets, state):
            yield f"{label}: {listed(names, 3)}."
