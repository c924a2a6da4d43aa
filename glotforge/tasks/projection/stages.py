"""The translator that keeps markers, and how well each method projects."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from glotforge.build import TARGETS, BuildContext, DoesNotApply, Inputs, each, stage
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.config.projection import (
    ALIGNING_METHODS,
    MARKER_KINDS,
    MARKING_METHODS,
    METHODS,
    READ_BY,
    VERSIONS,
)
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.spans.conll import read_conll
from glotforge.spans.scores import entity_rows, entity_scores
from glotforge.stats.results import WHOLE, Trial
from glotforge.tasks.corpus.code_switching import sentence_id
from glotforge.tasks.corpus.stages.translation import english_stories, translator_inputs
from glotforge.tasks.projection import EUROPARL_TUNING_SENTENCES
from glotforge.tasks.projection.language_pair import TUNING_IS_OFF, LanguagePair, tuned_folder
from glotforge.tasks.projection.projector import Projector
from glotforge.text.words import Words
from glotforge.translation.machines import ByModel
from glotforge.util.errors import InputError
from glotforge.util.folders import replacing_folder
from glotforge.workspace.datasets import DataFile, ner_file
from glotforge.workspace.folder import Workspace

PROJECTION_DEPS = ("marker_model",)
"""The assets that `projection_inputs` may add to a stage's inputs."""
MARKED_SENTENCES = ner_file(SOURCE_LANGUAGE, "validation")


def projection_inputs(workspace: Workspace, targets: Sequence[str], methods: Sequence[str]) -> Inputs:
    """For a stage that projects between English and each target, with each method."""
    projection, inputs = workspace.settings.projection, Inputs()
    for method in methods if targets else ():
        inputs |= translator_inputs(workspace, targets) | Inputs(
            settings=[f"projection.{key}" for key in READ_BY[method]],
            values={f"version of {method}": VERSIONS[method]},
        )
        if method in MARKING_METHODS:
            inputs |= Inputs(needs=_tuned_models(workspace, targets), settings=["projection.tuning"])
        if method in ALIGNING_METHODS:
            inputs |= Inputs(settings=["projection.aligner"], models=[projection.aligner])
    return inputs


def _tuned_models(workspace: Workspace, codes: Sequence[str]) -> list[PartitionId]:
    settings = workspace.settings
    return each("marker_model", (c for c in codes if settings.projection.tuning and c in settings.targets))


def _model_inputs(workspace: Workspace, target: str) -> Inputs:
    inputs = Inputs(settings=["projection.tuning"])
    if workspace.settings.projection.tuning is None:
        return inputs
    needs = [*english_stories(workspace), PartitionId("translations", target)]
    return (
        inputs | translator_inputs(workspace, [target]) | Inputs(needs=needs, settings=["projection.markers"])
    )


@stage(
    _model_inputs,
    version=2,
    partitions=TARGETS,
    deps=["stories", "translations"],
    occupies="device",
    trains=True,
)
def marker_model(context: BuildContext) -> Iterator[Row]:
    """The translator, fine-tuned to keep markers round names. Optional: `[projection.tuning]` turns it on."""
    workspace, settings = context.workspace, context.settings.projection
    if settings.tuning is None:
        raise DoesNotApply(TUNING_IS_OFF)
    from glotforge.tasks.projection.tuning import tune

    lang_pair = LanguagePair.of(context.models, context.key)
    if not isinstance(lang_pair.translator, ByModel):
        raise DoesNotApply(f"Only a local model can be tuned, and not the {lang_pair.translator.origin}.")
    rows = context.capped(_marked_pairs(context, lang_pair), "id", settings.tuning.max_pairs, "over_cap")
    pairs = [row["pair"] for row in rows]
    if not pairs:
        raise DoesNotApply(
            f"No training story in {context.key} shares a name with its English, so none was tuned."
        )
    checkpoint = context.checkpoint
    model, curve = tune(lang_pair, pairs, settings.tuning, workspace.settings.seed, checkpoint)
    translator, folder = lang_pair.model, tuned_folder(workspace, context.key)
    with replacing_folder(folder) as draft:
        model.save_pretrained(draft)
        translator.tokenizer.save_pretrained(draft)
    yield {
        "model_id": f"markers/{context.key}",
        "language": context.key,
        "translator": translator.files.model.name,
        "translator_revision": translator.files.model.revision,
        "markers": settings.markers,
        "pairs": len(pairs),
        "curve": curve,
        "checksum": context.record_files(folder.iterdir()),
    }


def _marked_pairs(context: BuildContext, lang_pair: LanguagePair) -> Iterator[Row]:
    from glotforge.tasks.projection.tuning import marked_pair

    translations = {row["sentence_id"]: row["text"] for row in context.rows("translations", context.key)}
    for story in context.rows("stories", SOURCE_LANGUAGE) if translations else ():
        for position, text in enumerate(story["sentences"] if story["split"] == "train" else ()):
            key = sentence_id(story["story_id"], position)
            if key not in translations:
                continue
            target = Words.of_text(translations[key], lang_pair.target)
            if pair := marked_pair(Words.of_text(text, lang_pair.source), target, lang_pair.settings.markers):
                yield {"id": key, "pair": pair}
            else:
                context.drops["no_shared_name"] += 1


def _europarl(code: str) -> DataFile:
    return DataFile("europarl", "projection/europarl", code)


def _metrics_inputs(workspace: Workspace, _key: str) -> Inputs:
    settings, projection = workspace.settings, workspace.settings.projection
    inputs = Inputs(settings=["projection.max_test_sentences"])
    if projection.max_test_sentences == 0:
        return inputs
    tested = [SOURCE_LANGUAGE, *projection.test_languages] if projection.test_languages else []
    # Without Europarl, nothing would use the aligner that the run had downloaded.
    has_gold = bool(tested) and (settings.data.download or _europarl(SOURCE_LANGUAGE).find(workspace))
    codes = [SOURCE_LANGUAGE, *settings.targets, *projection.test_languages]
    inputs |= projection_inputs(workspace, codes, METHODS if has_gold else ["easyproject"]) | Inputs(
        settings=["targets", "projection.test_languages"],
        datasets=[MARKED_SENTENCES, *map(_europarl, tested)],
    )
    return replace(inputs, needs=[], gathers=inputs.needs)


@stage(_metrics_inputs, version=2, deps=PROJECTION_DEPS, occupies="device")
def projection_metrics(context: BuildContext) -> Iterator[Row]:
    """Each method's span F1 on Europarl's human translations, and how many markers of each kind survive."""
    if context.settings.projection.max_test_sentences == 0:
        raise DoesNotApply("projection.max_test_sentences is 0, so projection was not tested.")
    yield from _span_results(context)
    yield from _marker_results(context)


def _is_waiting_for_tuning(context: BuildContext, code: str) -> bool:
    """A language whose tuning failed is left out, and named by the builder, so that the others go on."""
    return any(
        context.lake.commit(partition) is None or context.lake.failure(partition)
        for partition in _tuned_models(context.workspace, [code])
    )


def _span_results(context: BuildContext) -> Iterator[Row]:
    settings = context.settings.projection
    english = context.data_file(_europarl(SOURCE_LANGUAGE)) if settings.test_languages else None
    if english is None:
        return
    sources = read_conll(english)
    held_out = range(EUROPARL_TUNING_SENTENCES, len(sources))
    numbers = context.capped_positions(held_out, settings.max_test_sentences, "over_cap")
    if not numbers:
        context.note(
            f"{english.name} has nothing after its first {EUROPARL_TUNING_SENTENCES} sentences to test on."
        )
        return
    for code in settings.test_languages:
        path, lang_pair = context.data_file(_europarl(code)), LanguagePair.of(context.models, code)
        if path is None or _is_waiting_for_tuning(context, code):
            continue
        translations = read_conll(path)
        if len(translations) != len(sources):
            raise InputError(
                f"{path} has {len(translations)} sentences and {english} {len(sources)}. Give one for each."
            )
        gold = [translations[number] for number in numbers]
        chosen, onto = [sources[number] for number in numbers], [sentence.tokens for sentence in gold]
        for method in METHODS:
            projector = Projector(lang_pair, method)
            if reason := projector.reason_unsupported(given=True):
                if not isinstance(lang_pair.translator, ByModel):
                    context.note(reason)
                continue
            projector.announce(context.note, given=True)
            scores = entity_scores(gold, [found.sentence for found in projector.project(chosen, onto)])
            yield from entity_rows(Trial(method, f"europarl/{code}", False), scores)


def _marker_results(context: BuildContext) -> Iterator[Row]:
    from glotforge.tasks.projection.evaluation import marker_scores

    settings, path = context.settings, context.data_file(MARKED_SENTENCES)
    gold = read_conll(path) if path else []
    with_spans = (number for number, sentence in enumerate(gold) if sentence.spans)
    limit = settings.projection.max_test_sentences
    sample = context.capped_positions(with_spans, limit, "markers: over_cap")
    sentences = [gold[number] for number in sample]
    for code in settings.targets if sentences else ():
        lang_pair = LanguagePair.of(context.models, code)
        if not lang_pair.is_covered:
            continue
        trials = [("pretrained", kind, lang_pair.model) for kind in MARKER_KINDS]
        if not _is_waiting_for_tuning(context, code) and lang_pair.tuned:
            trials.append(("tuned", settings.projection.markers, lang_pair.marker_translator))
        for state, kind, translator in trials:
            trial = Trial(f"{kind}, {state}", f"markers/{code}", state == "tuned")
            for metric, value, interval in marker_scores(sentences, kind, translator, lang_pair):
                yield trial.row(WHOLE, metric, value, len(sentences), interval)
