"""Every table's schema, and the rules that its rows must keep. docs/tables.md explains the columns."""

from glotforge.lake.schemas import (
    corpus,
    entities,
    ordering,
    projection,
    readability,
    simplification,
    translation,
)
from glotforge.lake.schemas.spec import SPLITS, TEXT, Row, TableSpec, schema_of

__all__ = ["SPLITS", "TABLES", "Row", "TableSpec"]

TABLES: dict[str, TableSpec] = {
    **corpus.TABLES,
    **translation.TABLES,
    **projection.TABLES,
    **entities.TABLES,
    **ordering.TABLES,
    **readability.TABLES,
    **simplification.TABLES,
    "report": TableSpec(schema_of({"path": TEXT, "sha256": TEXT})),
}
