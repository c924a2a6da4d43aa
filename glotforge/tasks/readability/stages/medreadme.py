"""Tests raters on MedReadMe."""

from collections.abc import Iterator
from functools import partial

from glotforge.build import BuildContext, DoesNotApply, Inputs, stage
from glotforge.build.systems import tested_systems
from glotforge.config.readability import MEDREADME
from glotforge.lake.schema import Row
from glotforge.stats.results import Results, Trial
from glotforge.stats.systems import System, TestSets, meetings
from glotforge.tasks.readability.corpora import JARGON_FILE, readability_experiments
from glotforge.tasks.readability.medical import MedicalTest, span_results
from glotforge.tasks.readability.stages.jargon import JARGON, marked_sentences, stored_finders
from glotforge.tasks.readability.stages.predictions import (
    READABILITY,
    predictions_in,
    sentence_of,
)
from glotforge.tasks.readability.stages.readmepp import (
    DEPS,
    MEDICAL_SETS,
    comparison_rows,
    formula_systems,
    scoring_inputs,
)
from glotforge.tasks.readability.tables import MEDREADME_DEV
from glotforge.workspace.folder import Workspace


def _inputs(workspace: Workspace, _key: str) -> Inputs:
    if not readability_experiments(workspace):
        return Inputs()
    return scoring_inputs(workspace) | Inputs(needs=[JARGON], datasets=[JARGON_FILE])


@stage(_inputs, version=3, deps=[*DEPS, JARGON.asset])
def medreadme_metrics(context: BuildContext) -> Iterator[Row]:
    """Pearson for each medical source, with and without a term for jargon, and how well jargon is found."""
    if not context.settings.experiments:
        raise DoesNotApply("There is no trained readability model to test.")
    finders, gold = stored_finders(context), marked_sentences(context.workspace)
    for finder in finders if gold else []:
        yield from span_results(finder, gold)
    tests = {name: items for name, items in READABILITY.items(context).items() if name in MEDICAL_SETS}
    if not tests:
        context.note("There are no test sentences of MedReadMe, so no rater was tested on medical text.")
        return
    if MEDREADME_DEV not in tests:
        context.note(
            "MedReadMe has no dev sentences to fit α on, so there are no results with the jargon term."
        )
    development, test = (list(map(sentence_of, tests.get(name, ()))) for name in (MEDREADME_DEV, MEDREADME))
    medical = MedicalTest(development, test, finders[0])
    systems = [*tested_systems(context, "readability"), *formula_systems(tests)]
    for system in systems:
        yield from system.results(partial(_medical_results, medical, system))
    for other, name, ours, theirs in meetings(first := systems[0], systems):
        if name == MEDREADME:
            trial = Trial(first.name, name, name in first.sources)
            yield from comparison_rows(trial, other, ours, theirs, by_domain=True)


def _medical_results(medical: MedicalTest, system: System, test_sets: TestSets) -> Results:
    test, development = (predictions_in(test_sets.get(name, ())) for name in MEDICAL_SETS)
    if test:
        yield from medical.results_of(system.name, test, development, MEDREADME in system.sources)
