"""The tables from dumps to stories, their translations, books and verdicts."""

from glotforge.lake.schema import (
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
}
