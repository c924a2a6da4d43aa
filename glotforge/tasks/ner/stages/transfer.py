"""English-only training, translate-train, translate-test, their ensemble and language models, compared."""

from collections.abc import Iterator

from glotforge.build import BuildContext, DoesNotApply, Inputs, each, stage
from glotforge.build.experiments import llm_inputs, warn_of_missing_keys
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.lake.schema import Row
from glotforge.spans.entities import Tagged
from glotforge.tasks.corpus.stages.translation import translator_inputs
from glotforge.tasks.ner.gold import english_file, gold_file
from glotforge.tasks.ner.llm import tag_with_llm
from glotforge.tasks.ner.stages import comparison
from glotforge.tasks.ner.stages.transfer_training import ENGLISH_ONLY, NOTHING_COMPARED, baseline_folder
from glotforge.tasks.ner.systems import BASELINE, ENSEMBLE, LLM, TRANSLATE_TEST, TRANSLATE_TRAIN, Scoreboard
from glotforge.tasks.ner.translate_test import (
    Predict,
    Sentences,
    ensemble,
    projected_back,
    translated_and_tagged,
)
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.projector import Projector
from glotforge.tasks.projection.stages import PROJECTION_DEPS, projection_inputs
from glotforge.translation.given import ByFile
from glotforge.translation.protocol import AnyTranslator
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache, open_llm
from glotforge.workspace.translators import translator_for

Predictions = Iterator[tuple[str, list[Tagged]]]
TRAINING, PREDICTIONS = "ner_transfer_training", "ner_transfer_predictions"


def into_english(models: ModelCache, code: str) -> AnyTranslator:
    """For translate-test. A file english.* beside the test set comes before `translation.model`."""
    workspace = models.workspace
    source, english = workspace.language(code), workspace.language(SOURCE_LANGUAGE)
    given = english_file(code, workspace).find(workspace)
    if given and not workspace.settings.translator_name(code, SOURCE_LANGUAGE):
        return ByFile(
            f"file {given.name}", source, english, given, gold_file(code, workspace).find(workspace)
        )
    return translator_for(models, source, english)


def _predictions_inputs(workspace: Workspace, code: str) -> Inputs:
    transfer = workspace.settings.ner.transfer
    inputs = comparison.testing_inputs(workspace, [code]) | llm_inputs(workspace, "ner")
    inputs |= Inputs(
        needs=[ENGLISH_ONLY],
        gathers=each(TRAINING, comparison.training_keys(workspace, [code])),
        settings=["ner.transfer.translate_test"],
    )
    if not transfer.translate_test:
        return inputs
    inputs |= translator_inputs(workspace, [SOURCE_LANGUAGE], code)
    inputs |= projection_inputs(workspace, [code], transfer.translate_test)
    return inputs | Inputs(
        settings=["ner.transfer.english_tagger"],
        models=[transfer.english_tagger] if transfer.english_tagger else [],
        datasets=[english_file(code, workspace)],
    )


@stage(
    _predictions_inputs,
    version=1,
    partitions=comparison.LANGUAGES,
    deps=[ENGLISH_ONLY.asset, TRAINING, *PROJECTION_DEPS],
    check=lambda workspace, _key: warn_of_missing_keys(workspace, "ner"),
    occupies="device",
)
def ner_transfer_predictions(context: BuildContext) -> Iterator[Row]:
    """The tags that each system gives one language's test set, beside the right ones."""
    baseline = context.lake.commit(ENGLISH_ONLY)
    if not (baseline and baseline.rows):
        raise DoesNotApply("There is no English-only tagger to compare with.")
    context.models.require_intact(baseline)
    gold = comparison.gold_of(context, context.key)
    for system, tagged in _systems(context, [sentence.tokens for sentence in gold.values()]) if gold else ():
        yield from comparison.prediction_rows(system, context.key, gold, tagged)


def _systems(context: BuildContext, sentences: Sentences) -> Predictions:
    from glotforge.tasks.ner.tagger import Tagger

    code, ner = context.key, context.settings.ner
    for name in context.settings.llm.for_task("ner"):
        llm, language = open_llm(context.workspace, name, context.drops), context.workspace.language(code)
        yield f"{LLM}/{name}", tag_with_llm(llm, sentences, language, ner.entity_types)
    baseline = Tagger.load(baseline_folder(context.workspace), int8=ner.int8).predict_all
    yield BASELINE, baseline(sentences)
    trainings = (one for one in context.inputs.gathers if one.asset == TRAINING)
    rows = (row for one in trainings for row in context.lake.rows(one) if row["language"] == code)
    trained = {
        system: tagged
        for system, (_, tagged) in comparison.by_system(rows).items()
        # The last good rows of a training that failed may be those of another test set.
        if [found.sentence.tokens for found in tagged] == list(sentences)
    }
    yield from trained.items()
    for method, tagged in _translate_test(context, sentences, baseline):
        yield f"{TRANSLATE_TEST}/{method}", tagged
        if direct := trained.get(f"{TRANSLATE_TRAIN}/{method}"):
            yield f"{ENSEMBLE}/{method}", list(map(ensemble, direct, tagged))


def _translate_test(context: BuildContext, sentences: Sentences, predict: Predict) -> Predictions:
    from glotforge.tasks.ner.tagger import Tagger

    code, ner = context.key, context.settings.ner
    if not ner.transfer.translate_test:
        return
    translator = into_english(context.models, code)
    if reason := translator.reason_unsupported:
        context.note(f"{TRANSLATE_TEST} was not run. {reason}")
        return
    context.note(f"Translate-test in {code} reads the English of the {translator.origin}.")
    if name := ner.transfer.english_tagger:
        predict = Tagger.load(
            context.workspace.hub.fetch(name).folder, ner.entity_types, ner.int8
        ).predict_all
    english = translated_and_tagged(translator, predict, sentences)
    for method in ner.transfer.translate_test:
        projector = Projector(LanguagePair.of(context.models, code), method)
        if reason := projector.reason_unsupported(given=True):
            context.note(f"{TRANSLATE_TEST}/{method} was not run. {reason}")
        else:
            projector.announce(context.note, given=True)
            yield method, projected_back(projector, english, sentences)


def _inputs(workspace: Workspace, _key: str) -> Inputs:
    codes = comparison.languages_of(workspace)
    for_their_notes = [
        ENGLISH_ONLY,
        *each("ner_transfer_silver", comparison.keys_for(workspace, codes)),
        *each(TRAINING, comparison.training_keys(workspace, codes)),
    ]
    return Inputs(
        gathers=[*each(PREDICTIONS, codes), *for_their_notes], settings=["ner.types"], reads_statistics=True
    )


@stage(_inputs, version=3, deps=[ENGLISH_ONLY.asset, "ner_transfer_silver", TRAINING, PREDICTIONS])
def ner_transfer(context: BuildContext) -> Iterator[Row]:
    """F1 of each way to tag a language without training data, and its gain over English-only training."""
    partitions, scoreboard = context.inputs.gathers, Scoreboard(context.settings.ner.entity_types)
    if not (codes := [str(one.key) for one in partitions if one.asset == PREDICTIONS]):
        raise DoesNotApply(NOTHING_COMPARED)
    notes = context.statistics.notes  # Each was said when its own partition was built.
    for commit in filter(None, map(context.lake.commit, partitions)):
        notes.extend(note for note in commit.notes if note not in notes)
    for code in codes:
        for system, (gold, tagged) in comparison.by_system(context.rows(PREDICTIONS, code)).items():
            yield from scoreboard.add(system, code, gold, tagged)
    yield from scoreboard.comparisons()
