"""The tables of simplification."""

from glotforge.lake.schemas.spec import TableSpec

TABLES: dict[str, TableSpec] = {}
