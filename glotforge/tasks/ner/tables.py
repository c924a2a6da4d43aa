"""The tables of labelled spans."""

import pyarrow as pa

from glotforge.lake.schema import (
    INTEGER,
    KNOWN_SPLIT,
    METRICS,
    MODEL,
    NUMBER,
    TEXT,
    TEXTS,
    Row,
    Rule,
    TableSpec,
    records,
    schema_of,
)
from glotforge.tasks.ner.masakhaner import FOLDERS
from glotforge.workspace.exported import ExportedTable, TextTable
from glotforge.workspace.provenance import Provenance, Source

_LABELLED = {"split": TEXT, "origin": TEXT, "tokens": TEXTS, "tags": TEXTS}
_TAG_FOR_EACH_TOKEN = Rule(
    "one_tag_a_token", "Tokens and tags line up.", lambda row: len(row["tokens"]) == len(row["tags"]) > 0
)
_CONFIDENCE_FOR_EACH_SPAN = Rule(
    "one_confidence_a_span",
    "Where there are confidences, each span has one.",
    lambda row: (
        row.get("confidences") is None
        or len(row["confidences"]) == sum(tag.startswith("B-") for tag in row["tags"])
    ),
)


def source_of_test(provenance: Provenance, row: Row) -> Source:
    """Of a test sentence."""
    code = row["language"]
    return provenance.own_entities or provenance.dataset("masakhaner2" if code in FOLDERS else f"ner/{code}")


def _predictions(partition_column: str) -> TableSpec:
    """`sentence` is the number in the test file, and `position` that in the sample."""
    schema = schema_of(
        **dict.fromkeys(("prediction_id", partition_column, "language", "system"), TEXT),
        sentence=INTEGER,
        position=INTEGER,
        tokens=TEXTS,
        gold_tags=TEXTS,
        tags=TEXTS,
        confidences=pa.list_(NUMBER),
        optional={"problem": TEXT},
    )
    return TextTable(schema, partition_column, (_TAG_FOR_EACH_TOKEN,), source=source_of_test)


TABLES: dict[str, TableSpec] = {
    "ner_source": ExportedTable(
        schema_of(sentence_id=TEXT, **_LABELLED, labelled_by=TEXT, optional={"story_id": TEXT}),
        rules=(KNOWN_SPLIT, _TAG_FOR_EACH_TOKEN),
        description="English sentences with their entities in BIO.",
        machine_made="A model tagged the rows whose `origin` is `tagged`; `labelled_by` names it.",
        source=Provenance.entities,
        as_conll=True,
    ),
    "ner_silver": ExportedTable(
        schema_of(
            sentence_id=TEXT,
            language=TEXT,
            **_LABELLED,
            method=TEXT,
            optional={"confidences": pa.list_(NUMBER), "translator": TEXT},
        ),
        "language",
        (_TAG_FOR_EACH_TOKEN, _CONFIDENCE_FOR_EACH_SPAN),
        description="Those sentences in other languages, with their entities.",
        machine_made="Each is translated by its `translator`, with labels projected by its `method`.",
        source=lambda provenance, row: provenance.translated(provenance.entities(row)),
        part_column="language",
        as_conll=True,
    ),
    "ner_projections": TextTable(
        schema_of(
            projection_id=TEXT,
            language=TEXT,
            sentence_id=TEXT,
            method=TEXT,
            source_tokens=TEXTS,
            source_tags=TEXTS,
            tokens=TEXTS,
            spans=records(start=INTEGER, end=INTEGER, label=TEXT, origin=INTEGER, confidence=NUMBER),
            optional={"problem": TEXT, "translator": TEXT},
        ),
        "language",
        source=Provenance.entities,
    ),
    "ner_model": MODEL,
    "ner_predictions": TextTable(
        schema_of(
            **dict.fromkeys(("id", "experiment", "test_set", "language"), TEXT),
            position=INTEGER,
            **dict.fromkeys(("tokens", "gold", "tags"), TEXTS),
            optional={"batch_id": TEXT},
        ),
        "experiment",
        (_TAG_FOR_EACH_TOKEN,),
        source=source_of_test,
    ),
    "ner_metrics": METRICS,
    "ner_transfer_baseline": TableSpec(MODEL.schema),
    "ner_transfer_silver": TextTable(
        schema_of(
            **dict.fromkeys(("sentence_id", "silver_set", "language", "method", "translator"), TEXT),
            position=INTEGER,
            tokens=TEXTS,
            tags=TEXTS,
        ),
        "silver_set",
        (_TAG_FOR_EACH_TOKEN,),
        source=Provenance.entities,
    ),
    "ner_transfer_training": _predictions("training"),
    "ner_transfer_predictions": _predictions("language"),
    "ner_transfer": METRICS,
}
