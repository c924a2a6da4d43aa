"""Every table's schema, and the rules that its rows must keep. docs/tables.md explains the columns."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

Row = dict[str, Any]

SPLITS = ("train", "validation", "test")


@dataclass(frozen=True)
class Rule:
    """Checked on every row before a commit, and again by Dagster after it."""

    name: str
    description: str
    holds: Callable[[Row], bool]


@dataclass(frozen=True)
class TableSpec:
    """The first column is the id, unique within a partition."""

    schema: pa.Schema
    partition_column: str | None = None
    rules: tuple[Rule, ...] = ()

    @property
    def id_column(self) -> str:
        """The name of the id column."""
        return self.schema.names[0]


def _schema(
    required: Mapping[str, pa.DataType], optional: Mapping[str, pa.DataType] | None = None
) -> pa.Schema:
    fields = [pa.field(name, type_, nullable=False) for name, type_ in required.items()]
    return pa.schema([*fields, *(optional or {}).items()])


def _records(**fields: pa.DataType) -> pa.DataType:
    return pa.list_(pa.struct(fields.items()))


def _without_spaces(text: str) -> str:
    return "".join(text.split())


TEXT, TEXTS, INTEGER, NUMBER, FLAG = pa.string(), pa.list_(pa.string()), pa.int64(), pa.float64(), pa.bool_()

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
_LABELLED = {"split": TEXT, "origin": TEXT, "tokens": TEXTS, "tags": TEXTS}

_KNOWN_SPLIT = Rule(
    "split_is_known", "The split is train, validation or test.", lambda row: row["split"] in SPLITS
)
_NO_BLANK_SENTENCE = Rule(
    "no_blank_sentence", "Every sentence has text.", lambda row: all(map(str.strip, row["sentences"]))
)
_TAG_FOR_EACH_TOKEN = Rule(
    "one_tag_a_token", "Tokens and tags line up.", lambda row: len(row["tokens"]) == len(row["tags"]) > 0
)

_MODEL = TableSpec(
    _schema(
        {
            "experiment": TEXT,
            "architecture": TEXT,
            "encoder": TEXT,
            "encoder_revision": TEXT,
            "examples": _records(source=TEXT, count=INTEGER),
            "curve": _records(step=INTEGER, loss=NUMBER, validation=NUMBER),
            "checksum": TEXT,
        }
    ),
    "experiment",
)
_METRICS = TableSpec(
    _schema(
        {
            "result_id": TEXT,
            "experiment": TEXT,
            "test_set": TEXT,
            "subset": TEXT,
            "metric": TEXT,
            "count": INTEGER,
            "trained_on": FLAG,
        },
        {"value": NUMBER, "low": NUMBER, "high": NUMBER},
    ),
    rules=(
        Rule(
            "value_is_finite",
            "A score is a finite number, or null where it is undefined.",
            lambda row: row["value"] is None or math.isfinite(row["value"]),
        ),
    ),
)

TABLES: dict[str, TableSpec] = {
    "dumps": TableSpec(
        _schema(
            {"path": TEXT, "language": TEXT, "kind": TEXT, "bytes": INTEGER, "sha256": TEXT},
            {"date": TEXT, "url": TEXT},
        ),
        "language",
    ),
    "narratives": TableSpec(
        _schema(_NARRATIVE, {"heading": TEXT, **_ORIGIN}),
        "language",
        (Rule("text_is_not_blank", "Every narrative has text.", lambda row: bool(row["text"].strip())),),
    ),
    "segmented_narratives": TableSpec(
        _schema({**_NARRATIVE, "sentences": TEXTS}, {"heading": TEXT, **_ORIGIN}),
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
        _schema(
            {**_STORY, "work_id": TEXT, "split": TEXT, "sentences": TEXTS, "has_hole": FLAG},
            {**_ORIGIN, "trainable_elsewhere": FLAG},
        ),
        "language",
        (_KNOWN_SPLIT, _NO_BLANK_SENTENCE),
    ),
    "translations": TableSpec(
        _schema({"sentence_id": TEXT, "language": TEXT, "story_id": TEXT, "position": INTEGER, "text": TEXT}),
        "language",
        (Rule("text_is_not_blank", "Every translation has text.", lambda row: bool(row["text"].strip())),),
    ),
    "code_switched_stories": TableSpec(
        _schema(
            {
                "story_id": TEXT,
                "split": TEXT,
                "sentences": TEXTS,
                "languages": TEXTS,
                "english_sentences": TEXTS,
            }
        ),
        rules=(
            _KNOWN_SPLIT,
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
    "ner_source": TableSpec(
        _schema({"sentence_id": TEXT, **_LABELLED, "labelled_by": TEXT}, {"story_id": TEXT}),
        rules=(_KNOWN_SPLIT, _TAG_FOR_EACH_TOKEN),
    ),
    "ner_silver": TableSpec(
        _schema({"sentence_id": TEXT, "language": TEXT, **_LABELLED, "method": TEXT}),
        "language",
        (_TAG_FOR_EACH_TOKEN,),
    ),
    "readability_scores": TableSpec(
        _schema(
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
    "ordering_model": _MODEL,
    "ner_model": _MODEL,
    "readability_model": _MODEL,
    "ordering_metrics": _METRICS,
    "ner_metrics": _METRICS,
    "readability_metrics": _METRICS,
    "corpus_statistics": TableSpec(
        _schema(
            {
                "language": TEXT,
                **dict.fromkeys(
                    ("pages", "narratives_from_dumps", "narratives_from_jsonl", *SPLITS), INTEGER
                ),
                "length_unit": TEXT,
                "drops": _records(asset=TEXT, reason=TEXT, count=INTEGER),
                "dropped_templates": _records(name=TEXT, count=INTEGER),
                "test_leaked": INTEGER,
                "test_leak_unknown": INTEGER,
            },
            dict.fromkeys(("sentences_mean", "sentences_std", "length_mean", "length_std"), NUMBER),
        )
    ),
    "report": TableSpec(_schema({"path": TEXT, "sha256": TEXT})),
}
