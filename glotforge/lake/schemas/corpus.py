"""The tables from dumps to stories."""

from glotforge.lake.schemas.spec import (
    FLAG,
    INTEGER,
    KNOWN_SPLIT,
    NO_BLANK_SENTENCE,
    NUMBER,
    SPLITS,
    TEXT,
    TEXTS,
    Rule,
    TableSpec,
    records,
    schema_of,
)

_STORY = {"story_id": TEXT, "language": TEXT, "title": TEXT, "source": TEXT}
_ORIGIN = {
    "page_id": INTEGER,
    "revision": INTEGER,
    "licence": TEXT,
    "wikidata_id": TEXT,
    "kind": TEXT,
    "rule": TEXT,
}
_NARRATIVE = {**_STORY, "text": TEXT, "file": TEXT, "dropped_templates": TEXTS}


def _without_spaces(text: str) -> str:
    return "".join(text.split())


TABLES: dict[str, TableSpec] = {
    "dumps": TableSpec(
        schema_of(
            {"path": TEXT, "language": TEXT, "kind": TEXT, "bytes": INTEGER, "sha256": TEXT},
            {"date": TEXT, "url": TEXT},
        ),
        "language",
    ),
    "narratives": TableSpec(
        schema_of(_NARRATIVE, {"heading": TEXT, **_ORIGIN}),
        "language",
        (Rule("text_is_not_blank", "Every narrative has text.", lambda row: bool(row["text"].strip())),),
    ),
    "segmented_narratives": TableSpec(
        schema_of({**_NARRATIVE, "sentences": TEXTS}, {"heading": TEXT, **_ORIGIN}),
        "language",
        (
            Rule(
                "no_text_is_lost",
                "The sentences add up to the paragraph.",
                lambda row: _without_spaces("".join(row["sentences"])) == _without_spaces(row["text"]),
            ),
        ),
    ),
    "stories": TableSpec(
        schema_of(
            {**_STORY, "work_id": TEXT, "split": TEXT, "sentences": TEXTS, "has_hole": FLAG},
            {**_ORIGIN, "trainable_elsewhere": FLAG},
        ),
        "language",
        (KNOWN_SPLIT, NO_BLANK_SENTENCE),
    ),
    "works": TableSpec(
        schema_of(
            {
                **dict.fromkeys(("story_id", "language", "split", "work"), TEXT),
                "has_wikidata_id": FLAG,
                "joined_by": TEXTS,
            },
            {"unseen_work": FLAG},
        )
    ),
    "corpus_statistics": TableSpec(
        schema_of(
            {
                "language": TEXT,
                **dict.fromkeys(
                    ("pages", "narratives_from_dumps", "narratives_from_jsonl", *SPLITS), INTEGER
                ),
                "length_unit": TEXT,
                "drops": records(asset=TEXT, reason=TEXT, count=INTEGER),
                "dropped_templates": records(name=TEXT, count=INTEGER),
                "test_leaked": INTEGER,
                "test_leak_unknown": INTEGER,
            },
            dict.fromkeys(("sentences_mean", "sentences_std", "length_mean", "length_std"), NUMBER),
        )
    ),
}
