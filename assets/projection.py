"""The translator that keeps markers, and how well each method projects."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from assets.entity_source import tokenisation_of
from assets.experiments import capped, capped_positions, checkpoint_of, record_files
from assets.stage import DoesNotApply, Recipe, Work, each, stage
from assets.translation import checked_languages, english_stories, translator_recipe
from glotforge.corpus.code_switching import sentence_id
from glotforge.errors import InputError
from glotforge.folders import replacing_folder
from glotforge.formats.conll import read_conll
from glotforge.lake.commits import Address
from glotforge.lake.schemas import Row
from glotforge.metrics.entities import entity_scores
from glotforge.metrics.results import WHOLE, Trial
from glotforge.projection import EUROPARL_TUNING_SENTENCES
from glotforge.projection.projector import open_projector
from glotforge.projection.route import Route, tuned_folder
from glotforge.projection.settings import ALIGNING_METHODS, MARKER_KINDS, MARKING_METHODS, METHODS
from glotforge.words import Words
from glotforge.workspace.datasets import DataFile, ner_file
from glotforge.workspace.folder import Workspace
from glotforge.workspace.settings import SOURCE_LANGUAGE

PROJECTION_DEPS = ("marker_model",)
"""The assets that `projection_recipe` may add to a stage's inputs."""
MARKED_SENTENCES = ner_file(SOURCE_LANGUAGE, "validation")


def projection_recipe(
    workspace: Workspace, target: str, method: str, needs: Sequence[Address], settings: Mapping[str, Any]
) -> Recipe:
    """The recipe of a stage that projects between English and `target` with `method`."""
    projection = workspace.settings.projection
    read = {f"projection.{name}": value for name, value in projection.read_by(method).items()}
    read |= _languages_read(workspace, [target])
    tuned = _tuned_models(workspace, [target]) if method in MARKING_METHODS else []
    recipe = translator_recipe(workspace, target, [*needs, *tuned], {**read, **settings})
    aligners = [projection.aligner] if method in ALIGNING_METHODS else []
    return replace(recipe, models=[*recipe.models, *aligners])


def _languages_read(workspace: Workspace, targets: Sequence[str]) -> dict[str, Any]:
    codes = [SOURCE_LANGUAGE, *targets]
    return checked_languages(workspace, codes) | tokenisation_of(workspace, codes)


def _tuned_models(workspace: Workspace, codes: Sequence[str]) -> list[Address]:
    settings = workspace.settings
    return each("marker_model", (c for c in codes if settings.projection.tuning and c in settings.targets))


def _route_into(work: Work, code: str) -> Route:
    return Route(work.models, work.workspace.language(SOURCE_LANGUAGE), work.workspace.language(code))


def _model_recipe(workspace: Workspace, target: str) -> Recipe:
    projection = workspace.settings.projection
    if projection.tuning is None:
        return Recipe()
    needs = [*english_stories(workspace), Address("translations", target)]
    settings = {"projection.tuning": projection.tuning, "projection.markers": projection.markers}
    return translator_recipe(
        workspace, target, needs, settings | tokenisation_of(workspace, [SOURCE_LANGUAGE, target])
    )


@stage(_model_recipe, group="projection", version=2, partitions="targets", deps=["stories", "translations"])
def marker_model(work: Work) -> Iterator[Row]:
    """The translator, fine-tuned to keep markers round names. Optional: `[projection.tuning]` turns it on."""
    workspace, settings = work.workspace, work.workspace.settings.projection
    if settings.tuning is None:
        raise DoesNotApply("Tuning on markers is off. A [projection.tuning] table turns it on.")
    from glotforge.projection.tuning import tune

    pairs = [
        row["pair"] for row in capped(work, _marked_pairs(work), "id", settings.tuning.max_pairs, "over_cap")
    ]
    if not pairs:
        raise DoesNotApply(
            f"No training story in {work.key} shares a name with its English, so none was tuned."
        )
    checkpoint = checkpoint_of(work, "marker_model")
    model, curve = tune(
        _route_into(work, work.key), pairs, settings.tuning, workspace.settings.seed, checkpoint
    )
    translator, folder = work.models.translator, tuned_folder(workspace, work.key)
    with replacing_folder(folder) as staged:
        model.save_pretrained(staged)
        translator.tokenizer.save_pretrained(staged)
    yield {
        "model_id": f"markers/{work.key}",
        "language": work.key,
        "translator": translator.files.model.name,
        "translator_revision": translator.files.model.revision,
        "markers": settings.markers,
        "pairs": len(pairs),
        "curve": curve,
        "checksum": record_files(work, folder),
    }


def _marked_pairs(work: Work) -> Iterator[Row]:
    from glotforge.projection.tuning import marked_pair

    translations = {row["sentence_id"]: row["text"] for row in work.rows("translations", work.key)}
    kind, route = work.workspace.settings.projection.markers, _route_into(work, work.key)
    for story in work.rows("stories", SOURCE_LANGUAGE) if translations else ():
        for position, text in enumerate(story["sentences"] if story["split"] == "train" else ()):
            key = sentence_id(story["story_id"], position)
            if key not in translations:
                continue
            if pair := marked_pair(
                Words.of_text(text, route.source), Words.of_text(translations[key], route.target), kind
            ):
                yield {"id": key, "pair": pair}
            else:
                work.account.drops["no_shared_name"] += 1


def _europarl(code: str) -> DataFile:
    return DataFile("europarl", "projection/europarl", code)


def _metrics_recipe(workspace: Workspace, _key: str) -> Recipe:
    settings, projection = workspace.settings, workspace.settings.projection
    if projection.max_test_sentences == 0:
        return Recipe(settings={"projection.max_test_sentences": 0})
    tested = [SOURCE_LANGUAGE, *projection.test_languages] if projection.test_languages else []
    # Without Europarl, nothing would use the aligner that the run had downloaded.
    has_gold = bool(tested) and (settings.data.download or _europarl(SOURCE_LANGUAGE).find(workspace))
    codes = [*settings.targets, *projection.test_languages]
    own = {
        "targets": settings.targets,
        "projection": projection.model_dump(include={"max_test_sentences", "test_languages"}),
        "projection methods": {method: projection.read_by(method) for method in METHODS},
        **{f"languages/{code}.toml": workspace.language(code).nllb for code in codes},
        **_languages_read(workspace, codes),
    }
    recipe = translator_recipe(workspace, SOURCE_LANGUAGE, _tuned_models(workspace, settings.targets), own)
    return replace(
        recipe,
        needs=[],
        gathers=recipe.needs,
        models=[*recipe.models, *([projection.aligner] if has_gold else [])],
        datasets=[MARKED_SENTENCES, *map(_europarl, tested)],
    )


@stage(_metrics_recipe, group="projection", version=2, deps=PROJECTION_DEPS)
def projection_metrics(work: Work) -> Iterator[Row]:
    """Each method's span F1 on Europarl's human translations, and how many markers of each kind survive."""
    if work.workspace.settings.projection.max_test_sentences == 0:
        raise DoesNotApply("projection.max_test_sentences is 0, so projection was not tested.")
    yield from _span_results(work)
    yield from _marker_results(work)


def _is_waiting_for_tuning(work: Work, code: str) -> bool:
    """A language whose tuning failed is left out, and named by the builder, so that the others go on."""
    return any(
        work.lake.commit(address) is None or work.lake.failure(address)
        for address in _tuned_models(work.workspace, [code])
    )


def _span_results(work: Work) -> Iterator[Row]:
    settings = work.workspace.settings.projection
    english = work.data_file(_europarl(SOURCE_LANGUAGE)) if settings.test_languages else None
    if english is None:
        return
    sources = read_conll(english)
    held_out = range(EUROPARL_TUNING_SENTENCES, len(sources))
    numbers = capped_positions(work, held_out, settings.max_test_sentences, "over_cap")
    if not numbers:
        work.note(
            f"{english.name} has nothing after its first {EUROPARL_TUNING_SENTENCES} sentences to test on."
        )
        return
    for code in settings.test_languages:
        path, route = work.data_file(_europarl(code)), _route_into(work, code)
        if path is None or _is_waiting_for_tuning(work, code):
            continue
        translations = read_conll(path)
        if len(translations) != len(sources):
            raise InputError(
                f"{path} has {len(translations)} sentences and {english} {len(sources)}. Give one for each."
            )
        gold = [translations[number] for number in numbers]
        for method in METHODS:
            projector = open_projector(work.models, method)
            if projector.lack(route.source, route.target, given=True):
                continue
            for note in projector.notes(route.source, route.target):
                work.note(note)
            chosen, onto = [sources[number] for number in numbers], [sentence.tokens for sentence in gold]
            projections = projector.project(chosen, route.source, route.target, onto)
            scores = entity_scores(gold, [projection.sentence for projection in projections])
            yield from Trial(method, f"europarl/{code}", False).entities(scores)


def _marker_results(work: Work) -> Iterator[Row]:
    from glotforge.projection.evaluation import marker_scores

    settings, path = work.workspace.settings, work.data_file(MARKED_SENTENCES)
    gold = read_conll(path) if path else []
    with_spans = (number for number, sentence in enumerate(gold) if sentence.spans)
    sample = capped_positions(work, with_spans, settings.projection.max_test_sentences, "markers: over_cap")
    sentences = [gold[number] for number in sample]
    for code in settings.targets if sentences else ():
        route = _route_into(work, code)
        if not route.is_covered:
            continue
        trials = [("pretrained", kind, work.models.translator) for kind in MARKER_KINDS]
        if not _is_waiting_for_tuning(work, code) and route.tuned:
            trials.append(("tuned", settings.projection.markers, route.marker_translator))
        for state, kind, translator in trials:
            scores = marker_scores(sentences, kind, translator, route)
            trial = Trial(f"{kind}, {state}", f"markers/{code}", state == "tuned")
            for metric in ("pairs_kept", "sentences_whole"):
                value, interval = getattr(scores, metric)
                yield trial.row(WHOLE, metric, value, len(sentences), interval)
            yield trial.row(WHOLE, "chrf", scores.chrf, len(sentences))


STAGES = (marker_model, projection_metrics)
