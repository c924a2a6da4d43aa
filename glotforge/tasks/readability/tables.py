"""The tables of readability."""

import pyarrow as pa

from glotforge.config.readability import MEDREADME, RATINGS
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
from glotforge.workspace.exported import ExportedTable, TextTable
from glotforge.workspace.provenance import RATED, Provenance, Source

MEDREADME_DEV = f"{MEDREADME}-dev"
"""Rated like a test set, to fit the weight of jargon on."""
_TESTED = {**dict.fromkeys(("test_set", "language", "text", "domain"), TEXT), "gold": NUMBER}
_RATED = {**_TESTED, "readability": NUMBER}


def source_of_test(provenance: Provenance, row: Row) -> Source:
    """Of a test sentence."""
    name = row["test_set"]
    if name == RATINGS:
        return RATED
    return provenance.dataset(MEDREADME if name in (MEDREADME, MEDREADME_DEV) else f"readmepp/{name}")


TABLES: dict[str, TableSpec] = {
    "readability_model": MODEL,
    "readability_scores": ExportedTable(
        schema_of(
            story_id=TEXT,
            language=TEXT,
            experiment=TEXT,
            readability=NUMBER,
            cefr=TEXT,
            sentence_readability=pa.list_(NUMBER),
        ),
        "language",
        (
            Rule(
                "scores_are_on_the_scale",
                "Every score lies between 1 and 6.",
                lambda row: all(
                    1 <= score <= 6 for score in [row["readability"], *row["sentence_readability"]]
                ),
            ),
        ),
        description="A score from 1 to 6 for each story and sentence.",
        machine_made="Every score is a trained rater's prediction.",
        source=Provenance.story,
        part_column="language",
    ),
    "readability_predictions": TextTable(
        schema_of(id=TEXT, experiment=TEXT, **_RATED, optional={"batch_id": TEXT}),
        "experiment",
        source=source_of_test,
    ),
    "readability_metrics": METRICS,
    "readability_transfer_predictions": TextTable(
        schema_of(id=TEXT, training=TEXT, **_RATED), "training", source=source_of_test
    ),
    "readability_transfer_metrics": METRICS,
    "readability_llm_predictions": TextTable(
        schema_of(id=TEXT, experiment=TEXT, **_TESTED, optional={"readability": NUMBER}),
        source=source_of_test,
    ),
    "readability_llm_metrics": METRICS,
    "jargon_predictions": TextTable(
        schema_of(id=TEXT, finder=TEXT, test_set=TEXT, tokens=TEXTS, tags=TEXTS, optional={"gold": TEXTS}),
        source=lambda provenance, _row: provenance.dataset(MEDREADME),
    ),
    "medreadme_metrics": METRICS,
    "ratings": ExportedTable(
        schema_of(
            sentence_id=TEXT,
            language=TEXT,
            split=TEXT,
            text=TEXT,
            context=TEXT,
            rating=NUMBER,
            raters=INTEGER,
            judgements=records(rater=TEXT, rating=NUMBER, rank=INTEGER),
        ),
        rules=(
            KNOWN_SPLIT,
            Rule(
                "rating_is_on_the_scale",
                "A rating lies between 1 and 6.",
                lambda row: 1 <= row["rating"] <= 6,
            ),
        ),
        description="Readability ratings made on the annotation page. Raters' names are replaced by numbers.",
        source=lambda *_: RATED,
        part_column="language",
    ),
}
