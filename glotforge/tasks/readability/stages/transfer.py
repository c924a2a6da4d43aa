"""Trains raters again with a language or some domains left out, and tests them on those."""

from collections.abc import Iterator, Sequence

from glotforge.build import BuildContext, DoesNotApply, Inputs, Partitions, Training, each, stage
from glotforge.config.readability import NAMED_SOURCES, RATINGS, SUPERVISED, ReadabilityExperiment
from glotforge.lake.schema import Row
from glotforge.stats.systems import grouped
from glotforge.tasks.readability.corpora import readability_experiments
from glotforge.tasks.readability.evaluation import UNSEEN_DOMAIN, UNSEEN_LANGUAGE, language_results
from glotforge.tasks.readability.held_out import tested_sources
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.raters import Rater, vector_cache
from glotforge.tasks.readability.stages.models import examples_for, held_out_inputs, rater_inputs
from glotforge.tasks.readability.stages.predictions import item_of, predictions_in, readmepp_tests
from glotforge.tasks.readability.transfer import Transfer
from glotforge.util.errors import ConfigError
from glotforge.util.progress import notice
from glotforge.workspace.folder import Workspace

# A training is named NAME.without-fr, or NAME.without-domains-2.
_WITHOUT, _DOMAINS = ".without-", "domains-"
_PREDICTIONS = "readability_transfer_predictions"


def _transferred(workspace: Workspace) -> dict[str, ReadabilityExperiment]:
    experiments, names = readability_experiments(workspace), workspace.settings.readability.transfer
    return {
        n: experiments[n] for n in names if n in experiments and experiments[n].architecture in SUPERVISED
    }


def _trainings(workspace: Workspace) -> Iterator[str]:
    languages = [source for source in tested_sources(workspace) if source not in NAMED_SOURCES]
    folds = [f"{_DOMAINS}{number + 1}" for number in range(workspace.settings.readability.domain_folds)]
    for name, experiment in _transferred(workspace).items():
        # The other sources may have sentences in any language.
        learned = experiment.languages if len(experiment.languages) == len(experiment.data) else languages
        yield from (name + _WITHOUT + left for left in (*filter(experiment.is_tested_on, learned), *folds))


def _training_inputs(workspace: Workspace, key: str) -> Inputs:
    name, _, left_out = key.partition(_WITHOUT)
    folds = ["readability.domain_folds"] if left_out.startswith(_DOMAINS) else []
    return rater_inputs(workspace, name) | Inputs(settings=[f"experiments.{name}.test_languages", *folds])


@stage(
    _training_inputs,
    version=1,
    deps=[RATINGS],
    partitions=Partitions("readability_transfers", _trainings),
    occupies="device",
    trains=True,
)
def readability_transfer_predictions(context: BuildContext) -> Iterator[Row]:
    """The ratings that a rater gives the language, or the group of domains, that it was trained without."""
    name, _, left_out = context.key.partition(_WITHOUT)
    transfer = _transfer_of(Training(context, ReadabilityExperiment, name))
    if left_out.startswith(_DOMAINS):
        number = int(left_out.removeprefix(_DOMAINS)) - 1
        found = transfer.to_fold(number, context.settings.readability.domain_folds)
    else:
        found = transfer.to_language(left_out)
    if not any(found.values()):
        raise DoesNotApply("No test sentence belongs to what this training leaves out.")
    for code, group in found.items():
        for number, (sentence, score) in enumerate(group):
            names = {"id": f"{code}/{left_out}/{number}", "training": context.key, "test_set": code}
            yield names | item_of(sentence) | {"readability": score}


def _transfer_of(training: Training[ReadabilityExperiment]) -> Transfer:
    from glotforge.tasks.readability.training import train_rater

    workspace, experiment, examples = training.context.workspace, training.experiment, examples_for(training)

    def train(rated: Sequence[RatedSentence], validation: Sequence[RatedSentence]) -> Rater:
        seed, cache, checkpoint = (
            training.seed,
            vector_cache(workspace.cache_folder),
            training.context.checkpoint,
        )
        hub = workspace.hub
        return train_rater(experiment, rated, validation, hub, seed=seed, cache=cache, checkpoint=checkpoint)[
            0
        ]

    tested = {
        code: test for code, test in readmepp_tests(training.context).items() if experiment.is_tested_on(code)
    }
    return Transfer(train, examples.training, examples.validation, tested)


def _check(workspace: Workspace, _key: str) -> None:
    for name in workspace.settings.readability.transfer:
        if name not in readability_experiments(workspace):
            notice(f"readability.transfer names {name}, but there is no such experiment.")
        elif name not in _transferred(workspace):
            raise ConfigError(
                f"readability.transfer names {name}, which is not a supervised readability experiment. "
                "Change it in glotforge.toml."
            )


def _metrics_inputs(workspace: Workspace, _key: str) -> Inputs:
    trainings = each(_PREDICTIONS, _trainings(workspace))
    return Inputs(gathers=trainings) | (held_out_inputs(workspace) if trainings else Inputs())


@stage(_metrics_inputs, version=3, deps=[_PREDICTIONS, RATINGS], check=_check)
def readability_transfer_metrics(context: BuildContext) -> Iterator[Row]:
    """Raters trained again without each language, and without each group of domains, and tested on it."""
    trainings = [partition for partition in context.inputs.gathers if partition.asset == _PREDICTIONS]
    if not trainings:
        raise DoesNotApply("readability.transfer in glotforge.toml names no experiment.")
    rows: dict[tuple[str, bool], list[Row]] = {}
    for partition in trainings:
        name, _, left_out = str(partition.key).partition(_WITHOUT)
        rows.setdefault((name, left_out.startswith(_DOMAINS)), []).extend(context.lake.rows(partition))
    languages = len(readmepp_tests(context))
    for (name, is_of_domains), found in rows.items():
        kind, prefix = ("domain", UNSEEN_DOMAIN) if is_of_domains else ("language", UNSEEN_LANGUAGE)
        if not found:
            context.note(f"{name} has no {kind} that can be left out of training and then tested.")
        by_code = {code: predictions_in(of_code) for code, of_code in grouped(found).items()}
        yield from language_results(prefix + name, by_code, (), with_mean=len(by_code) == languages)
