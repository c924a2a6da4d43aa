"""The tables of translated and code-switched text, and of the other parts of MultiSO."""

import pyarrow as pa

from glotforge.lake.schemas.spec import (
    FLAG,
    INTEGER,
    KNOWN_SPLIT,
    METRICS,
    NO_BLANK_SENTENCE,
    TEXT,
    TEXTS,
    Rule,
    TableSpec,
    schema_of,
)

TABLES: dict[str, TableSpec] = {
    "translations": TableSpec(
        schema_of(
            {"sentence_id": TEXT, "language": TEXT, "story_id": TEXT, "position": INTEGER, "text": TEXT}
        ),
        "language",
        (Rule("text_is_not_blank", "Every translation has text.", lambda row: bool(row["text"].strip())),),
    ),
    "code_switched_stories": TableSpec(
        schema_of(
            {
                "story_id": TEXT,
                "split": TEXT,
                "sentences": TEXTS,
                "languages": TEXTS,
                "english_sentences": TEXTS,
            }
        ),
        rules=(
            KNOWN_SPLIT,
            Rule(
                "languages_switch",
                "A story has at least two languages, and as many sentences as its English control.",
                lambda row: (
                    len(set(row["languages"])) >= 2
                    and len(row["languages"]) == len(row["sentences"]) == len(row["english_sentences"])
                ),
            ),
        ),
    ),
    "book_passages": TableSpec(
        schema_of(
            {
                "id": TEXT,
                "passage_id": TEXT,
                "test_set": TEXT,
                "collection": TEXT,
                "variant": TEXT,
                "work": TEXT,
                "sentences": TEXTS,
                "languages": TEXTS,
            }
        ),
        rules=(
            NO_BLANK_SENTENCE,
            Rule(
                "languages_fit_the_variant",
                "Each sentence has a language, and only the English variant has fewer than two.",
                lambda row: (
                    len(row["languages"]) == len(row["sentences"])
                    and (len(set(row["languages"])) == 1) == (row["variant"] == "english")
                ),
            ),
        ),
    ),
    "review_sample": TableSpec(schema_of({"story_id": TEXT, "language": TEXT, "version": TEXT})),
    "review_verdicts": TableSpec(
        schema_of(dict.fromkeys(("id", "story_id", "language", "sheet", "verdict", "comment"), TEXT))
    ),
    "llm_answers": TableSpec(
        schema_of(
            dict.fromkeys(("id", "model", "test_set", "question", "story_id", "answer"), TEXT),
            {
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
    ),
    "llm_ordering_metrics": METRICS,
}
