"""Finds a table's rows, kept or dropped, by language, title, id or reason."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from glotforge.lake.arrow import conformed_batches
from glotforge.lake.commits import PartitionId
from glotforge.lake.rejects import REJECTS
from glotforge.lake.released import ReleasedLake
from glotforge.lake.schema import Row
from glotforge.lake.store import Lake
from glotforge.util.errors import ConfigError, TableError
from glotforge.util.progress import notice


@dataclass(frozen=True)
class Query:
    """All that is set must hold. `title` may be a part of one. A `reason` implies `dropped`."""

    language: str | None = None
    title: str | None = None
    id: str | None = None
    reason: str | None = None
    dropped: bool = False


def find_rows(lake: Lake, table: str, query: Query) -> Iterator[Row]:
    """Stream the rows, a partition at a time. A dropped one also names its `partition`."""
    partitions = partitions_of(lake, table, query.language)
    spec, is_dropped = lake.tables[table], query.dropped or query.reason is not None
    columns, tests = (REJECTS if is_dropped else spec.schema).names, []
    if query.language and not _is_by_language(lake, table):
        if "language" not in columns:
            raise ConfigError(f"These rows of {table} have no language. Leave --language out.")
        tests.append(pc.field("language") == query.language)
    if query.title:
        tests.append(_has_title(lake, table, columns, query.title))
    if query.id:
        tests.append(has_id(columns, query.id))
    if query.reason is not None:
        tests.append(pc.field("reason").isin(_reasons_meant(lake, partitions, query.reason)))
    wanted = pc.scalar(True)
    for test in tests:
        wanted &= test
    for partition in partitions:
        yield from (dropped_rows if is_dropped else kept_rows)(lake, partition, wanted)


def partitions_of(lake: Lake, table: str, language: str | None) -> list[PartitionId]:
    """A table's stored partitions. Where it has one for each language, `language` chooses among them."""
    if table not in lake.tables:
        close = difflib.get_close_matches(table.lower(), lake.tables, n=1)
        remedy = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(lake.tables)}."
        raise ConfigError(f"There is no table called {table!r}. {remedy}")
    if isinstance(lake, ReleasedLake):
        if not (found := lake.release.partition_ids(table)):
            raise TableError(f"Release {lake.release.name} has no {table}.")
    elif (stored := lake.table(table)) and stored.commits:
        found = sorted(PartitionId(table, key) for key in stored.commits)
    else:
        raise TableError(f"{table} has not been built. Build it with `glotforge run --select {table}`.")
    if not (language and _is_by_language(lake, table)):
        return found
    if PartitionId(table, language) not in found:
        keys = ", ".join(str(partition.key) for partition in found)
        raise ConfigError(f"{table} has no language {language!r}. It has {keys}.")
    return [PartitionId(table, language)]


def kept_rows(lake: Lake, partition: PartitionId, wanted: pc.Expression) -> Iterator[Row]:
    """Those of a partition's rows that are wanted."""
    for batch in conformed_batches(lake, partition):
        yield from _filtered(batch, wanted)


def dropped_rows(lake: Lake, partition: PartitionId, wanted: pc.Expression) -> Iterator[Row]:
    """Those of a partition's rejected rows that are wanted."""
    if (commit := lake.commit(partition)) and commit.drops and not commit.rejects:
        notice(f"{partition} counted what it left out ({', '.join(commit.drops)}), but holds none of it.")
    for batch in lake.rejects(partition):
        yield from ({"partition": str(partition), **row} for row in _filtered(batch, wanted))


def has_id(columns: list[str], written: str) -> pc.Expression:
    """A row's own id, or its story's or work's. A number is taken for a page's id, in any wiki."""
    written = written.strip()
    pattern = rf"^[a-z-]+-{written}$|^{written}$" if re.fullmatch(r"[0-9]+", written) else ""
    found = pc.scalar(False)
    for column in {columns[0], "story_id", "sentence_id", "work_id", "wikidata_id"}.intersection(columns):
        ids = pc.utf8_lower(pc.field(column))
        found |= pc.match_substring_regex(ids, pattern) if pattern else ids == pc.utf8_lower(written)
    return found


def folded(title: pc.Expression | str) -> pc.Expression | pa.Scalar:
    """Without case, and with one spelling of accents, apostrophes and spaces."""
    lowered = pc.replace_substring(pc.utf8_lower(pc.utf8_normalize(title, "NFKD")), "’", "'")
    return pc.utf8_trim_whitespace(pc.replace_substring(lowered, "_", " "))


def _has_title(lake: Lake, table: str, columns: list[str], title: str) -> pc.Expression:
    """Rows without a title have that of their story."""
    is_titled = pc.match_substring(folded(pc.field("title")), folded(title).as_py())
    if "title" in columns:
        return is_titled
    if "story_id" not in columns:
        raise ConfigError(f"The rows of {table} have no title. Leave --title out.")
    stories = (row for one in partitions_of(lake, "stories", None) for row in kept_rows(lake, one, is_titled))
    return pc.field("story_id").isin(pa.array([row["story_id"] for row in stories], pa.string()))


def _reasons_meant(lake: Lake, partitions: list[PartitionId], written: str) -> list[str]:
    """`redirect` stands for `dump: redirect` too."""
    known = sorted(
        {reason for commit in filter(None, map(lake.commit, partitions)) for reason in commit.drops}
    )
    key = written.strip().lower()
    if meant := [reason for reason in known if key in (reason.lower(), reason.rpartition(": ")[2])]:
        return meant
    remedy = f"Choose from {', '.join(known)}." if known else "It dropped nothing."
    raise ConfigError(f"{partitions[0].asset} dropped nothing as {written!r}. {remedy}")


def _is_by_language(lake: Lake, table: str) -> bool:
    return lake.tables[table].partition_column == "language"


def _filtered(batch: pa.RecordBatch, wanted: pc.Expression) -> list[Row]:
    return pa.Table.from_batches([batch]).filter(wanted).to_pylist()
