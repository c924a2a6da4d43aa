"""The taggers that are compared: one on English alone, and those that also learn from projections."""

from collections.abc import Iterator
from pathlib import Path

from glotforge.build import BuildContext, DoesNotApply, Inputs, Training, each, stage
from glotforge.build.experiments import check_encoder_of, model_inputs
from glotforge.config.names import GOLD
from glotforge.config.ner import GIVEN, NerExperiment
from glotforge.config.projection import method_named
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.spans import LabelledSentence, Projection
from glotforge.tasks.corpus.stages.translation import translator_inputs
from glotforge.tasks.ner.stages import comparison
from glotforge.tasks.ner.stages.comparison import ENGLISH_CAP, JOINT, SILVER_SETS, TRAININGS
from glotforge.tasks.ner.stages.projections import DEPS, projected, reject
from glotforge.tasks.ner.stages.source import SOURCE, labels_of, sentence_of
from glotforge.tasks.ner.systems import BASELINE, TRANSLATE_TRAIN
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.silver import drop_reason
from glotforge.tasks.projection.stages import projection_inputs
from glotforge.text.words import Words
from glotforge.translation.given import ByFile
from glotforge.util.folders import replacing_folder
from glotforge.workspace.folder import Workspace

ENGLISH_ONLY = PartitionId("ner_transfer_baseline")
NOTHING_COMPARED = "Nothing was compared. That needs ner.transfer.languages and a ner experiment."
_EXPERIMENT, _LANGUAGES = "experiment of ner.transfer", "languages of the training"


def baseline_folder(workspace: Workspace) -> Path:
    """Where the English-only tagger is."""
    return workspace.root / "models" / "ner-transfer" / BASELINE


def _tagger_inputs(workspace: Workspace, _key: str) -> Inputs:
    if (name := comparison.experiment_of(workspace)) is None:
        return Inputs(values={_EXPERIMENT: None})
    values = {_EXPERIMENT: name, ENGLISH_CAP: comparison.english_cap(workspace)}
    return Inputs(needs=[SOURCE], settings=["ner.types"], values=values) | model_inputs(workspace, name)


def _check(workspace: Workspace, _key: str) -> None:
    if name := comparison.experiment_of(workspace):
        check_encoder_of(workspace, name)


def _english(context: BuildContext) -> tuple[NerExperiment, list[LabelledSentence], list[LabelledSentence]]:
    """The experiment, and its training and validation sentences."""
    if (name := context.value(_EXPERIMENT)) is None:
        raise DoesNotApply(NOTHING_COMPARED)
    experiment = Training(context, NerExperiment, name).experiment
    if not (training := comparison.english_sentences(context, "train", context.value(ENGLISH_CAP))):
        raise DoesNotApply("There are no labelled English sentences to train on.")
    return (
        experiment,
        training,
        comparison.english_sentences(context, "validation", experiment.max_validation),
    )


@stage(_tagger_inputs, version=1, deps=["ner_source"], check=_check, occupies="device", trains=True)
def ner_transfer_baseline(context: BuildContext) -> Iterator[Row]:
    """The tagger that learns from English alone. It is kept, so a new language only has to be tagged."""
    experiment, training, validation = _english(context)
    from glotforge.tasks.ner.tagger import Tagger

    settings, encoder = context.settings, context.workspace.hub.fetch(experiment.encoder)
    tagger = Tagger.untrained(encoder.folder, experiment, settings.seed, settings.ner.entity_types)
    curve = tagger.fit(training, validation, experiment, settings.seed, context.checkpoint)
    with replacing_folder(folder := baseline_folder(context.workspace)) as draft:
        tagger.save(draft)
    yield {
        "experiment": context.value(_EXPERIMENT),
        "architecture": experiment.architecture,
        "encoder": experiment.encoder,
        "encoder_revision": encoder.revision,
        "examples": [{"source": GOLD, "count": len(training)}],
        "curve": curve,
        "checksum": context.record_files(folder.iterdir()),
    }


def _silver_inputs(workspace: Workspace, key: str) -> Inputs:
    code, _, method = key.partition(".")
    keys = ["ner.types", "ner.transfer.max_projected", "ner.transfer.joint", "projection.min_confidence"]
    inputs = Inputs(needs=[SOURCE], settings=keys, values={ENGLISH_CAP: comparison.english_cap(workspace)})
    if method == GIVEN:
        return inputs | translator_inputs(workspace, [code])
    return inputs | projection_inputs(workspace, [code], [method])


@stage(_silver_inputs, version=1, partitions=SILVER_SETS, deps=DEPS, occupies="device")
def ner_transfer_silver(context: BuildContext) -> Iterator[Row]:
    """The comparison's English sentences in one language, labelled by one method."""
    code, _, method = context.key.partition(".")
    settings, lang_pair = context.settings, LanguagePair.of(context.models, code)
    rows = comparison.rows_to_project(context.workspace, code, context.value(ENGLISH_CAP))
    try:
        found = (
            _given(lang_pair, rows)
            if method == GIVEN
            else projected(context, code, method_named(method), rows)
        )
    except DoesNotApply as reason:
        raise DoesNotApply(f"{TRANSLATE_TRAIN}/{method} was not run. {reason}") from None
    for position, (row, projection) in enumerate(zip(rows, found, strict=True)):
        if problem := drop_reason(projection, settings.projection.min_confidence):
            reject(context, problem, row, projection)
            continue
        yield {
            "sentence_id": row["sentence_id"],
            "silver_set": context.key,
            "language": code,
            "method": method,
            "translator": lang_pair.translator.origin,
            "position": position,
            **labels_of(projection.sentence, settings.ner.entity_types),
        }


def _given(lang_pair: LanguagePair, rows: list[Row]) -> list[Projection]:
    """The labels that came with the translations, which are checked as for any other method."""
    translator = lang_pair.translator
    if not isinstance(translator, ByFile):
        raise DoesNotApply(f"It needs a file of labelled translations into {lang_pair.target.code}.")
    if reason := translator.reason_unsupported:
        raise DoesNotApply(reason)
    if not translator.has_labels:
        raise DoesNotApply(f"The {translator.origin} has no labels.")
    texts = [Words.of_tokens(row["tokens"], lang_pair.source).text for row in rows]
    ids = [row["sentence_id"] for row in rows]
    return [
        Projection(
            sentence or LabelledSentence(()),
            f"translation_{written.problem}" if written.problem else None if sentence else "not_labelled",
        )
        for written, sentence in zip(
            translator.translate(texts, ids), translator.labelled(texts, ids), strict=True
        )
    ]


def _training_inputs(workspace: Workspace, key: str) -> Inputs:
    code, _, method = key.partition(".")
    codes = sorted(comparison.languages_of(workspace)) if code == JOINT else [code]
    silver = each("ner_transfer_silver", (f"{one}.{method}" for one in codes))
    inputs = _tagger_inputs(workspace, key) | comparison.testing_inputs(workspace, codes)
    return inputs | Inputs(needs=silver, values={_LANGUAGES: codes})


@stage(
    _training_inputs,
    version=1,
    partitions=TRAININGS,
    deps=["ner_source", "ner_transfer_silver"],
    check=_check,
    occupies="device",
    trains=True,
)
def ner_transfer_training(context: BuildContext) -> Iterator[Row]:
    """One training on English and silver data. Its tags for the test sets are kept, and it is not."""
    method = context.key.partition(".")[2]
    system, silver, tested = f"{TRANSLATE_TRAIN}/{method}", list[Row](), {}
    for code in context.value(_LANGUAGES):
        rows = sorted(
            context.rows("ner_transfer_silver", f"{code}.{method}"), key=lambda row: row["position"]
        )
        silver += rows
        if not rows:
            context.note(f"{code} {system} was not run: no sentence could be projected.")
        elif gold := comparison.gold_of(context, code):
            tested[code] = gold
    if not tested:
        return
    from glotforge.tasks.ner.cached_tagger import CachedTagger

    if len(tested) > 1:
        context.note(f"{system} is one tagger for {', '.join(tested)}.")
    experiment, english, validation = _english(context)
    training = [*english, *map(sentence_of, silver)]
    tagger = CachedTagger(context.workspace, context.key, experiment, training, validation)
    for code, gold in tested.items():
        tagged = tagger.predict([sentence.tokens for sentence in gold.values()])
        yield from (
            row | {"training": context.key} for row in comparison.prediction_rows(system, code, gold, tagged)
        )
