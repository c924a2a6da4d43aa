"""Reads tables at any version or release."""

import difflib
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from glotforge.catalogue import TABLES, open_workspace
from glotforge.config import language_folder
from glotforge.lake.arrow import partitions_table
from glotforge.lake.manifest import Release, load_release
from glotforge.lake.released import ReleasedLake
from glotforge.lake.store import Lake, PinnedLake
from glotforge.languages import known_languages
from glotforge.languages.codes import standard_code
from glotforge.util.errors import ConfigError, TableError


def read_table(
    name: str,
    *,
    workspace: str | Path = ".",
    version: int | None = None,
    release: str | None = None,
    language: str | None = None,
    experiment: str | None = None,
) -> pa.Table:
    """A table as it is now, at a Delta `version`, or in a `release`, sorted by partition and id.

    `language` and `experiment` keep the rows that have that value in the column of that name.
    """
    _check_request(name, version, release)
    opened = open_workspace(workspace)
    code = language and standard_code(language, known_languages(language_folder(opened.root)))
    wanted = {column: value for column, value in (("language", code), ("experiment", experiment)) if value}
    if strays := [column for column in wanted if column not in TABLES[name].schema.names]:
        raise ConfigError(f"{name} has no column {strays[0]}. Leave that argument out.")
    lake = opened.lake if version is None and release is None else opened.writable_lake()
    with lake.snapshot() as view:
        if release is not None:
            lake = view = ReleasedLake(lake, load_release(lake, release))
        elif version is not None:
            view = PinnedLake(lake, {name: lake.table_at(name, version)})
        keys = _keys(view, name, lake.release if isinstance(lake, ReleasedLake) else None)
        column = TABLES[name].partition_column
        if column in wanted:
            if wanted[column] not in keys:
                raise TableError(
                    f"{name} has no {column} {wanted[column]!r} there. It has {', '.join(map(str, keys))}."
                )
            keys = [wanted[column]]
        table = partitions_table(view, name, keys)
    for column, value in wanted.items():
        table = table.filter(pc.field(column) == value)
    return table


def _keys(view: Lake, name: str, release: Release | None) -> list[str | None]:
    if release and name not in release.tables:
        raise TableError(f"Release {release.name} has no {name}. It has {', '.join(release.tables)}.")
    if release:
        return [partition.key for partition in release.partition_ids(name)]
    if (table := view.table(name)) is None:
        raise TableError(f"{name} has not been built. Build it with `glotforge run --select {name}`.")
    return sorted({*table.commits, *table.files.values()}, key=str)


def _check_request(name: str, version: int | None, release: str | None) -> None:
    if name not in TABLES:
        close = difflib.get_close_matches(str(name).lower(), TABLES, n=1)
        remedy = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(TABLES)}."
        raise ConfigError(f"There is no table called {name!r}. {remedy}")
    if version is not None and release is not None:
        raise ConfigError("Give `version` or `release`, not both.")
    if version is not None and not isinstance(version, int):
        raise ConfigError(f"`version` is {version!r}. Give a whole number, or name a release with `release`.")
