"""The tables of simplification."""

from glotforge.lake.schema import KNOWN_SPLIT, METRICS, MODEL, TEXT, TEXTS, Rule, TableSpec, schema_of
from glotforge.workspace.exported import ExportedTable
from glotforge.workspace.provenance import corpus_source

TABLES: dict[str, TableSpec] = {
    "simplification_pairs": ExportedTable(
        schema_of(
            pair_id=TEXT,
            corpus=TEXT,
            language=TEXT,
            split=TEXT,
            complex=TEXT,
            simple=TEXTS,
            layout=TEXT,
            licence=TEXT,
        ),
        rules=(
            KNOWN_SPLIT,
            Rule(
                "both_sides_have_text",
                "A pair has a complex sentence and at least one simplification, none of them blank.",
                lambda row: bool(row["simple"]) and all(map(str.strip, [row["complex"], *row["simple"]])),
            ),
        ),
        description="Complex sentences with their simplifications.",
        machine_made="Some corpora were aligned or translated automatically; see each one's paper.",
        source=lambda _, row: corpus_source(row["corpus"], row["licence"]),
        part_column="corpus",
    ),
    "simplification_model": MODEL,
    "simplification_metrics": METRICS,
}
