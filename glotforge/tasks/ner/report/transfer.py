"""The tables that compare the ways of tagging a language without training data."""

from typing import Any

from glotforge.stats.results import WHOLE, indexed
from glotforge.stats.tables import NOT_RUN, Rows, Score, table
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


@table("masakhaner")
def masakhaner_table(results: Results) -> Rows:
    """F1 on MasakhaNER 2.0, from 0 to 100. Published figures are those of Wei Xu's talk on CODEC (Le et al.
    2024), with mDeBERTa-v3, NLLB, awesome-align and GPT-4. Ours score PER, ORG and LOC, and leave DATE out.
    """
    figures = indexed(row for row in results if row["subset"] == WHOLE)
    systems = {system for system, code, _ in figures if code in NAMES} | set(PUBLISHED_SYSTEMS)
    if any(system.startswith(f"{LLM}/") for system in systems):
        systems.remove(LLM)
    columns = sorted(systems, key=_rank)
    yield "Language", "Figures", "Sentences", *map(_heading, columns)
    for code, name in NAMES.items():
        f1 = {system: figures.get((system, code, WHOLE), {}).get("f1") for system in columns}
        ours = [_percent(f1[system]) or NOT_RUN for system in columns]
        size = (f1[BASELINE] or {}).get("count")
        published = dict(zip(PUBLISHED_SYSTEMS, PUBLISHED[code], strict=True))
        theirs = [Score(published.get(LLM if system.startswith(LLM) else system), 1) for system in columns]
        yield name, "measured", size, *ours
        yield name, "published", None, *theirs


@table("entity-transfer")
def transfer_table(results: Results) -> Rows:
    """Scores from 0 to 100. The interval of a gain resamples both systems' sentences together. An unfinished
    sentence lost its translation, a span or a readable answer, and is scored with the spans that it has.
    """
    metrics = {"f1": "F1", "f1_gain": "Gain over English only", "precision": "Precision", "recall": "Recall"}
    yield "Language", "System", "Sentences", *metrics.values(), "Unfinished"
    figures = indexed(row for row in results if row["subset"] == WHOLE)
    # Where only the baseline ran, MasakhaNER's table already says it all.
    compared = {code for system, code, _ in figures if system != BASELINE or code not in NAMES}
    trials = {(code, system) for system, code, _ in figures if code in compared}
    for code, system in sorted(trials, key=lambda trial: (len(trial[0]) > 3, trial[0], _rank(trial[1]))):
        found = figures[system, code, WHOLE]
        scores = [_percent(found.get(name)) for name in metrics]
        unfinished = int(found["unfinished"]["value"]) if "unfinished" in found else None
        yield code, _heading(system), found["f1"]["count"], *scores, unfinished


def _percent(result: dict[str, Any] | None) -> Score | None:
    return Score.of(result, places=1, scale=100)


def _rank(system: str) -> tuple[int, int, str]:
    approach, _, name = system.partition("/")
    return list(_APPROACHES).index(approach), _METHODS.index(name) if name in _METHODS else 0, name


def _heading(system: str) -> str:
    approach, _, name = system.partition("/")
    return _APPROACHES[approach] + (f", {name}" if name else "")
