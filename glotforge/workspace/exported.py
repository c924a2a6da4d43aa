"""The tables that are exported. One that is not listed here stays in the lake, and the card names it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from glotforge.lake.schema import METRICS, Row, TableSpec
from glotforge.workspace.provenance import RATED, RESULTS, Provenance, Source, corpus_source


@dataclass(frozen=True)
class Exported:
    """How one table is written."""

    description: str
    machine_made: str
    source: Callable[[Provenance, Row], Source]
    part_column: str | None = None
    """Each of its values gets files and a configuration of its own."""
    split: str | None = None
    """For a table with no `split`. If this is unset too, it gains the column, from each row's story."""
    as_conll: bool = False


def _translated_story(provenance: Provenance, row: Row) -> Source:
    return provenance.translated(provenance.story(row))


_FIGURES = Exported("Scores, with 95% intervals where they have them.", "", lambda *_: RESULTS, split="test")
_DATA: dict[str, Exported] = {
    "stories": Exported(
        "The first paragraph of a work's plot, sentence by sentence.",
        "Rules found and cleaned the plots, and a splitter cut them into sentences.",
        Provenance.plot,
        "language",
    ),
    "works": Exported(
        "The work that each story tells of, across languages, and whether any story to train on shares it.",
        "Stories without a Wikidata id were joined by their titles, names and numbers.",
        Provenance.story,
        "language",
    ),
    "ordering_puzzles": Exported(
        "Test stories in their fixed shuffles. `order` lists the indexes of `sentences`, first to last.",
        "The test sets `code-switched` and `*-cs-mt` hold machine translations.",
        Provenance.puzzle,
        "test_set",
        split="test",
    ),
    "translations": Exported(
        "Sentences of English stories in other languages.",
        "Every row is a machine translation.",
        _translated_story,
        "language",
    ),
    "code_switched_stories": Exported(
        "English stories with each sentence in a language drawn by lot, beside their English control.",
        "Every sentence that is not English is a machine translation.",
        _translated_story,
    ),
    "book_passages": Exported(
        "Passages of aligned texts, in English and switching between languages.",
        "The variant `machine` holds machine translations.",
        Provenance.book,
        "collection",
        split="test",
    ),
    "ner_source": Exported(
        "English sentences with PER, ORG and LOC in BIO.",
        "A model tagged the rows whose `origin` is `tagged`; `labelled_by` names it.",
        Provenance.entities,
        as_conll=True,
    ),
    "ner_silver": Exported(
        "Those sentences in other languages, with their entities.",
        "Every sentence is a machine translation, and every label was projected by its `method`.",
        lambda provenance, row: provenance.translated(provenance.entities(row)),
        "language",
        as_conll=True,
    ),
    "readability_scores": Exported(
        "A score from 1 to 6 for each story and sentence.",
        "Every score is a trained rater's prediction.",
        Provenance.story,
        "language",
    ),
    "simplification_pairs": Exported(
        "Complex sentences with their simplifications.",
        "Some corpora were aligned or translated automatically; see each one's paper.",
        lambda _, row: corpus_source(row["corpus"], row["licence"]),
        "corpus",
    ),
    "ratings": Exported(
        "Readability ratings made on the annotation page. Raters' names are replaced by numbers.",
        "",
        lambda *_: RATED,
        "language",
    ),
    "corpus_statistics": Exported(
        "For each wiki, what was read, dropped and kept.", "", lambda *_: RESULTS, split="train"
    ),
}


def exported_tables(tables: Mapping[str, TableSpec]) -> dict[str, Exported]:
    """The tables of data, and every table of scores."""
    return _DATA | {name: _FIGURES for name, spec in tables.items() if spec is METRICS}


_WORKING: dict[str, Callable[[Provenance, Row], Source]] = {
    "narratives": Provenance.plot,
    "segmented_narratives": Provenance.plot,
    "ner_projections": Provenance.entities,
    "llm_answers": Provenance.puzzle,
}
"""The tables that hold text and are not exported."""


def showable(asset: str, rows: Iterable[Row], provenance: Provenance) -> Iterator[Row]:
    """Those of a table's rows whose licence lets a report or a preview show them."""
    source = _DATA[asset].source if asset in _DATA else _WORKING.get(asset)
    return (row for row in rows if source is None or source(provenance, row).is_open)
