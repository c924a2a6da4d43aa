"""English-only training, translate-train, translate-test, their ensemble and language models, compared."""

from collections.abc import Iterator

from glotforge.build import BuildContext, DoesNotApply, Inputs, Training, stage
from glotforge.build.experiments import check_encoder_of, llm_inputs, model_inputs
from glotforge.config.names import GOLD, SOURCE_LANGUAGE
from glotforge.config.ner import NerExperiment
from glotforge.lake.schema import Row
from glotforge.spans import LabelledSentence
from glotforge.spans.conll import read_conll
from glotforge.spans.files import read_labelled
from glotforge.tasks.ner.masakhaner import english_file, gold_file
from glotforge.tasks.ner.stages.projections import DEPS
from glotforge.tasks.ner.stages.source import SOURCE, sentence_of
from glotforge.tasks.ner.systems import BASELINE, Scoreboard
from glotforge.tasks.projection.stages import projection_inputs
from glotforge.util.errors import ConfigError, InputError
from glotforge.workspace.folder import Workspace

_EXPERIMENT = "experiment of ner.transfer"


def _experiment(workspace: Workspace) -> str | None:
    """The experiment that lends its encoder and schedule, if there is anything to compare."""
    settings = workspace.settings
    name = settings.ner.transfer.experiment or settings.default_experiment("ner")
    if name is None or not settings.ner.transfer.languages:
        return None
    if not isinstance(settings.experiments.get(name), NerExperiment):
        raise ConfigError(
            f'ner.transfer.experiment is {name!r}, which is not an experiment with task = "ner". '
            f"Choose from {', '.join(settings.experiments_of('ner')) or 'those that you add'}."
        )
    return name


def _codes(workspace: Workspace) -> list[str]:
    codes = workspace.settings.ner.transfer.languages
    return list(dict.fromkeys(workspace.language(code).code for code in codes))


def _inputs(workspace: Workspace, _key: str) -> Inputs:
    transfer, found = workspace.settings.ner.transfer, _experiment(workspace)
    inputs = Inputs(values={_EXPERIMENT: found})
    if found is None:
        return inputs
    codes, methods = _codes(workspace), [*transfer.translate_train, *transfer.translate_test]
    inputs |= Inputs(
        needs=[SOURCE],
        settings=[
            "ner.int8",
            "ner.transfer",
            *(["projection.min_confidence"] if transfer.translate_train else []),
        ],
        languages=[SOURCE_LANGUAGE, *codes],
        models=[transfer.english_tagger] if transfer.english_tagger and transfer.translate_test else [],
        datasets=[*map(gold_file, codes), *map(english_file, codes if transfer.translate_test else [])],
    )
    inputs |= model_inputs(workspace, found) | llm_inputs(workspace, "ner")
    return inputs | projection_inputs(workspace, codes, methods)


def _check(workspace: Workspace, _key: str) -> None:
    if found := _experiment(workspace):
        check_encoder_of(workspace, found)


def _english(context: BuildContext, split: str, limit: int | None) -> list[LabelledSentence]:
    rows = (row for row in context.lake.rows(SOURCE) if (row["split"], row["origin"]) == (split, GOLD))
    return list(map(sentence_of, context.capped(rows, "sentence_id", limit, f"{split}: over_cap")))


def _test_set(
    context: BuildContext, code: str
) -> tuple[list[LabelledSentence], list[tuple[str, ...]] | None]:
    """The gold sentences, and the user's translations of them into English if there are any."""
    transfer = context.settings.ner.transfer
    if not (path := context.data_file(gold_file(code))):
        return [], None
    gold = read_conll(path)
    chosen = context.capped_positions(range(len(gold)), transfer.max_sentences, f"{code}: over_cap")
    english = None
    if transfer.translate_test and (given := english_file(code).find(context.workspace)):
        passages = read_labelled(given, labelled=False).passages
        if len(passages) != len(gold):
            raise InputError(
                f"{path} has {len(gold):,} sentences, and {given} has {len(passages):,}. Give one for each."
            )
        context.note(
            f"Translate-test in {code} reads {context.workspace.data_path(given)}, not machine translations."
        )
        source = context.workspace.language(SOURCE_LANGUAGE)
        english = [passages[number].tokenised(source).words.tokens for number in chosen]
    return [gold[number] for number in chosen], english


@stage(_inputs, version=2, deps=DEPS, check=_check, occupies="device")
def ner_transfer(context: BuildContext) -> Iterator[Row]:
    """F1 of each way to tag a language without training data, and its gain over English-only training."""
    if (name := context.value(_EXPERIMENT)) is None:
        raise DoesNotApply("Nothing was compared. That needs ner.transfer.languages and a ner experiment.")
    from glotforge.tasks.ner.cached_tagger import CachedTagger
    from glotforge.tasks.ner.transfer import Transfer

    workspace, settings = context.workspace, context.settings.ner.transfer
    experiment = Training(context, NerExperiment, name).experiment
    training = _english(context, "train", settings.max_train or experiment.max_examples.get(GOLD))
    if not training:
        raise DoesNotApply("There are no labelled English sentences to train on.")
    validation = _english(context, "validation", experiment.max_validation)
    test_sets = {code: _test_set(context, code) for code in _codes(workspace)}
    transfer = Transfer(context, CachedTagger(workspace, BASELINE, experiment, training, validation))
    scoreboard = Scoreboard()
    for code, (gold, english) in test_sets.items():
        sentences = [sentence.tokens for sentence in gold]
        for system, tagged in transfer.predictions(code, sentences, english) if gold else ():
            yield from scoreboard.add(system, code, gold, tagged)
    yield from scoreboard.comparisons()
