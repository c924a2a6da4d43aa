"""What a run would do. Making a plan builds nothing and downloads nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from glotforge.build.selection import select
from glotforge.build.stages import Stages
from glotforge.build.status import at_a_glance, inputs_of, statuses
from glotforge.lake.commits import PartitionId
from glotforge.util.errors import ConfigError
from glotforge.util.progress import notice
from glotforge.workspace.folder import Workspace


@dataclass(frozen=True)
class Step:
    """One that is not certain runs only if the rows of one of its inputs come out changed."""

    is_certain: bool
    reasons: list[str]


@dataclass(frozen=True)
class Plan:
    """`covered` is the selection in order, and `steps` the part of it that has work to do, or may have."""

    covered: list[PartitionId]
    forced: set[PartitionId]
    steps: dict[PartitionId, Step]


def make_plan(
    stages: Stages, workspace: Workspace, languages: Sequence[str], assets: Sequence[str], force: bool
) -> Plan:
    """The plan of `run` with these arguments."""
    lake = workspace.writable_lake().pinned()
    workspace.require_data_folder()
    if workspace.left_out_notice:
        notice(workspace.left_out_notice)
    if workspace.settings.wikis and not workspace.wikis:
        raise ConfigError(
            f"No wiki has any input in {workspace.data_folder}. Check data.dir and wikis in glotforge.toml."
        )
    workspace = at_a_glance(workspace, lake)
    selection = select(stages, workspace, lake, languages, assets)
    forced = selection.named if force else set()
    states, steps = statuses(stages, workspace, lake), dict[PartitionId, Step]()
    for partition in selection.covered:
        status = states[partition]
        if partition in forced:
            steps[partition] = Step(True, ["forced"])
        elif status.state == "failed":
            steps[partition] = Step(True, [f"failed last time: {status.reasons[0]}"])
        elif status.state == "stale" and not status.waits_for:
            steps[partition] = Step(True, status.explained)
        elif changing := [
            other for other in inputs_of(stages, partition, workspace).partitions if other in steps
        ]:
            steps[partition] = Step(False, [f"if {other} changes" for other in changing])
    return Plan(selection.covered, forced, steps)
