"""The tags from which Dagster works out its "Unsynced" label, written so that it repeats `status`.

Dagster cannot see settings or files, and takes any change in any upstream partition for a reason.
"""

from glotforge.build.stages import Stage
from glotforge.catalogue import STAGES
from glotforge.lake.commits import PartitionId
from glotforge.lake.store import Lake

SETTINGS = "settings"
NEVER_MADE = "INITIAL"
LATER_THAN_ANY_EVENT = str(2**31 - 2)


def version_tags(stage: Stage, partition: PartitionId, lake: Lake, is_fresh: bool) -> dict[str, str]:
    """A stale partition has a code version that is not its asset's. No upstream event makes one stale."""

    def version_of(one: PartitionId) -> str:
        return commit.content_hash if (commit := lake.commit(one)) else NEVER_MADE

    tags = {
        "dagster/code_version": str(stage.version) if is_fresh else "stale",
        "dagster/data_version": version_of(partition),
    }
    for name in stage.deps or [SETTINGS]:
        is_one_table = name in STAGES and not STAGES[name].partitions
        whole = version_of(PartitionId(name)) if is_one_table else NEVER_MADE
        tags[f"dagster/input_data_version/{name}"] = whole
        tags[f"dagster/input_event_pointer/{name}"] = LATER_THAN_ANY_EVENT
    return tags
