"""The state of every partition that a workspace calls for."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from assets.building import reasons_to_build
from assets.catalogue import STAGES
from assets.freshness import changes
from assets.stage import Recipe
from glotforge.errors import GlotforgeError
from glotforge.lake.commits import Address, Commit
from glotforge.lake.store import Lake
from glotforge.workspace.folder import Workspace

VALUE_CHARACTERS = 60


@dataclass(frozen=True)
class Status:
    """`reasons` says why a partition is stale or failed."""

    commit: Commit | None
    state: Literal["fresh", "stale", "failed"]
    reasons: list[str]
    waits_for: list[Address] = field(default_factory=list)
    """If nothing of its own changed: its inputs that are not fresh."""
    settings: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    """Each setting that changed, with its value then and now."""

    @property
    def explained(self) -> list[str]:
        """The reasons, with the values of the settings among them."""
        return [
            next(
                (
                    f"{reason} from {_shown(then)} to {_shown(now)}"
                    for name, (then, now) in self.settings.items()
                    if reason == f"setting {name} changed"
                ),
                reason,
            )
            for reason in self.reasons
        ]


def all_addresses(workspace: Workspace) -> list[Address]:
    """Every partition, in an order in which they can be built."""
    return [address for stage in STAGES.values() for address in stage.addresses(workspace)]


def statuses(workspace: Workspace, lake: Lake) -> dict[Address, Status]:
    """A partition is also stale when one of its inputs is, though that may yet come out unchanged."""
    found: dict[Address, Status] = {}
    lake = lake.pinned()
    for address in all_addresses(workspace):
        commit = lake.commit(address)
        if failure := lake.failure(address):
            found[address] = Status(commit, "failed", [failure])
            continue
        try:
            found[address] = _status(address, workspace, lake, found)
        except GlotforgeError as error:
            found[address] = Status(commit, "stale", [str(error)])
    return found


def recipe_of(address: Address, workspace: Workspace) -> Recipe:
    """An empty one if it cannot be worked out: that partition fails in its turn, and stops no other."""
    try:
        return STAGES[address.asset].recipe(workspace, address.key or "")
    except GlotforgeError:
        return Recipe()


def _status(address: Address, workspace: Workspace, lake: Lake, earlier: dict[Address, Status]) -> Status:
    stage, commit = STAGES[address.asset], lake.commit(address)
    inputs = stage.recipe(workspace, address.key or "").inputs
    if reasons := reasons_to_build(stage, address, workspace, lake):
        settings = {
            name.removeprefix("setting "): values
            for name, values in changes(stage, address, workspace, lake).items()
            if name.startswith("setting ") and not name.startswith("setting languages/")  # Those are hashes.
        }
        return Status(commit, "stale", reasons, settings=settings)
    waiting = [other for other in inputs if earlier[other].state != "fresh"]
    return Status(
        commit, "stale" if waiting else "fresh", [f"waits for {other}" for other in waiting], waiting
    )


def _shown(value: Any) -> str:
    text = "unset" if value is None else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= VALUE_CHARACTERS else f"{text[:VALUE_CHARACTERS]}…"
