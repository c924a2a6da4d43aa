"""The tables of sentence ordering."""

import pyarrow as pa

from glotforge.lake.schema import (
    FLAG,
    INTEGER,
    METRICS,
    MODEL,
    NUMBER,
    TEXT,
    TEXTS,
    Rule,
    TableSpec,
    schema_of,
)
from glotforge.workspace.exported import ExportedTable, TextTable
from glotforge.workspace.provenance import Provenance

_PUZZLE = {"id": TEXT, "test_set": TEXT, "story_id": TEXT}
_ORDER = pa.list_(INTEGER)

TABLES: dict[str, TableSpec] = {
    "ordering_puzzles": ExportedTable(
        schema_of(**_PUZZLE, sentences=TEXTS, order=_ORDER, optional={"unseen_work": FLAG}),
        rules=(
            Rule(
                "order_is_a_permutation",
                "The order lists each of the sentences once.",
                lambda row: sorted(row["order"]) == list(range(len(row["sentences"]))),
            ),
        ),
        description="Shuffled test stories. `order` lists the indexes of `sentences`, first to last.",
        machine_made="The test sets `code-switched` and `*-cs-mt` hold machine translations.",
        source=Provenance.puzzle,
        part_column="test_set",
        split="test",
    ),
    "ordering_model": MODEL,
    "ordering_predictions": TableSpec(
        schema_of(
            **_PUZZLE,
            experiment=TEXT,
            order=_ORDER,
            tau=NUMBER,
            optional={"unseen_work": FLAG, "gold": _ORDER, "batch_id": TEXT},
        ),
        "experiment",
        (
            Rule(
                "order_is_a_permutation",
                "The order lists each index once.",
                lambda row: sorted(row["order"]) == list(range(len(row["order"]))),
            ),
        ),
    ),
    "ordering_metrics": METRICS,
    "llm_answers": TextTable(
        schema_of(
            **dict.fromkeys(("id", "model", "test_set", "question", "story_id", "answer"), TEXT),
            optional={
                "gold": pa.list_(INTEGER),
                "order": pa.list_(INTEGER),
                "parse_error": FLAG,
                "recalled": FLAG,
                "problem": TEXT,
            },
        ),
        rules=(
            Rule(
                "order_is_a_permutation",
                "An order lists each of the sentences once.",
                lambda row: row["order"] is None or sorted(row["order"]) == sorted(row["gold"] or ()),
            ),
        ),
        source=Provenance.puzzle,
    ),
    "llm_ordering_metrics": METRICS,
}
