"""The report's tables on MedReadMe."""

from typing import Any

from glotforge.config.readability import CEFR_SP, COMPDS, MEDREADME, RATINGS
from glotforge.stats.leaderboards import Figures, Headline, leaderboard
from glotforge.stats.results import WHOLE
from glotforge.stats.tables import Cell, Rows, Score, Table, listed, table
from glotforge.tasks.readability.evaluation import FORMULA, MEAN
from glotforge.tasks.readability.medical import ANY_CATEGORY, PLAIN, SPANS, WITH_JARGON
from glotforge.tasks.readability.published import SOURCES, TABLE_7
from glotforge.tasks.readability.report.readmepp_tables import FIVE_SHOT, blocks, grouped, llm_results, shown

ASSET, READMEPP = "medreadme_metrics", "ReadMe++"
_JARGON = " + jargon"
CORPORA = {MEDREADME: "MedReadMe", CEFR_SP: "CEFR-SP", COMPDS: "CompDS", RATINGS: "your ratings"}
PUBLISHED_CORPORA = (READMEPP, CORPORA[CEFR_SP], CORPORA[COMPDS], CORPORA[MEDREADME])


def table_7(summary: dict[str, Any]) -> Table:
    """Our raters and the published ones, by source."""
    every = (*summary["medreadme"], *llm_results(summary))
    medical = [row for row in every if row["test_set"] in (PLAIN, WITH_JARGON)]
    results = grouped(medical)
    found = {subset.removeprefix("source=") for _, _, subset in results if subset.startswith("source=")}
    columns = {f"source={name}": name for name in (*SOURCES, *sorted(found - {*SOURCES}))} | {MEAN: "Mean"}
    corpora = {
        name: sorted({CORPORA.get(source, READMEPP) for source in data})
        for name, data in summary["readability_data"].items()
    }
    figures: Figures = {}
    for name, variant, subset in sorted(results, key=lambda key: (key[0].startswith(FORMULA), key)):
        label = f"{name} on {' and '.join(corpora[name])}" if name in corpora else shown(name)
        if subset in columns:
            by_source = figures.setdefault(label + _JARGON * (variant == WITH_JARGON), {})
            by_source[subset] = results[name, variant, subset]
    quoted: dict[str, dict[str, list[Cell]]] = {
        system + _JARGON * has_term: {
            column: [Score(value)]
            for column, value in zip((*(f"source={name}" for name in SOURCES), MEAN), values, strict=True)
        }
        for (system, has_term), values in TABLE_7.items()
    }
    finders = sorted({row["subset"].removeprefix("finder=") for row in medical if row["metric"] == "alpha"})
    used = {corpus for name, _, _ in results for corpus in corpora.get(name, ())}
    absent = [f"a rater on {corpus}" for corpus in PUBLISHED_CORPORA if corpus not in used]
    absent += [] if any(name.startswith(FIVE_SHOT) for name, _, _ in results) else ["a five-shot LLM"]
    return leaderboard(
        "medreadme",
        "Readability of medical text. Pearson's correlation on the test sentences of each source of "
        "MedReadMe. The jargon term adds α for each span, with α fitted on development data. "
        + (f"Our spans come from the {' and the '.join(finders)}. " if finders else "")
        + (f"Not run: {listed(absent, 5)}. " if absent else "")
        + "Published rows are Table 7 of Jiang and Xu (2024), each the mean of five runs.",
        assets=[ASSET, "readability_llm_metrics"],
        columns=columns,
        metrics=["pearson"],
        measured=blocks(figures),
        published=quoted,
    )


def headline(summary: dict[str, Any], default: str) -> Headline:
    """The first rater that trained on MedReadMe, or else the default, with no jargon term."""
    trained = [name for name, data in summary["readability_data"].items() if MEDREADME in data]
    name = next(iter(trained), default)
    result = grouped(summary["medreadme"]).get((name, PLAIN, MEAN), {}).get("pearson")
    system = f"RoBERTa-large on {CORPORA[MEDREADME] if trained else READMEPP}"
    quoted = Score(TABLE_7[system, False][-1])
    return Headline("MedReadMe Pearson", ASSET, result, f"{name}, mean of the sources", quoted, system, name)


@table("jargon-weights", ASSET)
def weights(summary: dict[str, Any]) -> Rows:
    """What the jargon term adds for each span, on the rater's own scale."""
    yield "Rater", "α"
    for row in (*summary["medreadme"], *llm_results(summary)):
        if row["metric"] == "alpha" and row["subset"].startswith("finder="):
            yield shown(row["experiment"]), Score(row["value"], 2)


@table("jargon", ASSET)
def jargon(summary: dict[str, Any]) -> Rows:
    """F1 of exact spans on the test sentences of jargon.json."""
    yield "Finder", "Category", "F1"
    titles = {WHOLE: "all seven, told apart", ANY_CATEGORY: "any"}
    for row in summary["medreadme"]:
        if row["test_set"] == SPANS and not row["subset"].startswith("seed="):
            category = titles.get(row["subset"], row["subset"].removeprefix("label="))
            yield row["experiment"], category, Score.of(row)
