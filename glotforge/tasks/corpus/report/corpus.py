"""The corpus: the funnel from pages to stories, leaks between languages, and examples."""

from collections.abc import Iterable
from typing import Any

from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import SPLITS, Row
from glotforge.lake.store import Lake
from glotforge.stats.tables import Table, counted
from glotforge.util.iteration import stable_sample
from glotforge.workspace.exported import showable
from glotforge.workspace.folder import Workspace
from glotforge.workspace.provenance import Provenance

TITLE = "Corpus"
TEMPLATES_SHOWN = 12
LONGEST_EXAMPLE = 4


def summarise(workspace: Workspace, lake: Lake) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    provenance = Provenance(lake, workspace)
    return {
        "corpus": lake.sorted_rows(PartitionId("corpus_statistics")),
        "examples": {
            "stories": [
                row
                for code in workspace.wikis
                for row in _example(lake, PartitionId("stories", code), provenance)
            ],
            "code_switched": _example(lake, PartitionId("code_switched_stories"), provenance),
        },
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    wikis = summary["corpus"]
    return {
        "steps": [(wiki["language"], steps) for wiki in wikis if (steps := _steps(wiki))[0]],
        "funnel": Table(
            "funnel",
            "From pages to stories. Usable plots passed every filter; the caps then chose the stories.",
            [
                *("Wiki", "Pages and rows read", "Plots from dumps", "Plots from JSON Lines", "Usable plots"),
                *("Stories", "Train", "Validation", "Test"),
            ],
            [
                [
                    *_values(wiki, ("language", "pages", "narratives_from_dumps", "narratives_from_jsonl")),
                    *_steps(wiki)[2:],
                    *_values(wiki, SPLITS),
                ]
                for wiki in wikis
            ],
        ),
        "drops": Table(
            "drops",
            "What each filter dropped, and the commonest templates that were left out of a paragraph.",
            ["Wiki", "Pages", "Plots", "Templates"],
            [
                [
                    wiki["language"],
                    *(counted(_drops(wiki, asset)) for asset in ("narratives", "stories")),
                    counted({t["name"]: t["count"] for t in wiki["dropped_templates"][:TEMPLATES_SHOWN]}),
                ]
                for wiki in wikis
            ],
        ),
        "leaks": Table(
            "leaks",
            "Test stories whose work is in a training or validation split.",
            ["Wiki", "Test stories", "Known to leak", "Unknown"],
            [_values(wiki, ("language", "test", "test_leaked", "test_leak_unknown")) for wiki in wikis],
        ),
    }


def _steps(wiki: Row) -> list[int]:
    """Pages, plots, usable plots and stories."""
    stories = sum(_values(wiki, SPLITS))
    capped = sum(count for reason, count in _drops(wiki, "stories").items() if reason.endswith("_cap"))
    plots = wiki["narratives_from_dumps"] + wiki["narratives_from_jsonl"]
    return [wiki["pages"], plots, stories + capped, stories]


def _values(wiki: Row, names: Iterable[str]) -> list[Any]:
    return [wiki[name] for name in names]


def _drops(wiki: Row, asset: str) -> dict[str, int]:
    return {drop["reason"]: drop["count"] for drop in wiki["drops"] if drop["asset"] == asset}


def _example(lake: Lake, partition: PartitionId, provenance: Provenance) -> list[Row]:
    """One short story with an open licence. None is from the test split, which would give answers away."""
    rows = showable(partition.asset, lake.rows(partition), provenance)
    short = (row for row in rows if row["split"] != "test" and len(row["sentences"]) <= LONGEST_EXAMPLE)
    chosen = stable_sample(short, "story_id", 1, seed=0)
    return [row | {"licence": provenance.story(row).licence} for row in chosen]
