"""Tests raters on MedReadMe, and language models on it and on ReadMe++."""

from collections.abc import Iterator, Sequence

from glotforge.build import BuildContext, DoesNotApply, Inputs, stage
from glotforge.build.experiments import llm_inputs, trained_inputs
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.config.readability import JARGON_TAGGER, MEDREADME, RSRS
from glotforge.lake.schema import Row
from glotforge.tasks.readability.corpora import JARGON_FILE, files_of, read_split, readability_experiments
from glotforge.tasks.readability.evaluation import FORMULA, language_results, predict
from glotforge.tasks.readability.formulas import FORMULAS
from glotforge.tasks.readability.held_out import tested_sources
from glotforge.tasks.readability.jargon import jargon_finders
from glotforge.tasks.readability.jargon_file import read_jargon
from glotforge.tasks.readability.medical import MedicalTest, span_results
from glotforge.tasks.readability.rated import MEDREADME_LANGUAGE, RatedSentence
from glotforge.tasks.readability.raters import few_shot_rater, trained_rater, vector_cache
from glotforge.tasks.readability.stages.models import fitting_data, held_out_inputs
from glotforge.tasks.readability.stages.readmepp import learned_from, readmepp_tests
from glotforge.workspace.folder import Workspace


def _inputs(workspace: Workspace, _key: str) -> Inputs:
    if not readability_experiments(workspace):
        return Inputs()
    files = Inputs(datasets=[JARGON_FILE, *files_of(MEDREADME, "validation")])
    return trained_inputs(workspace, "readability") | held_out_inputs(workspace) | files


@stage(_inputs, version=2, deps=["readability_model"], occupies="device")
def medreadme_metrics(context: BuildContext) -> Iterator[Row]:
    """Pearson for each medical source, with and without a term for jargon, and how well jargon is found."""
    workspace, trained, finders = context.workspace, learned_from(context), jargon_finders(context.models)
    if path := JARGON_FILE.find(workspace):
        gold = [marked.sentence for marked in read_jargon(path) if marked.split == "test"]
        for finder in finders if gold else []:
            yield from span_results(finder, gold)
    development = fitting_data(context).rated(MEDREADME, "validation")
    test = read_split(workspace, MEDREADME, "test")
    if not test:
        context.note("There are no test sentences of MedReadMe, so no rater was tested on medical text.")
        return
    if not development:
        context.note(
            "MedReadMe has no dev sentences to fit α on, so there are no results with the jargon term."
        )
    medical = MedicalTest(development, test, finders[0])
    for name, sources in trained.items():
        experiment = readability_experiments(workspace)[name]
        # RSRS is not in the published table, and would cost more than all the others together.
        if experiment.is_tested_on(MEDREADME_LANGUAGE) and experiment.architecture != RSRS:
            rater = trained_rater(context.models, name, vector_cache(workspace.cache_folder))
            yield from medical.results(name, rater, MEDREADME in sources)
    for name, formula in FORMULAS.items():
        yield from medical.results(FORMULA + name, formula, trained_on=False)


def _llm_inputs(workspace: Workspace, _key: str) -> Inputs:
    inputs = llm_inputs(workspace, "readability")
    if not workspace.settings.llm.for_task("readability"):
        return inputs
    experiments = readability_experiments(workspace)
    taggers = [name for name, experiment in experiments.items() if experiment.architecture == JARGON_TAGGER]
    sources = [*tested_sources(workspace), SOURCE_LANGUAGE]  # English stands in for a language with none.
    examples = [file for source in sources for file in files_of(source, "train")]
    own = Inputs(
        settings=["seed", "readability.max_llm_sentences"],
        datasets=[*examples, *files_of(MEDREADME, "validation")],
    )
    return inputs | trained_inputs(workspace, "readability", taggers) | held_out_inputs(workspace) | own


@stage(_llm_inputs, version=2, deps=["readability_model"], occupies="device")
def readability_llm_metrics(context: BuildContext) -> Iterator[Row]:
    """Language models shown five rated sentences, on ReadMe++ and on MedReadMe."""
    workspace = context.workspace
    names = workspace.settings.llm.for_task("readability")
    if not names:
        raise DoesNotApply('No [llm.models.NAME] table in glotforge.toml has "readability" among its tasks.')
    tests = {code: _within_cap(context, code, test) for code, test in readmepp_tests(context).items()}
    data = fitting_data(context)
    development = _within_cap(context, f"{MEDREADME} validation", data.rated(MEDREADME, "validation"))
    test = _within_cap(context, f"{MEDREADME} test", read_split(workspace, MEDREADME, "test"))
    if not tests and not test:
        raise DoesNotApply("There are no rated sentences to test readability on.")
    medical = MedicalTest(development, test, jargon_finders(context.models)[0])
    for name in names:
        rater = few_shot_rater(workspace, name, data=data)
        predictions = {code: predict(rater, sentences) for code, sentences in tests.items()}
        rows = list(language_results(name, predictions, (), with_mean=True))
        if test:
            rows += medical.results(name, few_shot_rater(workspace, name, MEDREADME, data), trained_on=False)
        if any(row["metric"] == "unanswered" for row in rows):
            context.note(
                f"{name} gave no rating for some sentences. They earn nothing; `unanswered` says how many."
            )
        yield from rows


def _within_cap(context: BuildContext, name: str, sentences: Sequence[RatedSentence]) -> list[RatedSentence]:
    rows = ({"id": f"{name}/{number}", "rated": rated} for number, rated in enumerate(sentences))
    limit = context.settings.readability.max_llm_sentences
    return [row["rated"] for row in context.capped(rows, "id", limit, f"{name}: over_cap")]
