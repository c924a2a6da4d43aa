"""The report's tables on MedReadMe."""

from typing import Any

from glotforge.config.readability import CEFR_SP, COMPDS, MEDREADME, RATINGS
from glotforge.stats.results import WHOLE
from glotforge.stats.tables import NOT_RUN, Cell, Rows, Score, Table, table
from glotforge.tasks.readability.evaluation import FORMULA, MEAN
from glotforge.tasks.readability.medical import ANY_CATEGORY, PLAIN, SPANS, WITH_JARGON
from glotforge.tasks.readability.published import SOURCES, TABLE_7
from glotforge.tasks.readability.report.readmepp_tables import FIVE_SHOT, grouped, llm_results, pearson, shown

READMEPP = "ReadMe++"
CORPORA = {MEDREADME: "MedReadMe", CEFR_SP: "CEFR-SP", COMPDS: "CompDS", RATINGS: "your ratings"}
PUBLISHED_CORPORA = (READMEPP, CORPORA[CEFR_SP], CORPORA[COMPDS], CORPORA[MEDREADME])


def table_7(summary: dict[str, Any]) -> Table:
    """Our raters, what was not run, and the published rows."""
    every = (*summary["medreadme"], *llm_results(summary))
    medical = [row for row in every if row["test_set"] in (PLAIN, WITH_JARGON)]
    results = grouped(medical)
    found = {subset.removeprefix("source=") for _, _, subset in results if subset.startswith("source=")}
    others = sorted(found - set(SOURCES))
    subsets = [*(f"source={source}" for source in (*SOURCES, *others)), MEAN]
    alphas = {row["experiment"]: row for row in medical if row["metric"] == "alpha"}
    corpora = {
        name: sorted({CORPORA.get(source, READMEPP) for source in data})
        for name, data in summary["readability_data"].items()
    }
    names = sorted({name for name, _, _ in results}, key=lambda name: (name.startswith(FORMULA), name))
    rows: list[list[Cell]] = [
        [
            f"{name}, on {' and '.join(corpora[name])}" if name in corpora else shown(name),
            f"α = {alphas[name]['value']:.2f}" if variant == WITH_JARGON else "no",
            *(pearson(results, name, variant, subset) for subset in subsets),
        ]
        for name in names
        for variant in (PLAIN, WITH_JARGON)
        if (name, variant, MEAN) in results
    ]
    if rows:
        used = {corpus for name in names for corpus in corpora.get(name, ())}
        absent = [f"a rater on {corpus}" for corpus in PUBLISHED_CORPORA if corpus not in used]
        absent += [] if any(name.startswith(FIVE_SHOT) for name in names) else ["five-shot LLM"]
        rows += [[name, None, *[NOT_RUN] * len(subsets)] for name in absent]
        for (system, has_term), (*values, mean) in TABLE_7.items():
            figures = [*map(Score, values), *[None] * len(others), Score(mean)]
            rows.append([f"published: {system}", "yes" if has_term else "no", *figures])
    finders = " and the ".join(sorted({row["subset"].removeprefix("finder=") for row in alphas.values()}))
    return Table(
        "medreadme",
        "Pearson's correlation on the test sentences of each source, with 95% intervals. The jargon term "
        "adds α for each span, with α fitted on development data. "
        + (f"Our spans come from the {finders}. " if finders else "")
        + "The published rows are Table 7 of Jiang and Xu (2024).",
        ["Rater", "Jargon term", *SOURCES, *others, "Mean"],
        rows,
    )


@table("jargon")
def jargon(summary: dict[str, Any]) -> Rows:
    """F1 of exact spans on the test sentences of jargon.json."""
    yield "Finder", "Category", "F1"
    titles = {WHOLE: "all seven, told apart", ANY_CATEGORY: "any"}
    for row in summary["medreadme"]:
        if row["test_set"] == SPANS:
            category = titles.get(row["subset"], row["subset"].removeprefix("label="))
            yield row["experiment"], category, Score.of(row)
