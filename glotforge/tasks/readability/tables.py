"""The tables of readability."""

import pyarrow as pa

from glotforge.lake.schema import (
    INTEGER,
    KNOWN_SPLIT,
    METRICS,
    MODEL,
    NUMBER,
    TEXT,
    Rule,
    TableSpec,
    records,
    schema_of,
)

TABLES: dict[str, TableSpec] = {
    "readability_model": MODEL,
    "readability_scores": TableSpec(
        schema_of(
            {
                "story_id": TEXT,
                "language": TEXT,
                "experiment": TEXT,
                "readability": NUMBER,
                "cefr": TEXT,
                "sentence_readability": pa.list_(NUMBER),
            }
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
    ),
    "readability_metrics": METRICS,
    "readability_transfer_metrics": METRICS,
    "readability_llm_metrics": METRICS,
    "medreadme_metrics": METRICS,
    "ratings": TableSpec(
        schema_of(
            {
                "sentence_id": TEXT,
                "language": TEXT,
                "split": TEXT,
                "text": TEXT,
                "context": TEXT,
                "rating": NUMBER,
                "raters": INTEGER,
                "judgements": records(rater=TEXT, rating=NUMBER, rank=INTEGER),
            }
        ),
        rules=(
            KNOWN_SPLIT,
            Rule(
                "rating_is_on_the_scale",
                "A rating lies between 1 and 6.",
                lambda row: 1 <= row["rating"] <= 6,
            ),
        ),
    ),
}
