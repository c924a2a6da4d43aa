"""Taggers trained on English entities and their projections, and their scores."""

from collections.abc import Iterator
from itertools import chain

from glotforge.build import BuildContext, DoesNotApply, Inputs, Training, each, stage
from glotforge.build.experiments import model_inputs, model_stage, trained_inputs, trained_models
from glotforge.config.names import GOLD, SILVER, SOURCE_LANGUAGE, TAGGED
from glotforge.config.ner import NerExperiment
from glotforge.lake.schema import Row
from glotforge.spans import LabelledSentence
from glotforge.spans.conll import read_conll
from glotforge.spans.entities import ENTITY_TYPES
from glotforge.spans.scores import entity_rows, entity_scores
from glotforge.stats.results import Trial
from glotforge.tasks.ner.masakhaner import gold_file
from glotforge.tasks.ner.stages.source import SOURCE, sentence_of
from glotforge.util.progress import progress
from glotforge.workspace.folder import Workspace


def _silver_targets(workspace: Workspace, name: str) -> list[str]:
    data = workspace.settings.experiments[name].data
    return [target for target in workspace.settings.targets if SILVER in data or target in data]


def _model_inputs(workspace: Workspace, name: str) -> Inputs:
    silver = each("ner_silver", _silver_targets(workspace, name))
    return model_inputs(workspace, name) | Inputs(gathers=[SOURCE, *silver])


@model_stage(_model_inputs, "ner", version=1, deps=["ner_source", "ner_silver"])
def ner_model(context: BuildContext) -> Iterator[Row]:
    """A multilingual tagger, trained on English entities and their projections."""
    from glotforge.tasks.ner.tagger import Tagger

    training = Training(context, NerExperiment)
    experiment, seed = training.experiment, training.seed
    english = list(context.lake.rows(SOURCE))
    sources = {
        name: [row for row in english if row["origin"] == name] for name in experiment.data if name != SILVER
    }
    sources |= {
        code: list(context.rows("ner_silver", code))
        for code in _silver_targets(context.workspace, context.key)
    }
    caps = dict.fromkeys(context.settings.targets, experiment.max_examples.get(SILVER))
    chosen = training.rows(sources, "sentence_id", caps)
    validation = list(map(sentence_of, training.validation_rows(english, "sentence_id")))

    model = Tagger.untrained(training.encoder.folder, experiment, seed)
    sentences = list(map(sentence_of, chain(*chosen.values())))
    curve = model.fit(sentences, validation, experiment, seed, context.checkpoint)
    yield training.store(model, chosen, curve)


def _metrics_inputs(workspace: Workspace, _key: str) -> Inputs:
    return trained_inputs(workspace, "ner") | Inputs(
        settings=["seed", "ner.int8", "ner.test_languages", "evaluation.max_ner_sentences"],
        datasets=[gold_file(code, workspace) for code in workspace.settings.ner.test_languages],
    )


def _test_sets(context: BuildContext) -> dict[str, list[LabelledSentence]]:
    test_sets = {}
    settings = context.settings
    for code in settings.ner.test_languages:
        if path := context.data_file(gold_file(code, context.workspace)):
            gold, limit = read_conll(path), settings.evaluation.max_ner_sentences
            chosen = context.capped_positions(range(len(gold)), limit, f"{code}: over_cap")
            test_sets[code] = [gold[number] for number in chosen]
    if not test_sets:
        raise DoesNotApply("There is no labelled data to test entities on.")
    return test_sets


@stage(_metrics_inputs, version=1, deps=["ner_model"], occupies="device")
def ner_metrics(context: BuildContext) -> Iterator[Row]:
    """Each tagger's precision, recall and F1 over exact PER, ORG and LOC spans, on each test set."""
    from glotforge.tasks.ner.tagger import Tagger

    trained, test_sets = trained_models(context, "ner"), _test_sets(context)
    for experiment, sources in trained.items():
        tagger = Tagger.load(context.models.trained("ner", experiment), int8=context.settings.ner.int8)
        languages = {SOURCE_LANGUAGE if source in (GOLD, TAGGED) else source for source in sources}
        with progress(f"testing {experiment}", sum(map(len, test_sets.values()))) as advance:
            for code, gold in test_sets.items():
                scores = entity_scores(gold, tagger.tag([sentence.tokens for sentence in gold]), ENTITY_TYPES)
                yield from entity_rows(Trial(experiment, code, code in languages), scores)
                advance(len(gold))
