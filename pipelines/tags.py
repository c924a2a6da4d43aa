"""What runs say of themselves, so that sensors can tell whose they are."""

from collections.abc import Sequence

import dagster as dg

from glotforge.lake.commits import PartitionId

LANGUAGES_TAG, SELECT_TAG = "glotforge/languages", "glotforge/select"
"""What was asked for, as by `run --language` and `run --select`. Values are separated by spaces."""
SKIP_TAG = "glotforge/skip"
"""On a build: partitions that have just failed, and are not tried again."""
OWNER_TAG = "glotforge/process"
"""On the runs of `glotforge run`: the name by which others can tell whether it is alive."""
BUILD_TAG = "glotforge/build"
"""On a partition's run: the id of the build that asked for it."""
PARTITION_TAG, PRIORITY_TAG, BACKFILL_TAG = "dagster/partition", "dagster/priority", "dagster/backfill"
UNFINISHED = [
    dg.DagsterRunStatus[name] for name in ("QUEUED", "NOT_STARTED", "STARTING", "STARTED", "CANCELING")
]


def selection_tags(languages: Sequence[str], assets: Sequence[str]) -> dict[str, str]:
    """With these, a repair can take up the rest of what was asked for."""
    return {LANGUAGES_TAG: " ".join(languages), SELECT_TAG: " ".join("".join(one.split()) for one in assets)}


def partitions_of(run: dg.DagsterRun) -> list[PartitionId]:
    """Those that a run materialises. A backfill may write its one key as a range."""
    key = run.tags.get(PARTITION_TAG) or run.tags.get("dagster/asset_partition_range_start")
    return [PartitionId(asset.to_user_string(), key) for asset in run.asset_selection or ()]


def forcing(partition: PartitionId, force: bool) -> dict[str, dict[str, object]]:
    """The configuration of a partition's run."""
    return {"ops": {partition.asset: {"config": {"force": force}}}}
