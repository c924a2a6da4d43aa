"""The tables that compare the ways of tagging a language without training data."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from glotforge.stats.leaderboards import MEASURED, Figures, Headline, figures_of, leaderboard
from glotforge.stats.results import WHOLE, indexed
from glotforge.stats.tables import NOT_APPLICABLE, Missing, Rows, Score, Table, listed, scores_of, table
from glotforge.tasks.ner.masakhaner import FOLDERS, MEAN, NAMES, PUBLISHED, PUBLISHED_SYSTEMS
from glotforge.tasks.ner.stages.comparison import JOINT
from glotforge.tasks.ner.systems import (
    BASELINE,
    ENSEMBLE,
    LLM,
    MEAN_OF_TESTED,
    TRANSLATE_TEST,
    TRANSLATE_TRAIN,
)

Results = list[dict[str, Any]]
ASSET = "ner_transfer"
_APPROACHES = {
    LLM: "LLM",
    BASELINE: "English only",
    TRANSLATE_TRAIN: "Translate-train",
    TRANSLATE_TEST: "Translate-test",
    ENSEMBLE: "Ensemble",
}
# As CODEC's authors have them, and then ours.
_METHODS = {name: name for name in ("align", "easyproject", "codec", "fused")} | {"given": "given labels"}
_F1 = "Span F1 of systems that have gold labels only in English."


def masakhaner_table(results: Results, is_joint: bool = False) -> Table:
    """Every language, whether or not it was run."""
    ours, quoted = _masakhaner(results)
    columns = {code: code for code in FOLDERS} | {MEAN: "Mean"}
    if MEAN_OF_TESTED in quoted:
        columns[MEAN_OF_TESTED] = f"Mean of {len(_tested(results))}"
    return leaderboard(
        "ner-masakhaner",
        f"Transfer of entities to MasakhaNER 2.0. {_F1} Published rows are from Wei Xu's talk on CODEC (Le "
        "et al. 2024), with mDeBERTa-v3, NLLB and awesome-align, on the whole test sets. "
        + _about_ours(results, is_joint),
        assets=[ASSET],
        columns=columns,
        metrics=["f1"],
        measured={MEASURED: _figures(ours)},
        published={
            "GPT-4" if system == LLM else _heading(system): {
                code: [Score(figures[number], 1)] for code, figures in quoted.items()
            }
            for number, system in enumerate(PUBLISHED_SYSTEMS)
        },
        why=_why,
    )


def other_languages_table(results: Results, is_joint: bool = False) -> Table:
    """The languages that MasakhaNER lacks."""
    _, quoted = _masakhaner(results)
    others = [row for row in results if row["test_set"] not in quoted]
    columns = {code: code for code in _tested(others)}
    if any(row["test_set"] == MEAN_OF_TESTED for row in others):
        columns[MEAN_OF_TESTED] = f"Mean of {len(_tested(results))}"
    return leaderboard(
        "ner-transfer",
        f"Transfer of entities. {_F1} {_about_ours(others, is_joint)}",
        assets=[ASSET],
        columns=columns,
        metrics=["f1"],
        measured={MEASURED: _figures(others)},
        why=_why,
    )


def headline(results: Results) -> Headline:
    """Translate-train by the last of our methods that has a mean, or else English only."""
    ours, quoted = _masakhaner(results)
    mean, languages = (MEAN_OF_TESTED, _tested(ours)) if MEAN_OF_TESTED in quoted else (MEAN, [*FOLDERS])
    means = {system: found[mean]["f1"] for system, found in figures_of(ours).items() if mean in found}
    projected = (name for name in means if name.startswith(TRANSLATE_TRAIN) and not name.endswith("/given"))
    system = max(projected, key=_rank, default=BASELINE)
    theirs = BASELINE if system == BASELINE and means else f"{TRANSLATE_TRAIN}/codec"
    figure = Score(quoted[mean][PUBLISHED_SYSTEMS.index(theirs)], 1)
    about = f"{_heading(system)}, mean of {len(languages)} languages"
    return Headline("MasakhaNER F1", ASSET, means.get(system), about, figure, f"CODEC: {_heading(theirs)}")


def _tested(results: Results) -> list[str]:
    return sorted({row["test_set"] for row in results} - {MEAN, MEAN_OF_TESTED})


def _masakhaner(results: Results) -> tuple[Results, dict[str, Sequence[float]]]:
    """Our rows and the published figures. A mean of only some languages is set beside theirs of the same."""
    quoted: dict[str, Sequence[float]] = dict(PUBLISHED)
    if any(row["test_set"] == MEAN_OF_TESTED for row in results) and {*_tested(results)} <= {*FOLDERS}:
        quoted[MEAN_OF_TESTED] = list(map(fmean, zip(*(PUBLISHED[c] for c in _tested(results)), strict=True)))
    return [row for row in results if row["test_set"] in quoted], quoted


def labels_of(results: Results) -> list[str]:
    """The types of entity that were scored."""
    subsets = {row["subset"] for row in results}
    return sorted(subset.removeprefix("label=") for subset in subsets if subset.startswith("label="))


def _why(heading: str, code: str) -> Missing:
    if code in (MEAN, MEAN_OF_TESTED):
        return Missing("not run on all of the languages")
    method = heading.partition(", ")[2].removesuffix(" labels")
    return Missing("not run in this language", (code, f"{code}.{method}", f"{JOINT}.{method}"))


def _about_ours(results: Results, is_joint: bool) -> str:
    labels, is_given = labels_of(results), any(row["experiment"].endswith("/given") for row in results)
    scored = f"Ours score {listed(labels, 8)}, and no other type. " if labels else ""
    scored += "Our translate-train has one tagger for all of the languages. " if is_joint else ""
    return scored + ("Given labels are those that came with the translations." if is_given else "")


@table("entity-transfer", ASSET)
def transfer_table(results: Results) -> Rows:
    """Scores with 95% intervals. That of a gain resamples both systems' sentences together. An unfinished
    sentence lost its translation, a span or a readable answer, and is scored with the spans that it has.
    """
    metrics = {"f1": "F1", "f1_gain": "Gain over English only", "precision": "Precision", "recall": "Recall"}
    yield "Language", "System", *metrics.values(), "Sentences", "Unfinished"
    figures = indexed(row for row in results if row["subset"] == WHOLE)
    for system, code, _ in sorted(
        figures, key=lambda key: (key[1] in (MEAN, MEAN_OF_TESTED), key[1], _rank(key[0]))
    ):
        found = figures[system, code, WHOLE]
        scores = scores_of(found, *metrics, absent=NOT_APPLICABLE)
        unfinished = int(found["unfinished"]["value"]) if "unfinished" in found else NOT_APPLICABLE
        language = NAMES[code] if code == MEAN else f"{NAMES[code]} ({code})" if code in NAMES else code
        yield language, _heading(system), *scores, found["f1"]["count"], unfinished


def _figures(results: Results) -> Figures:
    figures = figures_of(results)
    return {_heading(system): figures[system] for system in sorted(figures, key=_rank)}


def _rank(system: str) -> tuple[int, int, str]:
    approach, _, name = system.partition("/")
    return list(_APPROACHES).index(approach), list(_METHODS).index(name) if name in _METHODS else -1, name


def _heading(system: str) -> str:
    approach, _, name = system.partition("/")
    return _APPROACHES[approach] + (f", {_METHODS.get(name, name)}" if name else "")
