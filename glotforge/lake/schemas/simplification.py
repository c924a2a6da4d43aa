"""The tables of simplification, and of the ratings made on the annotation page."""

from glotforge.lake.schemas.spec import (
    INTEGER,
    KNOWN_SPLIT,
    METRICS,
    MODEL,
    NUMBER,
    TEXT,
    TEXTS,
    Rule,
    TableSpec,
    records,
    schema_of,
)

TABLES: dict[str, TableSpec] = {
    "simplification_pairs": TableSpec(
        schema_of(
            {
                "pair_id": TEXT,
                "corpus": TEXT,
                "language": TEXT,
                "split": TEXT,
                "complex": TEXT,
                "simple": TEXTS,
                "layout": TEXT,
                "licence": TEXT,
            }
        ),
        rules=(
            KNOWN_SPLIT,
            Rule(
                "both_sides_have_text",
                "A pair has a complex sentence and at least one simplification, none of them blank.",
                lambda row: bool(row["simple"]) and all(map(str.strip, [row["complex"], *row["simple"]])),
            ),
        ),
    ),
    "simplification_model": MODEL,
    "simplification_metrics": METRICS,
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
