"""Taggers trained on English entities and their projections, and their scores."""

from collections.abc import Iterator
from itertools import chain

from assets.entity_projections import ner_projections, ner_silver
from assets.entity_source import SOURCE, ner_source, sentence_of
from assets.entity_transfer import ner_transfer
from assets.experiments import (
    capped_positions,
    checkpoint_of,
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
from glotforge.formats.conll import read_conll
from glotforge.lake.schemas import Row
from glotforge.metrics.entities import entity_scores
from glotforge.metrics.results import Trial
from glotforge.progress import progress
from glotforge.spans import LabelledSentence
from glotforge.tagging import ENTITY_TYPES
from glotforge.tagging.masakhaner import gold_file
from glotforge.tagging.opening import trained_tagger
from glotforge.tagging.settings import NerExperiment
from glotforge.workspace.folder import GOLD, SILVER, TAGGED, Workspace
from glotforge.workspace.settings import SOURCE_LANGUAGE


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
    validation = list(map(sentence_of, validation_rows(work, english, "sentence_id")))

    model = Tagger.untrained(work.workspace.hub.fetch(experiment.encoder).folder, experiment, seed)
    curve = model.fit(
        list(map(sentence_of, chain(*training.values()))),
        validation,
        experiment,
        seed,
        checkpoint_of(work, "ner_model"),
    )
    yield store_model(work, model, training, curve)


def _metrics_recipe(workspace: Workspace, _key: str) -> Recipe:
    settings = workspace.settings
    return Recipe(
        gathers=models_of(workspace, "ner"),
        settings={
            "seed": settings.seed,
            "ner.int8": settings.ner.int8,
            "evaluation.max_ner_sentences": settings.evaluation.max_ner_sentences,
        },
        datasets=[gold_file(code, workspace) for code in settings.ner.test_languages],
    )


def _test_sets(work: Work) -> dict[str, list[LabelledSentence]]:
    test_sets = {}
    settings = work.workspace.settings
    for code in settings.ner.test_languages:
        if path := work.data_file(gold_file(code, work.workspace)):
            gold, limit = read_conll(path), settings.evaluation.max_ner_sentences
            chosen = capped_positions(work, range(len(gold)), limit, f"{code}: over_cap")
            test_sets[code] = [gold[number] for number in chosen]
    if not test_sets:
        raise DoesNotApply("There is no labelled data to test entities on.")
    return test_sets


@stage(_metrics_recipe, group="entities", version=1, deps=["ner_model"])
def ner_metrics(work: Work) -> Iterator[Row]:
    """Each tagger's precision, recall and F1 over exact PER, ORG and LOC spans, on each test set."""
    trained, test_sets = trained_models(work, "ner"), _test_sets(work)
    for experiment, sources in trained.items():
        tagger = trained_tagger(work.models, experiment)
        languages = {SOURCE_LANGUAGE if source in (GOLD, TAGGED) else source for source in sources}
        with progress(f"testing {experiment}", sum(map(len, test_sets.values()))) as advance:
            for code, gold in test_sets.items():
                scores = entity_scores(gold, tagger.tag([sentence.tokens for sentence in gold]), ENTITY_TYPES)
                yield from Trial(experiment, code, code in languages).entities(scores)
                advance(len(gold))


STAGES = (ner_source, ner_silver, ner_projections, ner_model, ner_metrics, ner_transfer)
