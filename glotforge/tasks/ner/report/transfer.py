"""The tables that compare the ways of tagging a language without training data."""

from typing import Any

from glotforge.stats.tables import NOT_RUN, Cell, Score, Table
from glotforge.tasks.ner.masakhaner import NAMES, PUBLISHED, PUBLISHED_SYSTEMS
from glotforge.tasks.ner.systems import BASELINE, ENSEMBLE, LLM, TRANSLATE_TEST, TRANSLATE_TRAIN

Results = list[dict[str, Any]]
_APPROACHES = {
    LLM: "LLM",
    BASELINE: "English only",
    TRANSLATE_TRAIN: "Translate-train",
    TRANSLATE_TEST: "Translate-test",
    ENSEMBLE: "Ensemble",
}
_METHODS = ["align", "easyproject", "codec", "fused"]  # As CODEC's authors have them, and then ours.


def masakhaner_table(results: Results) -> Table:
    """CODEC's published table, with a row of our figures above each published row."""
    figures = _figures(results)
    systems = {system for system, code, _ in figures if code in NAMES} | set(PUBLISHED_SYSTEMS)
    if any(system.startswith(f"{LLM}/") for system in systems):
        systems.remove(LLM)
    columns = sorted(systems, key=_rank)
    rows: list[list[Cell]] = []
    for code, name in NAMES.items():
        ours = [_percent(figures.get((system, code, "f1"))) or NOT_RUN for system in columns]
        size = figures.get((BASELINE, code, "f1"), {}).get("count")
        published = dict(zip(PUBLISHED_SYSTEMS, PUBLISHED[code], strict=True))
        theirs = [Score(published.get(LLM if system.startswith(LLM) else system), 1) for system in columns]
        rows += [[name, "measured", size, *ours], [name, "published", None, *theirs]]
    return Table(
        "masakhaner",
        "F1 on MasakhaNER 2.0, from 0 to 100. Published figures are those of Wei Xu's talk on CODEC "
        "(Le et al. 2024), with mDeBERTa-v3, NLLB, awesome-align and GPT-4. "
        "Ours score PER, ORG and LOC, and leave DATE out.",
        ["Language", "Figures", "Sentences", *map(_heading, columns)],
        rows,
    )


def transfer_table(results: Results) -> Table:
    """Every system on every language, less the languages where MasakhaNER's table already says it all."""
    figures = _figures(results)
    compared = {code for system, code, _ in figures if system != BASELINE or code not in NAMES}
    trials = {(code, system) for system, code, _ in figures if code in compared}
    rows: list[list[Cell]] = []
    for code, system in sorted(trials, key=lambda trial: (len(trial[0]) > 3, trial[0], _rank(trial[1]))):
        scores = [
            _percent(figures.get((system, code, name))) for name in ("f1", "f1_gain", "precision", "recall")
        ]
        unfinished = figures.get((system, code, "unfinished"))
        size = figures[system, code, "f1"]["count"]
        rows.append([code, _heading(system), size, *scores, int(unfinished["value"]) if unfinished else None])
    columns = ["Language", "System", "Sentences", "F1", "Gain over English only", "Precision", "Recall"]
    return Table(
        "entity-transfer",
        "Scores from 0 to 100. The interval of a gain resamples both systems' sentences together. "
        "An unfinished sentence lost its translation, a span or a readable answer, "
        "and is scored with the spans that it has.",
        [*columns, "Unfinished"],
        rows,
    )


def _figures(results: Results) -> dict[tuple[str, str, str], dict[str, Any]]:
    return {
        (row["experiment"], row["test_set"], row["metric"]): row for row in results if row["subset"] == "all"
    }


def _percent(result: dict[str, Any] | None) -> Score | None:
    return Score.of(result, places=1, scale=100)


def _rank(system: str) -> tuple[int, int, str]:
    approach, _, name = system.partition("/")
    return list(_APPROACHES).index(approach), _METHODS.index(name) if name in _METHODS else 0, name


def _heading(system: str) -> str:
    approach, _, name = system.partition("/")
    return _APPROACHES[approach] + (f", {name}" if name else "")
