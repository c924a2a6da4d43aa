"""Label projection: span F1 by method, and the markers that translation keeps."""

from itertools import chain
from typing import Any

from glotforge.config.projection import MARKING_METHODS, METHODS
from glotforge.lake.commits import PartitionId
from glotforge.stats.leaderboards import MEASURED, Figures, Headline, figures_of, leaderboard
from glotforge.stats.results import WHOLE, Indexed, indexed
from glotforge.stats.tables import Rows, Score, Table, count, published, scores_of, table
from glotforge.workspace.folder import Workspace

TITLE = "Projection"
ASSET, EUROPARL, MARKERS = "projection_metrics", "europarl/", "markers/"
HEADLINE_METHOD = "fused"

# The best span F1 published for each language, from English onto the whole of the Europarl entity corpus.
BEST_PUBLISHED = {"de": 92.1, "es": 91.6, "it": 87.9}


def summarise(workspace: Workspace) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    targets, lake = workspace.settings.targets, workspace.lake
    return {
        "projection": lake.sorted_rows(PartitionId("projection_metrics")),
        "marker_models": [row for code in targets for row in lake.rows(PartitionId("marker_model", code))],
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    results = summary["projection"]
    spans = figures_of((row for row in results if row["test_set"].startswith(EUROPARL)), first=METHODS)
    markers = figures_of(row for row in results if row["test_set"].startswith(MARKERS))
    tested = _columns(spans) or {EUROPARL + "de": "de"}
    test_set, code = next(iter(tested.items()))
    result = spans[HEADLINE_METHOD].get(test_set, {}).get("f1")
    about = f"{HEADLINE_METHOD}, {count(result['count'])} Europarl sentences" if result else ""
    best = published(BEST_PUBLISHED.get(code), 1), "The best, on all of Europarl"
    return {
        "headlines": [Headline(f"Projection F1, {code}", ASSET, result, about, *best)],
        "leaderboards": {"spans": _span_table(spans), "markers": _kept_table(markers)},
        "markers": _marker_table(indexed(row for row in results if row["subset"] == WHOLE)),
    }


def _columns(figures: Figures) -> dict[str, str]:
    return {name: name.partition("/")[2] for name in sorted({*chain(*figures.values())})}


def _span_table(figures: Figures) -> Table:
    return leaderboard(
        "projection",
        "Label projection. Span F1 from English onto the human translations of the Europarl entity corpus, "
        "on sentences that no weight was fitted to. The published row has the best figure for each "
        "language, on the whole corpus.",
        assets=[ASSET],
        columns=_columns(figures),
        metrics=["f1"],
        measured={MEASURED: figures},
        published={"Best": {EUROPARL + code: [Score(f1, 1)] for code, f1 in BEST_PUBLISHED.items()}},
        why=lambda method, _: "the translator lacks the language" if method in MARKING_METHODS else None,
    )


def _kept_table(figures: Figures) -> Table:
    return leaderboard(
        "projection-markers",
        "Label projection with markers. The percentage of pairs of markers, round the entities of English "
        "development sentences, that translation keeps.",
        assets=[ASSET],
        columns=_columns(figures),
        metrics=["pairs_kept"],
        measured={MEASURED: figures},
    )


@table("marker-scores", ASSET)
def _marker_table(results: Indexed) -> Rows:
    """Markers round the entities of English development sentences, after translation. chrF compares the
    result, without its markers, with the pretrained translator's translation of the plain sentence.
    """
    yield "Target", "Markers", "Translator", "Sentences", "Pairs kept, %", "Sentences whole, %", "chrF"
    for (trial, test_set, _), found in sorted(results.items(), key=lambda item: (item[0][1], item[0][0])):
        if kept := found.get("pairs_kept"):
            scores = scores_of(found, "pairs_kept", "sentences_whole", "chrf")
            code = test_set.partition("/")[2]
            yield code, *trial.split(", "), kept["count"], *scores
