"""Scores raters on ReadMe++, and on users' own ratings."""

from collections.abc import Iterator
from functools import partial

from glotforge.build import BuildContext, DoesNotApply, Inputs, stage
from glotforge.build.systems import systems_inputs, tested_systems
from glotforge.config.readability import MEDREADME, RATINGS
from glotforge.lake.schema import Row
from glotforge.stats.results import WHOLE, Results, Trial
from glotforge.stats.systems import Runs, System, TestSets, grouped, meetings
from glotforge.tasks.readability.evaluation import FORMULA, agreement, language_results
from glotforge.tasks.readability.formulas import FORMULAS
from glotforge.tasks.readability.metrics import compare_pearson
from glotforge.tasks.readability.stages.models import held_out_inputs
from glotforge.tasks.readability.stages.predictions import READABILITY, predictions_in
from glotforge.tasks.readability.tables import MEDREADME_DEV
from glotforge.workspace.folder import Workspace

DEPS = ["readability_model", "readability_predictions", RATINGS]
MEDICAL_SETS = (MEDREADME, MEDREADME_DEV)


def scoring_inputs(workspace: Workspace, _key: str = "") -> Inputs:
    """The systems' predictions, and the test sets for the formulas."""
    return systems_inputs(workspace, "readability") | held_out_inputs(workspace)


def formula_systems(test_sets: TestSets) -> Iterator[System]:
    """Each formula on those test sets, of one language each, that it is defined for."""
    for name, formula in FORMULAS.items():
        rows: list[Row] = []
        for items in test_sets.values():
            if formula.is_defined(code := items[0]["language"]):
                scores = formula.rate([item["text"] for item in items], code)
                rows += [item | {"readability": score} for item, score in zip(items, scores, strict=True)]
        yield System(FORMULA + name, {None: grouped(rows)})


def comparison_rows(trial: Trial, other: str, ours: Runs, theirs: Runs, by_domain: bool = False) -> Results:
    """A paired test of Pearson's correlation, or of its mean over domains. None where that is undefined."""
    gold, groups = [row["gold"] for row in ours[0]], [row["domain"] if by_domain else "" for row in ours[0]]
    first, second = ([[row["readability"] for row in run] for run in side] for side in (ours, theirs))
    if difference := compare_pearson(gold, first, second, groups=groups):
        yield from difference.rows(trial, other, "pearson", len(gold))


def _scores(system: System, languages: list[str], test_sets: TestSets) -> Results:
    found = {code: predictions_in(test_sets[code]) for code in languages if code in test_sets}
    yield from language_results(system.name, found, system.sources, with_mean=len(found) == len(languages))
    if RATINGS in test_sets:
        trial = Trial(system.name, RATINGS, RATINGS in system.sources)
        yield from agreement(trial, WHOLE, predictions_in(test_sets[RATINGS]))


@stage(scoring_inputs, version=4, deps=DEPS)
def readability_metrics(context: BuildContext) -> Iterator[Row]:
    """Each system's and each formula's Pearson, Spearman and macro F1, by language and by domain."""
    tests = {name: items for name, items in READABILITY.items(context).items() if name not in MEDICAL_SETS}
    if not tests:
        raise DoesNotApply("There are no rated sentences to test readability on.")
    if not (systems := tested_systems(context, "readability")):
        raise DoesNotApply("There is no trained readability model to test.")
    tests.pop(RATINGS, None)
    systems += formula_systems(tests)
    for system in systems:
        yield from system.results(partial(_scores, system, list(tests)))
    for other, name, ours, theirs in meetings(first := systems[0], systems):
        if name not in MEDICAL_SETS:
            yield from comparison_rows(Trial(first.name, name, name in first.sources), other, ours, theirs)
