"""The agreement between people who rated sentences on the Rank-and-Rate page."""

from collections import defaultdict
from typing import Any

from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.stats.agreement import agreement, alpha_interval
from glotforge.stats.tables import UNDEFINED, Score, Table
from glotforge.workspace.folder import Workspace

TITLE = "Ratings"


def summarise(workspace: Workspace) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    by_language = defaultdict(list)
    for row in workspace.lake.rows(PartitionId("ratings")):
        by_language[row["language"]].append(row["judgements"])
    commit = workspace.lake.commit(PartitionId("ratings"))
    return {
        "ratings": [_agreement(code, judgements) for code, judgements in sorted(by_language.items())],
        "ratings_left_out": commit.drops if commit else {},
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    left_out = ", ".join(f"{n:,} {why.replace('_', ' ')}" for why, n in summary["ratings_left_out"].items())
    table = Table(
        "ratings",
        "Ratings from the Rank-and-Rate page. Interval α: 1 is full agreement, and 0 is chance."
        + (f" Sentences left out: {left_out}." if left_out else ""),
        ["Language", "Sentences", "Raters", "With two raters or more", "Krippendorff's α"],
        [
            [
                *(row[key] for key in ("language", "sentences", "raters", "shared")),
                UNDEFINED if row["alpha"] is None else Score(row["alpha"], 3, row["low"], row["high"]),
            ]
            for row in summary["ratings"]
        ],
    )
    return {"agreement": table}


def _agreement(code: str, judgements: list[list[Row]]) -> Row:
    ratings = [[one["rating"] for one in of_sentence] for of_sentence in judgements]
    alpha, shared = agreement(ratings)
    low, high = alpha_interval(ratings) or (None, None)
    raters = {one["rater"] for of_sentence in judgements for one in of_sentence}
    sizes = {"sentences": len(ratings), "raters": len(raters), "shared": shared}
    return {"language": code, **sizes, "alpha": alpha, "low": low, "high": high}
