"""Dagster's checks. Each partition has its own results."""

from collections.abc import Collection

import dagster as dg

from glotforge.api.worker import INTACT
from glotforge.catalogue import TABLES

SCHEMA, UP_TO_DATE = "schema", "up_to_date"


def descriptions(asset: str) -> dict[str, str]:
    """Three checks that every table has, and one for each of its own rules."""
    return {
        UP_TO_DATE: "`glotforge status` calls it fresh: its settings, files and inputs are unchanged.",
        INTACT: "The rows on disk have the content hash that was committed.",
        SCHEMA: "Ids are unique, and required columns are filled.",
        **{rule.name: rule.description for rule in TABLES[asset].rules},
    }


def check_specs(asset: str, partitions: dg.PartitionsDefinition | None) -> list[dg.AssetCheckSpec]:
    """Those checks, as Dagster declares them."""
    return [
        dg.AssetCheckSpec(name, asset=asset, description=text, partitions_def=partitions)
        for name, text in descriptions(asset).items()
    ]


def check_results(asset: str, failed: Collection[str]) -> list[dg.AssetCheckResult]:
    """Of a partition that was just built."""
    return [dg.AssetCheckResult(check_name=name, passed=name not in failed) for name in descriptions(asset)]
