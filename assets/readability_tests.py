"""Tests raters on ReadMe++: as they were trained, and with a language or a domain left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from assets.experiments import models_of, trained_models
from assets.readability_models import examples_for, recipe_of_model
from assets.stage import DoesNotApply, Recipe, Work, each, stage
from glotforge.errors import ConfigError
from glotforge.lake.commits import Address
from glotforge.lake.schemas import Row
from glotforge.metrics.results import WHOLE, Trial
from glotforge.progress import notice
from glotforge.readability.corpora import read_split
from glotforge.readability.evaluation import (
    FORMULA,
    UNSEEN_DOMAIN,
    UNSEEN_LANGUAGE,
    agreement,
    language_results,
    predict,
)
from glotforge.readability.formulas import FORMULAS
from glotforge.readability.held_out import languages_to_test, tested_sources
from glotforge.readability.rated import RatedSentence
from glotforge.readability.raters import Rater, readability_experiments, trained_rater, vector_cache
from glotforge.readability.settings import PUBLISHED, RATINGS, SUPERVISED
from glotforge.readability.transfer import Transfer
from glotforge.workspace.datasets import DataFile, readability_file
from glotforge.workspace.folder import Workspace


def readmepp_files(workspace: Workspace, split: str) -> list[DataFile]:
    """One split's file in each language to test."""
    return [readability_file(code, split) for code in languages_to_test(workspace)]


def readmepp_tests(work: Work) -> dict[str, list[RatedSentence]]:
    """The test sets that are there, by language."""
    found = {
        code: read_split(work.workspace, code, "test", work.note)
        for code in languages_to_test(work.workspace)
    }
    return {code: rated for code, rated in found.items() if rated}


def tested_languages(workspace: Workspace) -> dict[str, Sequence[str] | None]:
    """For `Recipe.settings`."""
    experiments = readability_experiments(workspace)
    return {f"experiments.{name}.test_languages": each.test_languages for name, each in experiments.items()}


def learned_from(work: Work) -> dict[str, set[str]]:
    """Each experiment that has a model, and the sources that it saw. A published model's are as declared."""
    experiments = readability_experiments(work.workspace)
    return {
        name: set(experiments[name].data) if experiments[name].architecture == PUBLISHED else sources
        for name, sources in trained_models(work, "readability").items()
    }


def _metrics_recipe(workspace: Workspace, _key: str) -> Recipe:
    return Recipe(
        gathers=[
            *models_of(workspace, "readability"),
            *([Address(RATINGS)] if RATINGS in tested_sources(workspace) else []),
        ],
        datasets=readmepp_files(workspace, "test"),
        settings=tested_languages(workspace),
    )


@stage(_metrics_recipe, group="readability", version=3, deps=["readability_model"])
def readability_metrics(work: Work) -> Iterator[Row]:
    """Each rater's and each formula's Pearson, Spearman and macro F1, by language and by domain."""
    workspace, trained, tests = work.workspace, learned_from(work), readmepp_tests(work)
    own_ratings = read_split(workspace, RATINGS, "test") if RATINGS in tested_sources(workspace) else []
    if not tests and not own_ratings:
        raise DoesNotApply("There are no rated sentences to test readability on.")
    for name, sources in trained.items():
        is_tested_on = readability_experiments(workspace)[name].is_tested_on
        codes = list(filter(is_tested_on, tests))
        own = [sentence for sentence in own_ratings if is_tested_on(sentence.language)]
        if not codes and not own:
            continue
        rater = trained_rater(work.models, name, vector_cache(workspace.cache_folder))
        predictions = {code: predict(rater, tests[code]) for code in codes}
        yield from language_results(name, predictions, sources, with_mean=len(codes) == len(tests))
        if own:
            yield from agreement(Trial(name, RATINGS, RATINGS in sources), WHOLE, predict(rater, own))
    for name, formula in FORMULAS.items():
        predictions = {
            code: predict(formula, test) for code, test in tests.items() if formula.is_defined(code)
        }
        yield from language_results(FORMULA + name, predictions, (), with_mean=len(predictions) == len(tests))


def _transferred(workspace: Workspace) -> list[str]:
    experiments = readability_experiments(workspace)
    return [name for name in dict.fromkeys(workspace.settings.readability.transfer) if name in experiments]


def _check_transfer(workspace: Workspace, _key: str) -> None:
    experiments = readability_experiments(workspace)
    for name in workspace.settings.readability.transfer:
        if name not in experiments:
            notice(f"readability.transfer names {name}, but there is no such experiment.")
        elif experiments[name].architecture not in SUPERVISED:
            raise ConfigError(
                f"readability.transfer names {name}, which is not a supervised readability experiment. "
                "Change it in glotforge.toml."
            )


def _transfer_recipe(workspace: Workspace, _key: str) -> Recipe:
    recipes = [recipe_of_model(workspace, name) for name in _transferred(workspace)]
    return Recipe(
        gathers=[
            *each("readability_model", _transferred(workspace)),
            *{a for r in recipes for a in r.gathers},
        ],
        settings={
            "readability": workspace.settings.readability.model_dump(include={"transfer", "domain_folds"}),
            **{key: value for recipe in recipes for key, value in recipe.settings.items()},
            **tested_languages(workspace),
        },
        models=[model for recipe in recipes for model in recipe.models],
        datasets=[
            *(file for recipe in recipes for file in recipe.datasets),
            *readmepp_files(workspace, "test"),
        ],
    )


@stage(_transfer_recipe, group="readability", version=2, deps=["readability_model"], check=_check_transfer)
def readability_transfer_metrics(work: Work) -> Iterator[Row]:
    """Raters trained again without each language, and without each group of domains, and tested on it."""
    if not _transferred(work.workspace):
        raise DoesNotApply("readability.transfer in glotforge.toml names no experiment.")
    names = [name for name in _transferred(work.workspace) if work.has_rows("readability_model", name)]
    if not names:
        raise DoesNotApply("There is no trained readability model to test.")
    tests = readmepp_tests(work)
    for name in names:
        transfer = _transfer_of(replace(work, key=name), tests)
        languages = transfer.to_languages()
        domains = transfer.to_domains(work.workspace.settings.readability.domain_folds)
        for kind, prefix, predictions in (
            ("language", UNSEEN_LANGUAGE, languages),
            ("domain", UNSEEN_DOMAIN, domains),
        ):
            if not predictions:
                work.note(f"{name} has no {kind} that can be left out of training and then tested.")
            yield from language_results(
                prefix + name, predictions, (), with_mean=len(predictions) == len(tests)
            )


def _transfer_of(work: Work, tests: dict[str, list[RatedSentence]]) -> Transfer:
    from glotforge.readability.training import train_rater

    workspace, examples = work.workspace, examples_for(work)
    experiment = readability_experiments(workspace)[work.key]

    def train(training: Sequence[RatedSentence], validation: Sequence[RatedSentence]) -> Rater:
        seed, cache = workspace.settings.seed, vector_cache(workspace.cache_folder)
        return train_rater(experiment, training, validation, workspace.hub, seed=seed, cache=cache)[0]

    tested = {code: test for code, test in tests.items() if experiment.is_tested_on(code)}
    return Transfer(train, examples.training, examples.validation, tested)
