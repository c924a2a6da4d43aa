"""SARI by system and corpus, beside MultiSim's."""

from collections.abc import Mapping
from typing import Any

from glotforge.config.simplification import BASELINES
from glotforge.stats.leaderboards import (
    MEASURED,
    Headline,
    figures_of,
    leaderboard,
    leading,
    merged,
    models_of,
    unbuilt,
)
from glotforge.stats.tables import Cell, Score, Table, count, published
from glotforge.tasks.simplification.evaluation import PROMPTED

ASSET = "simplification_metrics"
FINE_TUNED = "fine-tuned mT5"
WITH_LLMS = "Measured on the sentences that the LLMs were given"
# MultiSim's (Ryan, Naous and Xu 2023), by corpus and system.
PUBLISHED_SARI = {
    ("asset", "identity"): 20.73,
    ("asset", "truncation"): 29.66,
    ("asset", FINE_TUNED): 42.77,
    ("rsse", "identity"): 10.91,
    ("slots", "identity"): 5.93,
    ("slots", "truncation"): 19.03,
}


def sari_table(summary: Mapping[str, Any]) -> Table:
    """Where LLMs were given only some sentences, a second block has every system on those."""
    results, corpora = summary["simplification"], summary["simplification_corpora"]
    models = models_of(summary, "simplification")
    lacking = unbuilt(summary, "simplification_model|simplification_predictions")
    whole = figures_of(results, first=[*models, *lacking, *BASELINES])
    prompted = figures_of(results, PROMPTED, first=list(whole))
    quoted: dict[str, dict[str, list[Cell]]] = {}
    for (corpus, system), sari in PUBLISHED_SARI.items():
        quoted.setdefault(system, {})[corpus] = [Score(sari, 2)]
    tested = sorted({row["test_set"] for row in results})

    def why(system: str, corpus: str) -> str | None:
        if corpus in prompted.get(system, {}):
            return "given only some sentences: see the next block"
        is_whole = corpus in whole.get(system, {})
        return "the LLMs were given every sentence: see the first block" if is_whole else None

    return leaderboard(
        "simplification",
        "Simplification. SARI, as EASSE computes it. Identity copies a sentence, and truncation keeps its "
        "first 80%. Any published rows are MultiSim's (Ryan, Naous and Xu 2023), on its whole test sets.",
        assets=[ASSET],
        columns={
            name: f"{name} ({corpora[name]['language']})" if name in corpora else name for name in tested
        },
        metrics=["sari"],
        measured={
            MEASURED: merged(whole, models),
            WITH_LLMS: merged({name: found for name, found in prompted.items() if found}, models),
        },
        published=quoted,
        why=why,
    )


def headline(summary: Mapping[str, Any]) -> Headline:
    """The default model, on ASSET if it was tested there."""
    name = leading(summary, "simplification")
    tested = figures_of(summary["simplification"]).get(name, {})
    corpus = min(tested, key=lambda corpus: corpus != "asset", default="asset")
    result = tested.get(corpus, {}).get("sari")
    about = f"{name}, {count(result['count'])} sentences" if result else ""
    quoted = published(PUBLISHED_SARI.get((corpus, FINE_TUNED)), 2)
    return Headline(f"SARI, {corpus}", ASSET, result, about, quoted, f"MultiSim's {FINE_TUNED}", name)
