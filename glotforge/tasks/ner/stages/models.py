"""Taggers trained on English entities and their projections, each system's predictions, and their scores."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from glotforge.build import BuildContext, DoesNotApply, Inputs, Training, each, stage
from glotforge.build.answers import Item, Question
from glotforge.build.experiments import model_inputs, model_stage
from glotforge.build.systems import (
    Adapter,
    Predict,
    predictions,
    predictions_stage,
    systems_inputs,
    tested_systems,
)
from glotforge.config.names import GOLD, SILVER, SOURCE_LANGUAGE, TAGGED
from glotforge.config.ner import NerExperiment
from glotforge.download.catalogue import DATASETS
from glotforge.formats import row as user
from glotforge.lake.schema import Row
from glotforge.spans import LabelledSentence
from glotforge.spans.reading import Reading
from glotforge.spans.scores import entity_rows, entity_scores, f1_of_sums, span_counts
from glotforge.spans.tags import read_tags
from glotforge.stats.paired import paired_test
from glotforge.stats.results import Results, Trial
from glotforge.stats.systems import System, TestSets, meetings
from glotforge.tasks.ner.gold import gold_file, languages_to_tokenise, read_gold
from glotforge.tasks.ner.stages.source import SOURCE, sentence_of
from glotforge.tasks.ner.tables import source_of_test
from glotforge.util.errors import InputError
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import EXPERIMENT_FILE
from glotforge.workspace.provenance import UNKNOWN


def _silver_targets(workspace: Workspace, name: str) -> list[str]:
    data = workspace.settings.experiments[name].data
    return [target for target in workspace.settings.targets if SILVER in data or target in data]


def _model_inputs(workspace: Workspace, name: str) -> Inputs:
    silver = each("ner_silver", _silver_targets(workspace, name))
    return model_inputs(workspace, name) | Inputs(gathers=[SOURCE, *silver], settings=["ner.types"])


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
        for code in _silver_targets(context.workspace, training.name)
    }
    caps = dict.fromkeys(context.settings.targets, experiment.max_examples.get(SILVER))
    chosen = training.rows(sources, "sentence_id", caps)
    validation = list(map(sentence_of, training.validation_rows(english, "sentence_id")))

    model = Tagger.untrained(training.encoder.folder, experiment, seed, context.settings.ner.entity_types)
    sentences = list(map(sentence_of, chain(*chosen.values())))
    curve = model.fit(sentences, validation, experiment, seed, context.checkpoint)
    licences = dict.fromkeys(chosen, "those of its English sentences and of their translator")
    licences |= {
        GOLD: UNKNOWN if context.settings.ner.folder else DATASETS[f"ner/{SOURCE_LANGUAGE}"].licence,
        TAGGED: "those of the stories and of their tagger",
    }
    yield training.store(model, chosen, curve, licences)


def _test_inputs(workspace: Workspace) -> Inputs:
    files = {code: gold_file(code, workspace) for code in workspace.settings.ner.test_languages}
    return Inputs(
        settings=["seed", "ner.test_languages", "evaluation.max_ner_sentences"],
        languages=[code for code, file in files.items() if languages_to_tokenise(workspace, code, [file])],
        datasets=list(files.values()),
    )


def _test_sets(context: BuildContext, _experiment: NerExperiment | None) -> TestSets:
    test_sets, settings = {}, context.settings
    for code in settings.ner.test_languages:
        if path := context.data_file(gold_file(code, context.workspace)):
            gold, limit = read_gold(context.workspace, code, path), settings.evaluation.max_ner_sentences
            test_sets[code] = [
                {"language": code, "position": n, "tokens": list(gold[n].tokens), "gold": gold[n].tags}
                for n in context.capped_positions(range(len(gold)), limit, f"{code}: over_cap")
            ]
    return test_sets


def _read_tags(row: user.Row, item: Item) -> list[str]:
    written = row[row.name_of("tags")]
    tags = written.split() if isinstance(written, str) and not written.startswith("[") else row.texts("tags")
    if len(tags) != len(item["tokens"]):
        raise InputError(f"{row.place}: there are {len(tags)} tags for {len(item['tokens'])} tokens.")
    tags = read_tags(((tag, row.place) for tag in tags), Reading())
    return LabelledSentence.from_tags(item["tokens"], tags).tags


def _open_tagger(context: BuildContext, _experiment: NerExperiment, folder: Path) -> Predict:
    from glotforge.tasks.ner.tagger import Tagger

    load = Tagger.load if (folder / EXPERIMENT_FILE).is_file() else Tagger.of_published
    tagger = load(folder, int8=context.settings.ner.int8)
    return lambda items: [sentence.tags for sentence in tagger.tag([item["tokens"] for item in items])]


NER = Adapter(
    "ner",
    Question(("language", "tokens"), "tags", _read_tags),
    _test_inputs,
    _test_sets,
    _open_tagger,
    source_of_test,
    model_settings=["ner.int8"],
)


@predictions_stage(NER, version=1, deps=["ner_model"])
def ner_predictions(context: BuildContext) -> Iterator[Row]:
    """The tags that a system gives each test sentence, beside the gold ones."""
    return predictions(context, NER)


def _sentences(rows: list[Row]) -> tuple[list[LabelledSentence], list[LabelledSentence]]:
    gold, found = (
        [LabelledSentence.from_tags(r["tokens"], r[key]) for r in rows] for key in ("gold", "tags")
    )
    return gold, found


def _trial(system: System, code: str) -> Trial:
    languages = {SOURCE_LANGUAGE if source in (GOLD, TAGGED) else source for source in system.sources}
    return Trial(system.name, code, code in languages)


def _scores(context: BuildContext, system: System, test_sets: TestSets) -> Results:
    types = context.settings.ner.entity_types
    for code, rows in test_sets.items():
        gold, found = _sentences(rows)
        yield from entity_rows(_trial(system, code), entity_scores(gold, found, types))
        labels = {span.label for sentence in found for span in sentence.spans}
        if labels and labels.isdisjoint(types):
            named, scored = ", ".join(sorted(labels)), ", ".join(types)
            context.note(f"{system.name} finds only {named} in {code}, and what is scored is {scored}.")


@stage(
    lambda workspace, _key: systems_inputs(workspace, "ner") | Inputs(settings=["ner.types"]),
    version=2,
    deps=["ner_model", "ner_predictions"],
)
def ner_metrics(context: BuildContext) -> Iterator[Row]:
    """Each system's precision, recall and F1 over exact spans on each test set, and paired tests."""
    if not (systems := tested_systems(context, "ner")):
        raise DoesNotApply("There is no tested NER system: no trained model, or no labelled data to test on.")
    for system in systems:
        yield from system.results(partial(_scores, context, system))
    for other, code, *sides in meetings(systems[0], systems):
        ours, theirs = (
            [span_counts(*_sentences(run), context.settings.ner.entity_types) for run in side]
            for side in sides
        )
        difference = paired_test(ours, theirs, f1_of_sums)
        yield from difference.rows(_trial(systems[0], code), other, "f1", len(ours[0]))
