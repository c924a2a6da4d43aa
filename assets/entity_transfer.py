"""English-only training, translate-train, translate-test, their ensemble and language models, compared."""

from collections.abc import Iterator

from assets.entity_projections import DEPS, with_projections
from assets.entity_source import SOURCE, sentence_of
from assets.experiments import capped, capped_positions, check_encoder_of
from assets.llms import llm_models, llm_settings
from assets.stage import DoesNotApply, Recipe, Work, stage
from glotforge.errors import ConfigError, InputError
from glotforge.formats.conll import read_conll
from glotforge.labelled.files import read_labelled
from glotforge.lake.schemas import Row
from glotforge.spans import LabelledSentence
from glotforge.tagging.masakhaner import english_file, gold_file
from glotforge.tagging.settings import NerExperiment
from glotforge.tagging.systems import Scoreboard
from glotforge.tagging.transfer import Transfer
from glotforge.workspace.folder import GOLD, Workspace
from glotforge.workspace.settings import SOURCE_LANGUAGE


def _experiment(workspace: Workspace) -> tuple[str, NerExperiment] | None:
    """The experiment that lends its encoder and schedule, if there is anything to compare."""
    settings = workspace.settings
    name = settings.ner.transfer.experiment or settings.default_experiment("ner")
    if name is None or not settings.ner.transfer.languages:
        return None
    if not isinstance(experiment := settings.experiments.get(name), NerExperiment):
        raise ConfigError(
            f'ner.transfer.experiment is {name!r}, which is not an experiment with task = "ner". '
            f"Choose from {', '.join(settings.experiments_of('ner')) or 'those that you add'}."
        )
    return name, experiment


def _codes(workspace: Workspace) -> list[str]:
    return list(
        dict.fromkeys(workspace.language(code).code for code in workspace.settings.ner.transfer.languages)
    )


def _recipe(workspace: Workspace, _key: str) -> Recipe:
    settings, transfer = workspace.settings, workspace.settings.ner.transfer
    if (found := _experiment(workspace)) is None:
        return Recipe(settings={"ner.transfer.languages": transfer.languages})
    (name, experiment), codes = found, _codes(workspace)
    english_tagger = [transfer.english_tagger] if transfer.english_tagger and transfer.translate_test else []
    recipe = Recipe(
        needs=[SOURCE],
        settings={
            "seed": settings.seed,
            "ner.int8": settings.ner.int8,
            "ner.transfer": transfer,
            "projection.min_confidence": settings.projection.min_confidence
            if transfer.translate_train
            else None,
            f"experiments.{name}": experiment.model_dump(exclude={"default", "data"}),
            **llm_settings(workspace, "ner"),
        },
        models=[experiment.encoder, *english_tagger, *llm_models(workspace, "ner")],
        datasets=[*map(gold_file, codes), *map(english_file, codes if transfer.translate_test else [])],
    )
    methods = dict.fromkeys([*transfer.translate_train, *transfer.translate_test])
    return with_projections(recipe, workspace, codes, methods)


def _check(workspace: Workspace, _key: str) -> None:
    if found := _experiment(workspace):
        check_encoder_of(workspace, found[0])


def _english(work: Work, split: str, limit: int | None) -> list[LabelledSentence]:
    rows = (row for row in work.lake.rows(SOURCE) if (row["split"], row["origin"]) == (split, GOLD))
    return list(map(sentence_of, capped(work, rows, "sentence_id", limit, f"{split}: over_cap")))


def _test_set(work: Work, code: str) -> tuple[list[LabelledSentence], list[tuple[str, ...]] | None]:
    """The gold sentences, and the user's translations of them into English if there are any."""
    transfer = work.workspace.settings.ner.transfer
    if not (path := work.data_file(gold_file(code))):
        return [], None
    gold = read_conll(path)
    chosen = capped_positions(work, range(len(gold)), transfer.max_sentences, f"{code}: over_cap")
    english = None
    if transfer.translate_test and (given := english_file(code).find(work.workspace)):
        passages = read_labelled(given, labelled=False).passages
        if len(passages) != len(gold):
            raise InputError(
                f"{path} has {len(gold):,} sentences, and {given} has {len(passages):,}. Give one for each."
            )
        work.note(
            f"Translate-test in {code} reads {work.workspace.data_path(given)}, not machine translations."
        )
        source = work.workspace.language(SOURCE_LANGUAGE)
        english = [passages[number].tokenised(source).words.tokens for number in chosen]
    return [gold[number] for number in chosen], english


@stage(_recipe, group="entities", version=2, deps=DEPS, check=_check)
def ner_transfer(work: Work) -> Iterator[Row]:
    """F1 of each way to tag a language without training data, and its gain over English-only training."""
    workspace, settings = work.workspace, work.workspace.settings.ner.transfer
    if (found := _experiment(workspace)) is None:
        raise DoesNotApply("Nothing was compared. That needs ner.transfer.languages and a ner experiment.")
    _, experiment = found
    training = _english(work, "train", settings.max_train or experiment.max_examples.get(GOLD))
    if not training:
        raise DoesNotApply("There are no labelled English sentences to train on.")
    validation = _english(work, "validation", experiment.max_validation)
    test_sets = {code: _test_set(work, code) for code in _codes(workspace)}
    transfer = Transfer(work.models, experiment, training, validation, work.note, work.account.drops)
    scoreboard = Scoreboard()
    for code, (gold, english) in test_sets.items():
        sentences = [sentence.tokens for sentence in gold]
        for system, tagged in (
            transfer.predictions(workspace.language(code), sentences, english) if gold else ()
        ):
            yield from scoreboard.add(system, code, gold, tagged)
    yield from scoreboard.comparisons()
