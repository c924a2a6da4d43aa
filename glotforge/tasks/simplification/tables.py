"""The tables of simplification."""

from glotforge.lake.schema import (
    FLAG,
    KNOWN_SPLIT,
    METRICS,
    MODEL,
    NUMBER,
    TEXT,
    TEXTS,
    Row,
    Rule,
    TableSpec,
    schema_of,
)
from glotforge.workspace.exported import ExportedTable, TextTable
from glotforge.workspace.provenance import Provenance, Source, corpus_source

_NAMES = dict.fromkeys(("id", "experiment", "test_set"), TEXT)
_TESTED = {**_NAMES, **dict.fromkeys(("pair_id", "language", "licence", "text"), TEXT), "gold": TEXTS}


def source_of_test(_provenance: Provenance, row: Row) -> Source:
    """Of a test sentence."""
    return corpus_source(row["test_set"], row["licence"])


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
    "simplification_predictions": TextTable(
        schema_of(**_TESTED, optional={"simplified": TEXT, "batch_id": TEXT}),
        "experiment",
        source=source_of_test,
    ),
    "simplification_llm_predictions": TextTable(
        schema_of(answer_id=TEXT, **_TESTED, own_examples=FLAG, optional={"simplified": TEXT}),
        source=source_of_test,
    ),
    "simplification_readability": TableSpec(
        schema_of(change_id=TEXT, **_NAMES, change=NUMBER, is_calibrated=FLAG)
    ),
    "simplification_metrics": METRICS,
}
