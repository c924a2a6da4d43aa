"""Tests language models on ReadMe++ and on MedReadMe."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from glotforge.build import BuildContext, DoesNotApply, Inputs, stage
from glotforge.build.experiments import llm_inputs
from glotforge.build.systems import systems_inputs, tested_systems
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.config.readability import MEDREADME, RATINGS
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.stats.results import Results, Trial
from glotforge.stats.systems import EXPERIMENT_PREFIX, System, on_shared_items
from glotforge.tasks.readability.corpora import files_of, read_split
from glotforge.tasks.readability.evaluation import Prediction, columns, language_results, predict
from glotforge.tasks.readability.held_out import tested_sources
from glotforge.tasks.readability.medical import MedicalTest
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.raters import few_shot_rater
from glotforge.tasks.readability.stages.jargon import JARGON, stored_finders
from glotforge.tasks.readability.stages.models import fitting_data, held_out_inputs
from glotforge.tasks.readability.stages.predictions import (
    item_of,
    readmepp_tests,
    sentence_of,
)
from glotforge.tasks.readability.stages.readmepp import (
    MEDICAL_SETS,
    comparison_rows,
)
from glotforge.tasks.readability.tables import MEDREADME_DEV
from glotforge.workspace.folder import Workspace

ANSWERS = PartitionId("readability_llm_predictions")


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
    return inputs | held_out_inputs(workspace) | own


@stage(_llm_inputs, version=1, deps=[RATINGS], occupies="device")
def readability_llm_predictions(context: BuildContext) -> Iterator[Row]:
    """The level that each language model gives each test sentence, after five rated ones."""
    workspace = context.workspace
    names = workspace.settings.llm.for_task("readability")
    if not names:
        raise DoesNotApply('No [llm.models.NAME] table in glotforge.toml has "readability" among its tasks.')
    tests = {code: within_cap(context, code, test) for code, test in readmepp_tests(context).items()}
    data = fitting_data(context)
    if test := within_cap(context, f"{MEDREADME} test", read_split(workspace, MEDREADME, "test")):
        development = within_cap(context, f"{MEDREADME} validation", data.rated(MEDREADME, "validation"))
        tests |= {MEDREADME: test, MEDREADME_DEV: development}
    if not tests:
        raise DoesNotApply("There are no rated sentences to test readability on.")
    for name in names:
        rater = few_shot_rater(workspace, name, data=data)
        for test_set, sentences in tests.items():
            if test_set == MEDREADME:  # The medical sets come last, and have examples of their own.
                rater = few_shot_rater(workspace, name, MEDREADME, data)
            for number, (sentence, score) in enumerate(predict(rater, sentences)):
                ids = {"id": f"{name}/{test_set}/{number:07}", "experiment": name, "test_set": test_set}
                yield ids | item_of(sentence) | {"readability": None if math.isnan(score) else score}


def _metrics_inputs(workspace: Workspace, _key: str) -> Inputs:
    if not workspace.settings.llm.for_task("readability"):
        return Inputs(needs=[ANSWERS])
    return Inputs(needs=[ANSWERS, JARGON]) | systems_inputs(workspace, "readability")


@stage(
    _metrics_inputs,
    version=4,
    deps=[ANSWERS.asset, JARGON.asset, "readability_model", "readability_predictions"],
)
def readability_llm_metrics(context: BuildContext) -> Iterator[Row]:
    """Language models' agreement with ReadMe++ and MedReadMe, and paired tests against the experiments."""
    if not context.has_rows(ANSWERS.asset):
        answers = context.lake.commit(ANSWERS)
        raise DoesNotApply(" ".join(answers.notes if answers else ()))
    by_model: dict[str, dict[str, list[Prediction]]] = defaultdict(lambda: defaultdict(list))
    for row in context.lake.sorted_rows(ANSWERS):
        score = math.nan if row["readability"] is None else row["readability"]
        by_model[row["experiment"]][row["test_set"]].append(Prediction(sentence_of(row), score))
    finder, systems = stored_finders(context)[0], tested_systems(context, "readability")
    for name, predictions in by_model.items():
        languages = {code: found for code, found in predictions.items() if code not in MEDICAL_SETS}
        rows = list(language_results(name, languages, (), with_mean=True))
        development = predictions.pop(MEDREADME_DEV, [])
        if test := predictions.get(MEDREADME):
            medical = MedicalTest(
                [one.sentence for one in development], [one.sentence for one in test], finder
            )
            rows += medical.results_of(name, test, development, False)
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
