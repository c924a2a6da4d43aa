"""The tables of sentence ordering."""

from glotforge.lake.schemas.spec import METRICS, MODEL, TableSpec

TABLES: dict[str, TableSpec] = {
    "ordering_model": MODEL,
    "ordering_metrics": METRICS,
}
