"""Dagster's checks. They read back what was committed, so they also catch damage done later."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress

import dagster as dg

from glotforge.catalogue import TABLES
from glotforge.lake.audit import Audit
from glotforge.lake.commits import PartitionId
from glotforge.lake.store import Lake

INTACT = "matches_its_commit"
SCHEMA = "schema"


def check_specs(asset: str) -> list[dg.AssetCheckSpec]:
    """Two checks that every table has, and one for each of its own rules."""
    descriptions = {
        INTACT: "The rows on disk have the content hash that was committed.",
        SCHEMA: "Ids are unique, and required columns are filled.",
        **{rule.name: rule.description for rule in TABLES[asset].rules},
    }
    return [dg.AssetCheckSpec(name, asset=asset, description=text) for name, text in descriptions.items()]


def check_results(asset: str, lake: Lake, partitions: Sequence[PartitionId]) -> Iterator[dg.AssetCheckResult]:
    """Run every check on these partitions."""
    failing: dict[str, list[str]] = {spec.name: [] for spec in check_specs(asset)}
    rows = 0
    for partition in partitions:
        with lake.snapshot() as view:  # Another run may write between the two.
            commit, damage = view.commit(partition), view.damage(partition, reread=True)
            audit = Audit(TABLES[asset], partition.key)
            with suppress(Exception) if damage else nullcontext():  # A damaged file may not even open.
                audit = view.audit(partition)
        rows += audit.rows
        is_intact = not damage and commit is not None and commit.content_hash == audit.content_hash
        for name in [*audit.faults, *([] if is_intact else [INTACT])]:
            failing[name].append(str(partition))
    for name, failed in failing.items():
        yield dg.AssetCheckResult(
            check_name=name,
            passed=not failed,
            metadata={"rows_checked": rows, "failing_partitions": ", ".join(failed) or "none"},
        )
