"""Writes one table's files."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

import pyarrow as pa
import pyarrow.parquet as pq

from glotforge.formats.rows import json_line
from glotforge.lake.arrow import partitions_table
from glotforge.lake.released import ReleasedLake
from glotforge.lake.schema import Row
from glotforge.publish.export import EXPORTED
from glotforge.spans import LabelledSentence
from glotforge.spans.conll import write_conll
from glotforge.workspace.provenance import SAMPLE, Provenance, Source

ROWS_AT_ONCE = 10_000


@dataclass
class Written:
    """What became of a table's rows."""

    name: str
    rows: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By part and split. The part is empty where the table has none."""
    sources: Counter[Source] = field(default_factory=Counter)
    left_out: Counter[Source] = field(default_factory=Counter)

    def path(self, kind: str, part: str, split: str) -> str:
        """Where in the export a file is. `kind` is both its folder and its ending."""
        return "/".join(filter(None, [kind, self.name, part, f"{split}.{kind}"]))


def write_table(
    name: str, lake: ReleasedLake, provenance: Provenance, folder: Path, include_restricted: bool
) -> Written:
    """A Parquet and a JSON Lines file for each part and split that has rows, sorted by id."""
    exported, written, schema = EXPORTED[name], Written(name), EXPORTED[name].schema
    if "split" not in schema.names and not exported.split:
        schema = schema.append(pa.field("split", pa.string(), nullable=False))
    hide_names = _name_hider()
    with ExitStack() as stack:
        files: dict[tuple[str, str], tuple[pq.ParquetWriter, TextIO]] = {}
        for batch in _batches(name, lake):
            groups = defaultdict(list)
            for row in batch.to_pylist():
                source = exported.source(provenance, row)
                if not (source.is_open or include_restricted):
                    written.left_out[source] += 1
                    continue
                written.sources[source] += 1
                if "licence" in row and source != SAMPLE:  # So that the row agrees with the card.
                    row["licence"] = source.licence
                split = (
                    exported.split or row.get("split") or row.setdefault("split", provenance.split_of(row))
                )
                part = re.sub(r"[^\w-]", "_", row[exported.part_column]) if exported.part_column else ""
                groups[part, split].append(hide_names(row))
            for key, rows in groups.items():
                if key not in files:
                    parquet, jsonl = (
                        _made(folder / written.path(kind, *key)) for kind in ("parquet", "jsonl")
                    )
                    files[key] = (
                        stack.enter_context(pq.ParquetWriter(parquet, schema, compression="zstd")),
                        stack.enter_context(jsonl.open("w", encoding="utf-8", newline="\n")),
                    )
                files[key][0].write_batch(pa.RecordBatch.from_pylist(rows, schema=schema))
                files[key][1].writelines(map(json_line, rows))
                written.rows[key] += len(rows)
    for key in written.rows if exported.as_conll else ():
        sentences = _sentences(folder / written.path("parquet", *key))
        write_conll(sentences, _made(folder / written.path("conll", *key)))
    return written


def _batches(name: str, lake: ReleasedLake) -> Iterator[pa.RecordBatch]:
    """One partition is in memory at a time."""
    for partition in lake.release.partition_ids(name):
        yield from partitions_table(lake, name, [partition.key]).to_batches(ROWS_AT_ONCE)


def _name_hider() -> Callable[[Row], Row]:
    """Raters typed their names for the lab, not for publication."""
    numbers: dict[str, int] = {}

    def hide_names(row: Row) -> Row:
        for judgement in row.get("judgements") or ():
            judgement["rater"] = f"rater {numbers.setdefault(judgement['rater'], len(numbers) + 1)}"
        return row

    return hide_names


def _sentences(parquet: Path) -> Iterator[LabelledSentence]:
    with pq.ParquetFile(parquet) as file:
        for batch in file.iter_batches(ROWS_AT_ONCE, columns=["tokens", "tags"]):
            yield from (LabelledSentence.from_tags(row["tokens"], row["tags"]) for row in batch.to_pylist())


def _made(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
