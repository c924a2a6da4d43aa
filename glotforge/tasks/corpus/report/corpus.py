"""The corpus: the funnel from pages to stories, leaks between languages, and examples."""

from typing import Any

from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import SPLITS, Row
from glotforge.lake.store import Lake
from glotforge.stats.tables import NOT_RUN, Rows, counted, table
from glotforge.tasks.corpus.report.dropped import dropped_examples
from glotforge.util.iteration import stable_sample
from glotforge.workspace.exported import showable
from glotforge.workspace.folder import Workspace
from glotforge.workspace.provenance import Provenance

TITLE = "Corpus"
TEMPLATES_SHOWN = 12
LONGEST_EXAMPLE = 4


def summarise(workspace: Workspace) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    lake = workspace.lake
    provenance = Provenance(lake, workspace)
    stories = (_example(lake, PartitionId("stories", code), provenance) for code in workspace.wikis)
    switched = _example(lake, PartitionId("code_switched_stories"), provenance)
    return {
        "corpus": lake.sorted_rows(PartitionId("corpus_statistics")),
        "examples": {"stories": [row for rows in stories for row in rows], "code_switched": switched},
        "dropped_examples": dropped_examples(workspace, provenance),
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    wikis = summary["corpus"]
    return {
        "steps": [(wiki["language"], steps) for wiki in wikis if (steps := _steps(wiki))[0]],
        "funnel": _funnel(wikis),
        "drops": _drops_table(wikis),
        "leaks": _leaks(wikis),
    }


def _steps(wiki: Row) -> list[int]:
    """Pages, plots, usable plots and stories."""
    stories = sum(wiki[split] for split in SPLITS)
    capped = sum(count for reason, count in _drops(wiki, "stories").items() if reason.endswith("_cap"))
    plots = wiki["narratives_from_dumps"] + wiki["narratives_from_jsonl"]
    return [wiki["pages"], plots, stories + capped, stories]


def _drops(wiki: Row, asset: str) -> dict[str, int]:
    return {drop["reason"]: drop["count"] for drop in wiki["drops"] if drop["asset"] == asset}


def _example(lake: Lake, partition: PartitionId, provenance: Provenance) -> list[Row]:
    """One short story with an open licence. None is from the test split, which would give answers away."""
    rows = showable(partition.asset, lake.rows(partition), provenance)
    short = (row for row in rows if row["split"] != "test" and len(row["sentences"]) <= LONGEST_EXAMPLE)
    chosen = stable_sample(short, "story_id", 1, seed=0)
    return [row | {"licence": provenance.story(row).licence} for row in chosen]


@table("funnel", "corpus_statistics")
def _funnel(wikis: list[Row]) -> Rows:
    """From pages to stories. Usable plots passed every filter; the caps then chose the stories."""
    yield (
        *("Wiki", "Pages and rows read", "Plots from dumps", "Plots from text", "Usable plots"),
        *("Stories", "Train", "Validation", "Test"),
    )
    for wiki in wikis:
        read = wiki["pages"], wiki["narratives_from_dumps"], wiki["narratives_from_jsonl"]
        yield wiki["language"], *read, *_steps(wiki)[2:], *(wiki[split] for split in SPLITS)


@table("drops")
def _drops_table(wikis: list[Row]) -> Rows:
    """What each filter dropped, and the commonest templates that were left out of a paragraph."""
    yield "Wiki", "Pages", "Plots", "Templates"
    for wiki in wikis:
        templates = {row["name"]: row["count"] for row in wiki["dropped_templates"][:TEMPLATES_SHOWN]}
        dropped = _drops(wiki, "narratives"), _drops(wiki, "stories"), templates
        yield wiki["language"], *map(counted, dropped)


@table("leaks", "corpus_statistics")
def _leaks(wikis: list[Row]) -> Rows:
    """Test stories whose work is in a training or validation split."""
    yield "Wiki", "Test stories", "Known to leak", "Unknown"
    for wiki in wikis:
        counts = wiki["test_leaked"], wiki["test_leak_unknown"]
        yield wiki["language"], wiki["test"], *(NOT_RUN if number is None else number for number in counts)
