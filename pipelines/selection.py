"""Works out which partitions a run covers, and which of them it forces."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass

from assets.catalogue import STAGES
from glotforge.errors import ConfigError
from glotforge.lake.commits import Address
from glotforge.lake.store import Lake
from glotforge.languages.codes import standard_code
from glotforge.workspace.folder import Workspace
from pipelines.status import all_addresses, recipe_of


@dataclass(frozen=True)
class Selection:
    """`covered` is built where stale, in this order. `named` is the part that was asked for outright."""

    covered: list[Address]
    named: set[Address]


def select(workspace: Workspace, lake: Lake, languages: Sequence[str], assets: Sequence[str]) -> Selection:
    """The named partitions and what they need.

    With `languages`, what gathers those languages is refreshed too. Another language's partition is
    taken only if it is needed and was never built, so that its files are left alone.
    """
    languages = [_known_language(code, workspace) for code in languages]
    assets = [_known_asset(name) for name in assets]
    everything = all_addresses(workspace)

    def is_of_another_language(address: Address) -> bool:
        return bool(languages) and is_by_language(address) and address.key not in languages

    wanted = [a for a in everything if (not assets or a.asset in assets) and not is_of_another_language(a)]
    if not wanted:
        raise ConfigError(
            f"Nothing in glotforge.toml matches {', '.join([*assets, *languages])}. See `glotforge status`."
        )
    covered = set(wanted)
    for address in reversed(everything):
        if address in covered:
            recipe = recipe_of(address, workspace)
            covered.update(other for other in recipe.inputs if not is_of_another_language(other))
            covered.update(other for other in recipe.needs if lake.commit(other) is None)
    named = {address for address in wanted if assets or not languages or is_by_language(address)}
    return Selection([address for address in everything if address in covered], named)


def is_by_language(address: Address) -> bool:
    """Whether it is one wiki's or one target's."""
    return STAGES[address.asset].partitions in ("wikis", "targets")


def _known_language(code: str, workspace: Workspace) -> str:
    code = standard_code(code, {*workspace.settings.wikis, *workspace.settings.targets})
    known = sorted({*workspace.wikis, *workspace.settings.targets})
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


def _known_asset(name: str) -> str:
    if name.lower() in STAGES:
        return name.lower()
    close = difflib.get_close_matches(name.lower(), STAGES, n=1)
    remedy = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(STAGES)}."
    raise ConfigError(f"There is no asset called {name!r}. {remedy}")
