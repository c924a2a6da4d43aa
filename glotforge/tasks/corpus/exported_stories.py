"""Reads the stories that `init --from` took from an export, for a wiki whose dumps are not at hand."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from glotforge.lake.schema import Row
from glotforge.tasks.corpus.tables import TABLES
from glotforge.util.drops import Drops
from glotforge.util.errors import InputError
from glotforge.workspace.exclusions import EXCLUDED


def read_exported_stories(path: Path, drops: Drops) -> Iterator[Row]:
    """A row with no sentences stands for a story that the export's authors excluded."""
    try:
        table = pq.read_table(path).select(TABLES["stories"].schema.names)
    except (pa.ArrowException, OSError, KeyError):
        raise InputError(
            f"{path} holds no stories in Parquet. Make it again with `glotforge init --from`, or delete it."
        ) from None
    for story in table.to_pylist():
        if story["sentences"]:
            yield story
        else:
            drops.reject(EXCLUDED, story["story_id"], detail="in the export", **story)
