"""English entities, their projections, the taggers trained on both, and their scores."""

from collections.abc import Iterator
from itertools import chain

from assets.experiments import (
    capped,
    experiment_of,
    model_recipe,
    model_stage,
    models_of,
    store_model,
    trained_models,
    training_rows,
    validation_rows,
)
from assets.stage import DoesNotApply, Recipe, Work, each, stage
from assets.translation import direction_into_target, english_stories, translator_recipe
from glotforge.corpus.code_switching import sentence_id
from glotforge.formats.conll import read_conll
from glotforge.iteration import chunks
from glotforge.lake.commits import Address
from glotforge.lake.schemas import Row
from glotforge.metrics.entities import entity_scores
from glotforge.metrics.results import Trial
from glotforge.progress import progress
from glotforge.spans import LabelledSentence
from glotforge.tagging import ENTITY_TYPES, only_entity_types
from glotforge.tagging.settings import NerExperiment
from glotforge.words import Words
from glotforge.workspace.datasets import ner_file
from glotforge.workspace.folder import GOLD, SILVER, TAGGED, Workspace
from glotforge.workspace.settings import SOURCE_LANGUAGE

SOURCE = Address("ner_source")
SOURCE_SPLITS = ("train", "validation")
TAGGED_AT_ONCE = 256
PROJECTED_AT_ONCE = 64


def _sentence(row: Row) -> LabelledSentence:
    return LabelledSentence.from_tags(row["tokens"], row["tags"])


def _labels(sentence: LabelledSentence) -> Row:
    return {"tokens": sentence.tokens, "tags": only_entity_types(sentence).tags}


def _source_recipe(workspace: Workspace, _key: str) -> Recipe:
    settings = workspace.settings
    stories = english_stories(workspace) if settings.ner.max_tagged_stories else []
    return Recipe(
        needs=stories,
        settings={
            "seed": settings.seed,
            "ner.max_tagged_stories": settings.ner.max_tagged_stories,
            "data.model_written": settings.data.model_written,
        },
        models=[settings.ner.tagger] if stories else [],
        datasets=[ner_file(SOURCE_LANGUAGE, split) for split in SOURCE_SPLITS],
    )


@stage(_source_recipe, group="entities", version=1, deps=["stories"])
def ner_source(work: Work) -> Iterator[Row]:
    """English sentences with entities: a labelled data set, and training stories tagged by a model."""
    settings = work.workspace.settings
    labelled_by = "a language model" if settings.data.model_written else "the data set's annotators"
    for split in SOURCE_SPLITS:
        path = work.data_file(ner_file(SOURCE_LANGUAGE, split))
        for number, sentence in enumerate(read_conll(path) if path else []):
            origin = {"split": split, "origin": GOLD, "labelled_by": labelled_by}
            yield {"sentence_id": f"{split}:{number}", **origin, **_labels(sentence)}
    if settings.ner.max_tagged_stories and english_stories(work.workspace):
        yield from _tagged_stories(work)


def _tagged_stories(work: Work) -> Iterator[Row]:
    from glotforge.tagging.tagger import Tagger

    settings = work.workspace.settings.ner
    tagger = Tagger.load(work.workspace.hub.fetch(settings.tagger).folder)
    training = (story for story in work.rows("stories", SOURCE_LANGUAGE) if story["split"] == "train")
    stories = capped(work, training, "story_id", settings.max_tagged_stories, "stories: over_cap")
    sentences = [
        (story["story_id"], *numbered) for story in stories for numbered in enumerate(story["sentences"])
    ]
    origin = {"split": "train", "origin": TAGGED, "labelled_by": settings.tagger}
    with progress("tagging stories", len(sentences)) as advance:
        for chunk in chunks(sentences, TAGGED_AT_ONCE):
            tagged = tagger.tag([Words.of_text(text).tokens for *_, text in chunk])
            for (story_id, position, _), sentence in zip(chunk, tagged, strict=True):
                yield {
                    "sentence_id": sentence_id(story_id, position),
                    "story_id": story_id,
                    **origin,
                    **_labels(sentence),
                }
            advance(len(chunk))


def _silver_recipe(workspace: Workspace, target: str) -> Recipe:
    return translator_recipe(workspace, target, [SOURCE], {"projection": workspace.settings.projection})


@stage(_silver_recipe, group="entities", version=1, partitions="targets", deps=["ner_source"])
def ner_silver(work: Work) -> Iterator[Row]:
    """English training sentences, translated, with their entities carried over by CODEC."""
    direction, settings = direction_into_target(work), work.workspace.settings.projection
    training = (row for row in work.lake.rows(SOURCE) if row["split"] == "train")
    rows = capped(work, training, "sentence_id", settings.max_sentences, "over_cap")
    with progress(f"projecting into {work.key}", len(rows)) as advance:
        for chunk in chunks(rows, PROJECTED_AT_ONCE):
            projections = work.models.projector.project(list(map(_sentence, chunk)), direction)
            for row, projection in zip(chunk, projections, strict=True):
                if projection.problem:
                    work.account.drops[projection.problem] += 1
                    continue
                origin = {name: row[name] for name in ("sentence_id", "split", "origin")}
                yield {
                    **origin,
                    "language": work.key,
                    "method": settings.method,
                    **_labels(projection.sentence),
                }
            advance(len(chunk))


def _silver_targets(workspace: Workspace, name: str) -> list[str]:
    data = workspace.settings.experiments[name].data
    return [target for target in workspace.settings.targets if SILVER in data or target in data]


def _model_recipe(workspace: Workspace, name: str) -> Recipe:
    return model_recipe(
        workspace, name, gathers=[SOURCE, *each("ner_silver", _silver_targets(workspace, name))]
    )


@model_stage(_model_recipe, "ner", group="entities", version=1, deps=["ner_source", "ner_silver"])
def ner_model(work: Work) -> Iterator[Row]:
    """A multilingual tagger, trained on English entities and their projections."""
    from glotforge.tagging.tagger import Tagger

    experiment, seed = experiment_of(work, NerExperiment), work.workspace.settings.seed
    english = list(work.lake.rows(SOURCE))
    sources = {
        name: [row for row in english if row["origin"] == name] for name in experiment.data if name != SILVER
    }
    sources |= {
        code: list(work.rows("ner_silver", code)) for code in _silver_targets(work.workspace, work.key)
    }
    caps = dict.fromkeys(work.workspace.settings.targets, experiment.max_examples.get(SILVER))
    training = training_rows(work, sources, "sentence_id", caps | experiment.max_examples)
    validation = list(map(_sentence, validation_rows(work, english, "sentence_id")))

    model = Tagger.untrained(work.workspace.hub.fetch(experiment.encoder).folder, experiment, seed)
    curve = model.fit(list(map(_sentence, chain(*training.values()))), validation, experiment, seed)
    yield store_model(work, model, training, curve)


def _metrics_recipe(workspace: Workspace, _key: str) -> Recipe:
    settings = workspace.settings
    return Recipe(
        gathers=models_of(workspace, "ner"),
        settings={
            "seed": settings.seed,
            "evaluation.max_ner_sentences": settings.evaluation.max_ner_sentences,
        },
        datasets=[ner_file(code, "test") for code in settings.ner.test_languages],
    )


def _test_sets(work: Work) -> dict[str, list[LabelledSentence]]:
    test_sets = {}
    settings = work.workspace.settings
    for code in settings.ner.test_languages:
        if path := work.data_file(ner_file(code, "test")):
            rows = ({"number": number, "gold": gold} for number, gold in enumerate(read_conll(path)))
            sample = capped(work, rows, "number", settings.evaluation.max_ner_sentences, f"{code}: over_cap")
            test_sets[code] = [row["gold"] for row in sample]
    if not test_sets:
        raise DoesNotApply("There is no labelled data to test entities on.")
    return test_sets


@stage(_metrics_recipe, group="entities", version=1, deps=["ner_model"])
def ner_metrics(work: Work) -> Iterator[Row]:
    """Each tagger's precision, recall and F1 over exact PER, ORG and LOC spans, on each test set."""
    trained, test_sets = trained_models(work, "ner"), _test_sets(work)
    for experiment, sources in trained.items():
        tagger = work.models.tagger(experiment)
        languages = {SOURCE_LANGUAGE if source in (GOLD, TAGGED) else source for source in sources}
        with progress(f"testing {experiment}", sum(map(len, test_sets.values()))) as advance:
            for code, gold in test_sets.items():
                scores = entity_scores(gold, tagger.tag([sentence.tokens for sentence in gold]), ENTITY_TYPES)
                yield from Trial(experiment, code, code in languages).entities(scores)
                advance(len(gold))


STAGES = (ner_source, ner_silver, ner_model, ner_metrics)
