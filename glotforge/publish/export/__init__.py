"""Writes the benchmark for others to use: Parquet, JSON Lines and CoNLL, with checksums and a data card."""

from glotforge.catalogue import TABLES
from glotforge.workspace.exported import exported_tables

EXPORTED = exported_tables(TABLES)
