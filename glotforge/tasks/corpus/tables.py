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
from glotforge.workspace.exported import ExportedTable, TextTable
from glotforge.workspace.provenance import RESULTS, Provenance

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
_HAS_TRANSLATION = Rule(
    "text_is_not_blank", "Every translation has text.", lambda row: bool(row["text"].strip())
)


def _without_spaces(text: str) -> str:
    return "".join(text.split())


TABLES: dict[str, TableSpec] = {
    "dumps": TableSpec(
        schema_of(
            path=TEXT,
            language=TEXT,
            kind=TEXT,
            bytes=INTEGER,
            sha256=TEXT,
            optional={"date": TEXT, "url": TEXT},
        ),
        "language",
    ),
    "narratives": TextTable(
        schema_of(**_NARRATIVE, optional={"heading": TEXT, **_ORIGIN}),
        "language",
        (Rule("text_is_not_blank", "Every narrative has text.", lambda row: bool(row["text"].strip())),),
        source=Provenance.plot,
    ),
    "segmented_narratives": TextTable(
        schema_of(**_NARRATIVE, sentences=TEXTS, optional={"heading": TEXT, **_ORIGIN}),
        "language",
        (
            Rule(
                "no_text_is_lost",
                "The sentences add up to the paragraph.",
                lambda row: _without_spaces("".join(row["sentences"])) == _without_spaces(row["text"]),
            ),
        ),
        source=Provenance.plot,
    ),
    "stories": ExportedTable(
        schema_of(
            **_STORY,
            work_id=TEXT,
            split=TEXT,
            sentences=TEXTS,
            has_hole=FLAG,
            optional={**_ORIGIN, "trainable_elsewhere": FLAG},
        ),
        "language",
        (KNOWN_SPLIT, NO_BLANK_SENTENCE),
        description="The first paragraph of a work's plot, sentence by sentence.",
        machine_made="Rules found and cleaned the plots, and a splitter cut them into sentences.",
        source=Provenance.plot,
        part_column="language",
    ),
    "works": ExportedTable(
        schema_of(
            **dict.fromkeys(("story_id", "language", "split", "work"), TEXT),
            has_wikidata_id=FLAG,
            joined_by=TEXTS,
            optional={"unseen_work": FLAG},
        ),
        description="Each story's work, across languages, and whether any training story shares it.",
        machine_made="Stories without a Wikidata id were joined by their titles, names and numbers.",
        source=Provenance.story,
        part_column="language",
    ),
    "corpus_statistics": ExportedTable(
        schema_of(
            language=TEXT,
            **dict.fromkeys(("pages", "narratives_from_dumps", "narratives_from_jsonl", *SPLITS), INTEGER),
            length_unit=TEXT,
            drops=records(asset=TEXT, reason=TEXT, count=INTEGER),
            dropped_templates=records(name=TEXT, count=INTEGER),
            test_leaked=INTEGER,
            test_leak_unknown=INTEGER,
            optional=dict.fromkeys(("sentences_mean", "sentences_std", "length_mean", "length_std"), NUMBER),
        ),
        description="For each wiki, what was read, dropped and kept.",
        source=lambda *_: RESULTS,
        split="train",
    ),
    "translations": ExportedTable(
        schema_of(
            sentence_id=TEXT,
            language=TEXT,
            story_id=TEXT,
            position=INTEGER,
            text=TEXT,
            optional={"translator": TEXT},
        ),
        "language",
        (_HAS_TRANSLATION,),
        description="Sentences of English stories in other languages.",
        machine_made="Every row is a machine translation, or the user's own: `translator` says which.",
        source=Provenance.translated_story,
        part_column="language",
    ),
    "corpus_translations": ExportedTable(
        schema_of(
            id=TEXT,
            corpus=TEXT,
            sentence_id=TEXT,
            language=TEXT,
            story_id=TEXT,
            position=INTEGER,
            text=TEXT,
            optional={"translator": TEXT},
        ),
        "corpus",
        (_HAS_TRANSLATION,),
        description="Sentences of the user's own corpora in other languages.",
        machine_made="Every row is a machine translation, or the user's own: `translator` says which.",
        source=Provenance.translated_story,
        part_column="corpus",
    ),
    "code_switched_stories": ExportedTable(
        schema_of(
            story_id=TEXT,
            split=TEXT,
            sentences=TEXTS,
            languages=TEXTS,
            english_sentences=TEXTS,
            optional={"translators": TEXTS},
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
        description="English stories with each sentence in a sampled language, beside their English control.",
        machine_made="Every sentence that is not English is a translation, by what `translators` names.",
        source=Provenance.translated_story,
    ),
    "book_passages": ExportedTable(
        schema_of(
            id=TEXT,
            passage_id=TEXT,
            test_set=TEXT,
            collection=TEXT,
            variant=TEXT,
            work=TEXT,
            sentences=TEXTS,
            languages=TEXTS,
            optional={"translators": TEXTS},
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
        description="Passages of aligned texts, in English and switching between languages.",
        machine_made="The variant `machine` holds machine translations.",
        source=Provenance.book,
        part_column="collection",
        split="test",
    ),
    "review_sample": TableSpec(schema_of(story_id=TEXT, language=TEXT, version=TEXT)),
    "review_verdicts": TableSpec(
        schema_of(**dict.fromkeys(("id", "story_id", "language", "sheet", "verdict", "comment"), TEXT))
    ),
}
