"""The state of every partition that a workspace calls for."""

from dataclasses import dataclass
from typing import Literal

from assets.catalogue import STAGES
from assets.freshness import staleness
from glotforge.errors import GlotforgeError
from glotforge.lake.commits import Address, Commit
from glotforge.lake.store import Lake
from glotforge.workspace.folder import Workspace


@dataclass(frozen=True)
class Status:
    """`reasons` says why a partition is stale or failed."""

    commit: Commit | None
    state: Literal["fresh", "stale", "failed"]
    reasons: list[str]


def all_addresses(workspace: Workspace) -> list[Address]:
    """Every partition, in an order in which they can be built."""
    return [address for stage in STAGES.values() for address in stage.addresses(workspace)]


def statuses(workspace: Workspace, lake: Lake) -> dict[Address, Status]:
    """A partition is also stale when one of its inputs is, though that may yet come out unchanged."""
    found: dict[Address, Status] = {}
    for address in all_addresses(workspace):
        stage = STAGES[address.asset]
        try:
            inputs = stage.recipe(workspace, address.key or "").inputs
            waiting = [f"waits for {other}" for other in inputs if found[other].state != "fresh"]
            reasons = staleness(stage, address, workspace, lake) or waiting
        except GlotforgeError as error:
            reasons = [str(error)]
        if failure := lake.failure(address):
            found[address] = Status(lake.commit(address), "failed", [failure])
        else:
            found[address] = Status(lake.commit(address), "stale" if reasons else "fresh", reasons)
    return found
