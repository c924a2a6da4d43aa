"""Tells what became of a page or a document, from its file to its split."""

from collections.abc import Iterator

import pyarrow.compute as pc

from glotforge.lake.commits import PartitionId
from glotforge.lake.rejects import REJECTS
from glotforge.lake.schema import Row
from glotforge.lake.store import Lake
from glotforge.workspace.browsing import dropped_rows, folded, has_id, kept_rows, partitions_of
from glotforge.workspace.exclusions import parse_name

_OUTCOMES = {
    "narratives": lambda row: (
        f"read from {row['file']}" + (f", under {row['heading']}" if row["heading"] else "")
    ),
    "segmented_narratives": lambda row: (
        f"{len(row['sentences'])} sentence{'s' * (len(row['sentences']) != 1)}"
    ),
    "stories": lambda row: f"kept, in the {row['split']} split",
}


def page_histories(lake: Lake, written: str, language: str | None) -> Iterator[Row]:
    """For each page with this title, id or URL: `id`, `title`, what each table did with it, and `text`."""
    _, name, wiki = parse_name(written.strip())
    is_titled = folded(pc.field("title")) == folded(name)
    for partition in partitions_of(lake, "narratives", language or wiki):
        columns = lake.tables["narratives"].schema.names
        for row in kept_rows(lake, partition, is_titled | has_id(columns, name)):
            steps = dict(_steps(lake, partition.key, row["story_id"]))
            yield {"id": row["story_id"], "title": row["title"], **steps, "text": row["text"]}
        for row in dropped_rows(lake, partition, is_titled | has_id(REJECTS.names, name)):
            yield {"id": row["id"], "title": row["title"], "narratives": _dropped(row), "text": row["text"]}


def _steps(lake: Lake, key: str | None, story_id: str) -> Iterator[tuple[str, str]]:
    for table, outcome in _OUTCOMES.items():
        partition = PartitionId(table, key)
        if row := next(kept_rows(lake, partition, pc.field("story_id") == story_id), None):
            yield table, outcome(row)
        elif row := next(dropped_rows(lake, partition, pc.field("id") == story_id), None):
            yield table, _dropped(row)
        else:
            yield table, "not there, and `glotforge status` says whether it is yet to be built"


def _dropped(row: Row) -> str:
    return f"dropped as {row['reason'].rpartition(': ')[2]}" + (
        f" ({row['detail']})" if row["detail"] else ""
    )
