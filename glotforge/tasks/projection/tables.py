"""The tables of label projection."""

from glotforge.lake.schema import INTEGER, METRICS, NUMBER, TEXT, TableSpec, records, schema_of

TABLES: dict[str, TableSpec] = {
    "marker_model": TableSpec(
        schema_of(
            model_id=TEXT,
            language=TEXT,
            translator=TEXT,
            translator_revision=TEXT,
            markers=TEXT,
            pairs=INTEGER,
            curve=records(step=INTEGER, loss=NUMBER, validation=NUMBER),
            checksum=TEXT,
        ),
        "language",
    ),
    "projection_metrics": METRICS,
}
