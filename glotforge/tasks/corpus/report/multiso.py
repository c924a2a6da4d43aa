"""The MultiSO data sets: their statistics, faulty translations and people's verdicts."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

from glotforge.config.names import CODE_SWITCHED, CONTROL, SOURCE_LANGUAGE
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import SPLITS, Row
from glotforge.lake.store import Lake
from glotforge.languages import known_languages
from glotforge.stats.bootstrap import percent
from glotforge.stats.tables import NOT_PUBLISHED, NOT_RUN, Cell, Missing, Rows, Score, counted, fixed, table
from glotforge.tasks.corpus.published import PERCENT_VALID, TABLE_2
from glotforge.tasks.corpus.review_verdicts import count_verdicts
from glotforge.tasks.corpus.statistics import describe_mixed
from glotforge.workspace.folder import Workspace

TITLE = "MultiSO data"
ALL = "all"
NO_STORIES = Missing("no stories")


def summarise(workspace: Workspace) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    lake = workspace.lake
    commits = {code: lake.commit(PartitionId("translations", code)) for code in workspace.settings.targets}
    return {
        "mixed_corpora": _mixed_corpora(workspace, lake),
        "translations": [
            {"language": code, "kept": commit.rows, "faults": commit.drops}
            for code, commit in commits.items()
            if commit and (commit.rows or commit.drops)
        ],
        "review": _review(lake),
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    return {
        "statistics": _statistics_table(summary),
        "mixtures": _mixtures_table(summary["mixed_corpora"]),
        "faults": _faults_table(summary["translations"]),
        "review": _review_table(summary["review"]),
        "is_judged": any(row["judged"] for row in summary["review"]),
        "published_valid": PERCENT_VALID,
    }


def _mixed_corpora(workspace: Workspace, lake: Lake) -> list[Row]:
    sets = defaultdict(list)
    for row in lake.rows(PartitionId("code_switched_stories")):
        english = row["english_sentences"]
        sets[CODE_SWITCHED].append(row)
        sets[CONTROL].append(row | {"sentences": english, "languages": [SOURCE_LANGUAGE] * len(english)})
    for row in lake.sorted_rows(PartitionId("book_passages")):
        sets[row["test_set"]].append(row | {"split": "test"})
    settings = workspace.settings
    in_books = (books.languages for books in settings.books.collections.values())
    named = {*known_languages(), *settings.targets, *chain(*in_books)}

    @cache
    def has_spaces(code: str) -> bool:
        """Stale rows may be in a language that has left the settings, with its file. Then the text tells."""
        if code in named:
            return workspace.language(code).spaces
        pairs = (zip(row["languages"], row["sentences"], strict=True) for row in chain(*sets.values()))
        spaced = [" " in sentence for language, sentence in chain(*pairs) if language == code]
        return 2 * sum(spaced) > len(spaced)

    return [{"name": name, **describe_mixed(rows, has_spaces)} for name, rows in sets.items()]


def _review(lake: Lake) -> list[Row]:
    sample, verdicts = (lake.sorted_rows(PartitionId(f"review_{name}")) for name in ("sample", "verdicts"))
    codes = sorted({row["language"] for row in (*sample, *verdicts)})
    return [
        {
            "language": code,
            "sampled": sum(code in (ALL, row["language"]) for row in sample),
            **count_verdicts(row for row in verdicts if code in (ALL, row["language"])),
        }
        for code in ([*codes, ALL] if codes else [])
    ]


@table("multiso-statistics", "corpus_statistics")
def _statistics_table(summary: dict[str, Any]) -> Rows:
    """MultiSO's Table 2: stories in each split, and means with their standard deviations. Languages without
    spaces are counted in characters. MultiSO does not say how it counts the Japanese sentences of its
    code-switched set, and its Books are from OPUS.
    """
    yield (
        *("Set", "Train", "Validation", "Test", "Published splits"),
        *("Sentences a story", "Published sentences", "Sentence length", "Published length"),
    )
    measured = {row["language"]: row for row in summary["corpus"]}
    measured |= {row["name"]: row for row in summary["mixed_corpora"]}
    for name in {**TABLE_2, **measured}:
        ours, theirs = measured.get(name), TABLE_2.get(name)
        yield (
            name,
            *(ours[split] if ours else NOT_RUN for split in SPLITS),
            " / ".join(theirs[:3]) if theirs else NOT_PUBLISHED,
            _measured(ours, "sentences") if ours else NOT_RUN,
            _spread(theirs.sentences) if theirs else NOT_PUBLISHED,
            _lengths(ours) if ours else NOT_RUN,
            _spread(theirs.length) if theirs else NOT_PUBLISHED,
        )


def _spread(figures: Sequence[float]) -> str:
    return " ± ".join(fixed(figure, 1) for figure in figures)


def _measured(row: Row, name: str) -> Cell:
    mean = row.get(f"{name}_mean")
    return NO_STORIES if mean is None else _spread([mean, row[f"{name}_std"]])


def _lengths(row: Row) -> Cell:
    units = {"length": row["length_unit"], "characters": "characters"}
    found = [f"{text} {unit}" for name, unit in units.items() if (text := _measured(row, name)) != NO_STORIES]
    return "; ".join(found) or NO_STORIES


@table("translation-faults")
def _faults_table(targets: list[Row]) -> Rows:
    """Sentences of English stories that were translated, and those that were dropped for each fault."""
    names = sorted({fault for target in targets for fault in target["faults"]})
    yield "Target", "Kept", *(fault.replace("_", " ").capitalize() for fault in names), "Dropped, %"
    for target in targets:
        faults = [target["faults"].get(fault, 0) for fault in names]
        yield target["language"], target["kept"], *faults, _share(sum(faults), sum(faults) + target["kept"])


@table("review")
def _review_table(review: list[Row]) -> Rows:
    """A story is valid if most of those who judged it say so. The published figure is for a sample of
    English, German and French stories.
    """
    yield "Wiki", "Sampled", "Judged", "Disputed", "Valid, %", "Published valid, %"
    for row in review:
        valid = _share(row["valid"], row["judged"]) if row["judged"] else Missing("not judged")
        published = PERCENT_VALID if row["language"] == ALL else NOT_PUBLISHED
        yield row["language"], row["sampled"], row["judged"], row["disputed"], valid, published


def _share(hits: int, count: int) -> Score:
    value, interval = percent(hits, count)
    return Score(value, 1, *interval)


@table("language-mix")
def _mixtures_table(corpora: list[Row]) -> Rows:
    """The sentences of each language in the code-switched sets."""
    yield "Set", "Sentences"
    yield from ((row["name"], counted(row["languages"])) for row in corpora if len(row["languages"]) > 1)
