"""How a table is declared, and what the tables of every task share."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

Row = dict[str, Any]
SPLITS = ("train", "validation", "test")
TEXT, TEXTS, INTEGER, NUMBER, FLAG = pa.string(), pa.list_(pa.string()), pa.int64(), pa.float64(), pa.bool_()


@dataclass(frozen=True)
class Rule:
    """Checked on every row before a commit, and again by Dagster after it."""

    name: str
    description: str
    holds: Callable[[Row], bool]


@dataclass(frozen=True)
class TableSpec:
    """The first column is the id, unique within a partition."""

    schema: pa.Schema
    partition_column: str | None = None
    rules: tuple[Rule, ...] = ()

    @property
    def id_column(self) -> str:
        """The name of the id column."""
        return self.schema.names[0]


def schema_of(*, optional: Mapping[str, pa.DataType] | None = None, **required: pa.DataType) -> pa.Schema:
    """Only the optional columns may be null."""
    fields = [pa.field(name, type_, nullable=False) for name, type_ in required.items()]
    return pa.schema([*fields, *(optional or {}).items()])


def records(**fields: pa.DataType) -> pa.DataType:
    return pa.list_(pa.struct(fields.items()))


KNOWN_SPLIT = Rule(
    "split_is_known", "The split is train, validation or test.", lambda row: row["split"] in SPLITS
)
NO_BLANK_SENTENCE = Rule(
    "no_blank_sentence", "Every sentence has text.", lambda row: all(map(str.strip, row["sentences"]))
)
MODEL = TableSpec(
    schema_of(
        experiment=TEXT,
        architecture=TEXT,
        encoder=TEXT,
        encoder_revision=TEXT,
        examples=records(source=TEXT, count=INTEGER),
        curve=records(step=INTEGER, loss=NUMBER, validation=NUMBER),
        checksum=TEXT,
    ),
    "experiment",
)
METRICS = TableSpec(
    schema_of(
        result_id=TEXT,
        experiment=TEXT,
        test_set=TEXT,
        subset=TEXT,
        metric=TEXT,
        count=INTEGER,
        trained_on=FLAG,
        optional={"value": NUMBER, "low": NUMBER, "high": NUMBER, "deviation": NUMBER, "seeds": INTEGER},
    ),
    rules=(
        Rule(
            "value_is_finite",
            "A score is a finite number, or null where it is undefined.",
            lambda row: row["value"] is None or math.isfinite(row["value"]),
        ),
    ),
)
