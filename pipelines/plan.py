"""What a run would do. Making a plan builds nothing and downloads nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from glotforge.errors import ConfigError
from glotforge.lake.commits import Address
from glotforge.progress import notice
from glotforge.releases.reading import writable_lake
from glotforge.workspace.folder import Workspace
from pipelines.selection import select
from pipelines.status import recipe_of, statuses


@dataclass(frozen=True)
class Step:
    """One that is not certain runs only if the rows of one of its inputs come out changed."""

    is_certain: bool
    reasons: list[str]


@dataclass(frozen=True)
class Plan:
    """`covered` is the selection in order, and `steps` the part of it that has work to do, or may have."""

    covered: list[Address]
    forced: set[Address]
    steps: dict[Address, Step]


def make_plan(workspace: Workspace, languages: Sequence[str], assets: Sequence[str], force: bool) -> Plan:
    """The plan of `run` with these arguments."""
    lake = writable_lake(workspace).pinned()
    workspace.require_data_folder()
    if workspace.left_out_notice:
        notice(workspace.left_out_notice)
    if not workspace.wikis:
        raise ConfigError(
            f"No wiki has any input in {workspace.data_folder}. Check data.dir and wikis in glotforge.toml."
        )
    selection = select(workspace, lake, languages, assets)
    forced = selection.named if force else set()
    states, steps = statuses(workspace, lake), dict[Address, Step]()
    for address in selection.covered:
        status = states[address]
        if address in forced:
            steps[address] = Step(True, ["forced"])
        elif status.state == "failed":
            steps[address] = Step(True, [f"failed last time: {status.reasons[0]}"])
        elif status.state == "stale" and not status.waits_for:
            steps[address] = Step(True, status.explained)
        elif changing := [other for other in recipe_of(address, workspace).inputs if other in steps]:
            steps[address] = Step(False, [f"if {other} changes" for other in changing])
    return Plan(selection.covered, forced, steps)
