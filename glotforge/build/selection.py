"""Works out which partitions a run covers, and which of them it forces."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from glotforge.build.stages import Stages
from glotforge.build.status import all_partitions, inputs_of
from glotforge.lake.commits import PartitionId
from glotforge.lake.store import Lake
from glotforge.languages.codes import standard_code
from glotforge.util.errors import ConfigError
from glotforge.workspace.folder import Workspace


@dataclass(frozen=True)
class Selection:
    """`covered` is built where stale, in this order. `named` is the part that was asked for outright."""

    covered: list[PartitionId]
    named: set[PartitionId]


def select(
    stages: Stages, workspace: Workspace, lake: Lake, languages: Sequence[str], assets: Sequence[str]
) -> Selection:
    """The named partitions and what they need.

    With `languages`, what gathers those languages is refreshed too. Another language's partition is
    taken only if it is needed and was never built, so that its files are left alone.
    """
    languages = [_known_language(code, workspace) for code in languages]
    everything = all_partitions(stages, workspace)
    chosen = {partition for name in assets for partition in _named(stages, name, everything)}

    def is_of_another_language(partition: PartitionId) -> bool:
        return bool(languages) and language_of(stages, partition) not in (None, *languages)

    wanted = [a for a in everything if (not assets or a in chosen) and not is_of_another_language(a)]
    if not wanted:
        raise ConfigError(
            f"Nothing in glotforge.toml matches {', '.join([*assets, *languages])}. See `glotforge status`."
        )
    covered = set(wanted)
    for partition in reversed(everything):
        if partition in covered:
            inputs = inputs_of(stages, partition, workspace)
            covered.update(other for other in inputs.partitions if not is_of_another_language(other))
            covered.update(other for other in inputs.needs if lake.commit(other) is None)
    named = {partition for partition in wanted if assets or not languages or language_of(stages, partition)}
    return Selection([partition for partition in everything if partition in covered], named)


def language_of(stages: Stages, partition: PartitionId) -> str | None:
    """The one language that it is about, if any."""
    partitions = stages[partition.asset].partitions
    return partitions.language_of(partition.key or "") if partitions else None


def _known_language(code: str, workspace: Workspace) -> str:
    settings = workspace.settings
    known = sorted({*workspace.wikis, *settings.targets, *settings.ner.transfer.languages})
    code = standard_code(code, {*settings.wikis, *known})
    if code in known:
        return code
    if code in workspace.settings.wikis:
        raise ConfigError(
            f"The wiki {code} has no input. Give it one with `glotforge add-language {code} --dump FILE`."
        )
    raise ConfigError(
        f"The workspace has no language {code!r}. Choose from {', '.join(known)}, "
        f"or add it with `glotforge add-language {code}`."
    )


def _named(stages: Stages, name: str, everything: Sequence[PartitionId]) -> list[PartitionId]:
    """An asset's partitions, or the one that is written as ASSET[KEY]."""
    one = re.fullmatch(r"\s*(\w+)\s*\[\s*(.*?)\s*\]\s*", name)
    asset = _known_asset(stages, one[1] if one else name)
    partitions = [partition for partition in everything if partition.asset == asset]
    if not one:
        return partitions
    exact = [partition for partition in partitions if partition.key == one[2]]
    if found := exact or [other for other in partitions if (other.key or "").lower() == one[2].lower() != ""]:
        return found
    keys = ", ".join(partition.key for partition in partitions if partition.key)
    remedy = f"Choose from {keys}." if keys else f"Select {asset}, with no key."
    raise ConfigError(f"{asset} has no partition {one[2]!r}. {remedy}")


def _known_asset(stages: Stages, name: str) -> str:
    if name.lower() in stages:
        return name.lower()
    close = difflib.get_close_matches(name.lower(), stages, n=1)
    remedy = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(stages)}."
    raise ConfigError(f"There is no asset called {name!r}. {remedy}")
