"""Writes the benchmark for others to use: Parquet, JSON Lines and CoNLL, with checksums and a data card."""

from glotforge.catalogue import TABLES
from glotforge.lake.schema import METRICS
from glotforge.workspace.exported import ExportedTable
from glotforge.workspace.provenance import RESULTS

_SCORES = ExportedTable(
    METRICS.schema,
    description="Scores, with 95% intervals where they have them.",
    source=lambda *_: RESULTS,
    split="test",
)
EXPORTED = {name: spec for name, spec in TABLES.items() if isinstance(spec, ExportedTable)}
EXPORTED |= {name: _SCORES for name, spec in TABLES.items() if spec is METRICS}
