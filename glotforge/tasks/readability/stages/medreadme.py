"""Tests raters on MedReadMe, and language models on it and on ReadMe++."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean

from glotforge.build import BuildContext, DoesNotApply, Inputs, stage
from glotforge.build.experiments import llm_inputs
from glotforge.build.systems import tested_systems
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.config.readability import MEDREADME
from glotforge.lake.schema import Row
from glotforge.stats.results import Results, Trial
from glotforge.stats.systems import EXPERIMENT_PREFIX, System, TestSets, meetings, on_shared_items
from glotforge.tasks.readability.corpora import JARGON_FILE, files_of, read_split, readability_experiments
from glotforge.tasks.readability.evaluation import Prediction, columns, language_results, predict
from glotforge.tasks.readability.held_out import tested_sources
from glotforge.tasks.readability.jargon import jargon_finders
from glotforge.tasks.readability.medical import MedicalTest, span_results
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.raters import few_shot_rater
from glotforge.tasks.readability.stages.jargon import JARGON, marked_sentences, stored_finders, tagger_inputs
from glotforge.tasks.readability.stages.models import fitting_data
from glotforge.tasks.readability.stages.predictions import (
    READABILITY,
    item_of,
    predictions_in,
    readmepp_tests,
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


def _llm_inputs(workspace: Workspace, _key: str) -> Inputs:
    inputs = llm_inputs(workspace, "readability")
    if not workspace.settings.llm.for_task("readability"):
        return inputs
    sources = [*tested_sources(workspace), SOURCE_LANGUAGE]  # English stands in for a language with none.
    examples = [file for source in sources for file in files_of(source, "train")]
    own = Inputs(
        settings=["seed", "readability.max_llm_sentences"],
        datasets=[*examples, *files_of(MEDREADME, "validation")],
    )
    return inputs | scoring_inputs(workspace) | tagger_inputs(workspace) | own


@stage(_llm_inputs, version=3, deps=DEPS, occupies="device")
def readability_llm_metrics(context: BuildContext) -> Iterator[Row]:
    """Language models shown five rated sentences, on ReadMe++ and on MedReadMe."""
    workspace = context.workspace
    names = workspace.settings.llm.for_task("readability")
    if not names:
        raise DoesNotApply('No [llm.models.NAME] table in glotforge.toml has "readability" among its tasks.')
    tests = {code: within_cap(context, code, test) for code, test in readmepp_tests(context).items()}
    data = fitting_data(context)
    development = within_cap(context, f"{MEDREADME} validation", data.rated(MEDREADME, "validation"))
    test = within_cap(context, f"{MEDREADME} test", read_split(workspace, MEDREADME, "test"))
    if not tests and not test:
        raise DoesNotApply("There are no rated sentences to test readability on.")
    medical = MedicalTest(development, test, jargon_finders(context.models)[0])
    systems = tested_systems(context, "readability")
    for name in names:
        rater = few_shot_rater(workspace, name, data=data)
        predictions = {code: predict(rater, sentences) for code, sentences in tests.items()}
        rows = list(language_results(name, predictions, (), with_mean=True))
        if test:
            rater = few_shot_rater(workspace, name, MEDREADME, data)
            predictions[MEDREADME] = predict(rater, test)
            rows += medical.results_of(name, predictions[MEDREADME], predict(rater, development), False)
        for test_set, found in predictions.items():
            rows += _against_experiments(Trial(name, test_set, False), found, systems)
        if any(row["metric"] == "unanswered" for row in rows):
            context.note(
                f"{name} gave no rating for some sentences. They earn nothing; `unanswered` says how many."
            )
        yield from rows


def _against_experiments(trial: Trial, found: Sequence[Prediction], systems: Sequence[System]) -> Results:
    """On the same sentences. One with no answer gets the mean answer, which adds nothing to a correlation."""
    mean = fmean(columns(found)[1] or [0])
    ours = [item_of(one) | {"readability": mean if math.isnan(score) else score} for one, score in found]
    for system in systems:
        if shared := on_shared_items([ours], system.on(trial.test_set), "text"):
            name = EXPERIMENT_PREFIX + system.name
            yield from comparison_rows(trial, name, *shared, by_domain=trial.test_set == MEDREADME)


def within_cap(context: BuildContext, name: str, sentences: Sequence[RatedSentence]) -> list[RatedSentence]:
    """The sample of a test set that a language model gets."""
    rows = ({"id": f"{name}/{number}", "rated": rated} for number, rated in enumerate(sentences))
    limit = context.settings.readability.max_llm_sentences
    return [row["rated"] for row in context.capped(rows, "id", limit, f"{name}: over_cap")]
