"""Tests raters on MedReadMe, and language models on it and on ReadMe++."""

from collections.abc import Iterator, Sequence

from assets.experiments import capped, models_of
from assets.llms import llm_models, llm_settings
from assets.readability_models import fitting_data, with_test_sets
from assets.readability_tests import learned_from, readmepp_files, readmepp_tests, tested_languages
from assets.stage import DoesNotApply, Recipe, Work, each, stage
from glotforge.lake.schemas import Row
from glotforge.readability.corpora import JARGON_FILE, read_split
from glotforge.readability.evaluation import FORMULA, language_results, predict
from glotforge.readability.formulas import FORMULAS
from glotforge.readability.jargon import jargon_finders
from glotforge.readability.jargon_file import read_jargon
from glotforge.readability.medical import MedicalTest, span_results
from glotforge.readability.rated import MEDREADME_LANGUAGE, RatedSentence
from glotforge.readability.raters import few_shot_rater, readability_experiments, trained_rater, vector_cache
from glotforge.readability.settings import JARGON_TAGGER, MEDREADME, RSRS
from glotforge.workspace.folder import Workspace


def _recipe(workspace: Workspace, _key: str) -> Recipe:
    if not readability_experiments(workspace):
        return Recipe()
    recipe = Recipe(
        gathers=models_of(workspace, "readability"),
        datasets=[JARGON_FILE],
        settings=tested_languages(workspace),
    )
    return with_test_sets(workspace, recipe)


@stage(_recipe, group="readability", version=2, deps=["readability_model"])
def medreadme_metrics(work: Work) -> Iterator[Row]:
    """Pearson for each medical source, with and without a term for jargon, and how well jargon is found."""
    workspace, trained, finders = work.workspace, learned_from(work), jargon_finders(work.models)
    if path := JARGON_FILE.find(workspace):
        gold = [marked.sentence for marked in read_jargon(path) if marked.split == "test"]
        for finder in finders if gold else []:
            yield from span_results(finder, gold)
    development = fitting_data(work).rated(MEDREADME, "validation")
    test = read_split(workspace, MEDREADME, "test")
    if not test:
        work.note("There are no test sentences of MedReadMe, so no rater was tested on medical text.")
        return
    if not development:
        work.note("MedReadMe has no dev sentences to fit α on, so there are no results with the jargon term.")
    medical = MedicalTest(development, test, finders[0])
    for name, sources in trained.items():
        experiment = readability_experiments(workspace)[name]
        # RSRS is not in the published table, and would cost more than all the others together.
        if experiment.is_tested_on(MEDREADME_LANGUAGE) and experiment.architecture != RSRS:
            rater = trained_rater(work.models, name, vector_cache(workspace.cache_folder))
            yield from medical.results(name, rater, MEDREADME in sources)
    for name, formula in FORMULAS.items():
        yield from medical.results(FORMULA + name, formula, trained_on=False)


def _llm_recipe(workspace: Workspace, _key: str) -> Recipe:
    settings = workspace.settings
    if not settings.llm.for_task("readability"):
        return Recipe()
    experiments = readability_experiments(workspace)
    taggers = [name for name, experiment in experiments.items() if experiment.architecture == JARGON_TAGGER]
    recipe = Recipe(
        gathers=each("readability_model", taggers),
        settings={
            "seed": settings.seed,
            "readability.max_llm_sentences": settings.readability.max_llm_sentences,
            **llm_settings(workspace, "readability"),
        },
        models=llm_models(workspace, "readability"),
        datasets=readmepp_files(workspace, "train"),
    )
    return with_test_sets(workspace, recipe)


@stage(_llm_recipe, group="readability", version=2, deps=["readability_model"])
def readability_llm_metrics(work: Work) -> Iterator[Row]:
    """Language models shown five rated sentences, on ReadMe++ and on MedReadMe."""
    workspace = work.workspace
    names = workspace.settings.llm.for_task("readability")
    if not names:
        raise DoesNotApply('No [llm.models.NAME] table in glotforge.toml has "readability" among its tasks.')
    tests = {code: _within_cap(work, code, test) for code, test in readmepp_tests(work).items()}
    data = fitting_data(work)
    development = _within_cap(work, f"{MEDREADME} validation", data.rated(MEDREADME, "validation"))
    test = _within_cap(work, f"{MEDREADME} test", read_split(workspace, MEDREADME, "test"))
    if not tests and not test:
        raise DoesNotApply("There are no rated sentences to test readability on.")
    medical = MedicalTest(development, test, jargon_finders(work.models)[0])
    for name in names:
        rater = few_shot_rater(workspace, name, data=data)
        predictions = {code: predict(rater, sentences) for code, sentences in tests.items()}
        rows = list(language_results(name, predictions, (), with_mean=True))
        if test:
            rows += medical.results(name, few_shot_rater(workspace, name, MEDREADME, data), trained_on=False)
        if any(row["metric"] == "unanswered" for row in rows):
            work.note(
                f"{name} gave no rating for some sentences. They earn nothing; `unanswered` says how many."
            )
        yield from rows


def _within_cap(work: Work, name: str, sentences: Sequence[RatedSentence]) -> list[RatedSentence]:
    rows = ({"id": f"{name}/{number}", "rated": rated} for number, rated in enumerate(sentences))
    limit = work.workspace.settings.readability.max_llm_sentences
    return [row["rated"] for row in capped(work, rows, "id", limit, f"{name}: over_cap")]
