"""The tables of label projection."""

from glotforge.lake.schemas.spec import TableSpec

TABLES: dict[str, TableSpec] = {}
