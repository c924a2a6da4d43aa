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
from glotforge.tasks.ner.masakhaner import gold_file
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
    return provenance.dataset(gold_file(row["test_set"]).dataset)


TABLES: dict[str, TableSpec] = {
    "ner_source": ExportedTable(
        schema_of(sentence_id=TEXT, **_LABELLED, labelled_by=TEXT, optional={"story_id": TEXT}),
        rules=(KNOWN_SPLIT, _TAG_FOR_EACH_TOKEN),
        description="English sentences with PER, ORG and LOC in BIO.",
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
            optional={"confidences": pa.list_(NUMBER)},
        ),
        "language",
        (_TAG_FOR_EACH_TOKEN, _CONFIDENCE_FOR_EACH_SPAN),
        description="Those sentences in other languages, with their entities.",
        machine_made="Every sentence is a machine translation, with labels projected by its `method`.",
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
            optional={"problem": TEXT},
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
    "ner_transfer": METRICS,
}
