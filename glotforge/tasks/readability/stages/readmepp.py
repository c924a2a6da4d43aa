"""Tests raters on ReadMe++: as they were trained, and with a language or a domain left out."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from glotforge.build import BuildContext, DoesNotApply, Inputs, Training, each, stage
from glotforge.build.experiments import trained_inputs, trained_models
from glotforge.config.readability import NAMED_SOURCES, PUBLISHED, RATINGS, SUPERVISED, ReadabilityExperiment
from glotforge.lake.schema import Row
from glotforge.stats.results import WHOLE, Trial
from glotforge.tasks.readability.corpora import read_split, readability_experiments
from glotforge.tasks.readability.evaluation import (
    FORMULA,
    UNSEEN_DOMAIN,
    UNSEEN_LANGUAGE,
    agreement,
    language_results,
    predict,
)
from glotforge.tasks.readability.formulas import FORMULAS
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.raters import Rater, trained_rater, vector_cache
from glotforge.tasks.readability.stages.models import (
    TESTED_SOURCES,
    examples_for,
    held_out_inputs,
    rater_inputs,
)
from glotforge.tasks.readability.transfer import Transfer
from glotforge.util.errors import ConfigError
from glotforge.util.progress import notice
from glotforge.workspace.folder import Workspace


def readmepp_tests(context: BuildContext) -> dict[str, list[RatedSentence]]:
    """The test sets that are there, by language."""
    codes = [source for source in context.value(TESTED_SOURCES) if source not in NAMED_SOURCES]
    return {
        code: rated for code in codes if (rated := read_split(context.workspace, code, "test", context.note))
    }


def learned_from(context: BuildContext) -> dict[str, set[str]]:
    """Each experiment that has a model, and the sources that it saw. A published model's are as declared."""
    experiments = readability_experiments(context.workspace)
    return {
        name: set(experiments[name].data) if experiments[name].architecture == PUBLISHED else sources
        for name, sources in trained_models(context, "readability").items()
    }


def _metrics_inputs(workspace: Workspace, _key: str) -> Inputs:
    return trained_inputs(workspace, "readability") | held_out_inputs(workspace)


@stage(_metrics_inputs, version=3, deps=["readability_model"], occupies="device")
def readability_metrics(context: BuildContext) -> Iterator[Row]:
    """Each rater's and each formula's Pearson, Spearman and macro F1, by language and by domain."""
    workspace, trained, tests = context.workspace, learned_from(context), readmepp_tests(context)
    own_ratings = read_split(workspace, RATINGS, "test") if RATINGS in context.value(TESTED_SOURCES) else []
    if not tests and not own_ratings:
        raise DoesNotApply("There are no rated sentences to test readability on.")
    for name, sources in trained.items():
        is_tested_on = readability_experiments(workspace)[name].is_tested_on
        codes = list(filter(is_tested_on, tests))
        own = [sentence for sentence in own_ratings if is_tested_on(sentence.language)]
        if not codes and not own:
            continue
        rater = trained_rater(context.models, name, vector_cache(workspace.cache_folder))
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


def _transfer_inputs(workspace: Workspace, _key: str) -> Inputs:
    names = _transferred(workspace)
    keys = ["readability.transfer", "readability.domain_folds"]
    keys += [f"experiments.{name}.test_languages" for name in names]
    inputs = Inputs(gathers=each("readability_model", names), settings=keys)
    return reduce(or_, (rater_inputs(workspace, name) for name in names), inputs)


@stage(_transfer_inputs, version=2, deps=["readability_model"], check=_check_transfer, occupies="device")
def readability_transfer_metrics(context: BuildContext) -> Iterator[Row]:
    """Raters trained again without each language, and without each group of domains, and tested on it."""
    if not _transferred(context.workspace):
        raise DoesNotApply("readability.transfer in glotforge.toml names no experiment.")
    names = [name for name in _transferred(context.workspace) if context.has_rows("readability_model", name)]
    if not names:
        raise DoesNotApply("There is no trained readability model to test.")
    tests = readmepp_tests(context)
    for name in names:
        transfer = _transfer_of(Training(context, ReadabilityExperiment, name), tests)
        for kind, prefix, predictions in (
            ("language", UNSEEN_LANGUAGE, transfer.to_languages()),
            ("domain", UNSEEN_DOMAIN, transfer.to_domains(context.settings.readability.domain_folds)),
        ):
            if not predictions:
                context.note(f"{name} has no {kind} that can be left out of training and then tested.")
            is_whole = len(predictions) == len(tests)
            yield from language_results(prefix + name, predictions, (), with_mean=is_whole)


def _transfer_of(
    training: Training[ReadabilityExperiment], tests: dict[str, list[RatedSentence]]
) -> Transfer:
    from glotforge.tasks.readability.training import train_rater

    workspace, experiment, examples = training.context.workspace, training.experiment, examples_for(training)

    def train(rated: Sequence[RatedSentence], validation: Sequence[RatedSentence]) -> Rater:
        seed, cache = workspace.settings.seed, vector_cache(workspace.cache_folder)
        return train_rater(experiment, rated, validation, workspace.hub, seed=seed, cache=cache)[0]

    tested = {code: test for code, test in tests.items() if experiment.is_tested_on(code)}
    return Transfer(train, examples.training, examples.validation, tested)
