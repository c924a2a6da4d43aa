"""The tables of labelled spans."""

from glotforge.lake.schemas.spec import KNOWN_SPLIT, METRICS, MODEL, TEXT, TEXTS, Rule, TableSpec, schema_of

_LABELLED = {"split": TEXT, "origin": TEXT, "tokens": TEXTS, "tags": TEXTS}
_TAG_FOR_EACH_TOKEN = Rule(
    "one_tag_a_token", "Tokens and tags line up.", lambda row: len(row["tokens"]) == len(row["tags"]) > 0
)

TABLES: dict[str, TableSpec] = {
    "ner_source": TableSpec(
        schema_of({"sentence_id": TEXT, **_LABELLED, "labelled_by": TEXT}, {"story_id": TEXT}),
        rules=(KNOWN_SPLIT, _TAG_FOR_EACH_TOKEN),
    ),
    "ner_silver": TableSpec(
        schema_of({"sentence_id": TEXT, "language": TEXT, **_LABELLED, "method": TEXT}),
        "language",
        (_TAG_FOR_EACH_TOKEN,),
    ),
    "ner_model": MODEL,
    "ner_metrics": METRICS,
}
