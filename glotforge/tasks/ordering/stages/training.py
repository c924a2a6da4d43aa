"""Trains the ordering models."""

from collections.abc import Iterable, Iterator, Sequence

from glotforge.build import BuildContext, Inputs, Training
from glotforge.build.experiments import check_encoder_of, model_inputs, model_stage
from glotforge.build.training import Saveable
from glotforge.config.names import CODE_SWITCHED, CONTROL
from glotforge.config.ordering import SENTENCE_ORDER, OrderingExperiment
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.tasks.ordering.baselines import RandomOrderer, SimilarityOrderer
from glotforge.tasks.ordering.orderer import trainable_class
from glotforge.tasks.ordering.puzzles import puzzle_of, sample_by_length
from glotforge.tasks.ordering.stages.puzzles import SWITCHED_STORIES
from glotforge.util.result_cache import ResultCache
from glotforge.workspace.folder import Workspace


def _sources(workspace: Workspace, name: str) -> dict[str, PartitionId]:
    return {
        source: PartitionId("stories", source) if source in workspace.wikis else SWITCHED_STORIES
        for source in workspace.settings.experiments[name].data
        if source in (CODE_SWITCHED, CONTROL, *workspace.wikis)
    }


def orderer_inputs(workspace: Workspace, name: str) -> Inputs:
    """What an experiment's model is made from."""
    return model_inputs(workspace, name) | Inputs(gathers=list(_sources(workspace, name).values()))


def _check_models(workspace: Workspace, name: str) -> None:
    from glotforge.tasks.ordering.pair_judge import check_albert

    check_encoder_of(workspace, name)
    experiment = workspace.settings.experiments[name]
    assert isinstance(experiment, OrderingExperiment)
    if experiment.judge:
        check_albert(experiment.judge, workspace.hub.fetch(experiment.judge).folder)


@model_stage(orderer_inputs, "ordering", _check_models, version=1, deps=["stories", "code_switched_stories"])
def ordering_model(context: BuildContext) -> Iterator[Row]:
    """An encoder fine-tuned to put a story's shuffled sentences back in order, or a baseline."""
    training = Training(context, OrderingExperiment)
    experiment, seed = training.experiment, training.seed
    if experiment.is_baseline:
        encoder = training.encoder.folder if experiment.encoder else None
        is_random = experiment.architecture == "random"
        baseline = RandomOrderer(seed) if is_random else SimilarityOrderer(encoder, experiment.layers)
        yield training.store(baseline, {}, [])
        return
    chosen, validation = stories_for(training)
    model, curve = _trained(
        training, [row["sentences"] for rows in chosen.values() for row in rows], validation
    )
    licences = dict.fromkeys((CODE_SWITCHED, CONTROL), "those of the English stories, and of any translator")
    yield training.store(model, chosen, curve, licences)


def _trained(
    training: Training[OrderingExperiment], stories: list[list[str]], validation: list[Row]
) -> tuple[Saveable, Sequence[object]]:
    """The model, and its learning curve."""
    from glotforge.tasks.ordering.linked import LinkedOrderer
    from glotforge.tasks.ordering.pair_judge import PairJudge
    from glotforge.tasks.ordering.reranking import JudgedOrderer, RerankedOrderer

    context, experiment, seed = training.context, training.experiment, training.seed
    if experiment.architecture == SENTENCE_ORDER:
        return JudgedOrderer(PairJudge.fitted(training.encoder.folder, stories, seed)), []
    model = trainable_class(experiment.architecture).untrained(training.encoder.folder, experiment, seed)
    if experiment.frozen_layers == model.encoder.config.num_hidden_layers:
        cache = ResultCache(context.workspace.cache_folder / "token_vectors", "vectors")
        model.store_states(stories, cache, training.encoder.revision)
    puzzles = [puzzle_of(row["story_id"], row["sentences"]) for row in validation]
    curve = model.fit(stories, puzzles, experiment, seed, context.checkpoint)
    if not experiment.reranker:
        return model, curve
    assert isinstance(model, LinkedOrderer), "the settings allow no other to have a reranker"
    judge = PairJudge.fitted(context.workspace.hub.fetch(experiment.reranker).folder, stories, seed)
    return RerankedOrderer(model, judge), curve


def stories_for(training: Training[OrderingExperiment]) -> tuple[dict[str, list[Row]], list[Row]]:
    """Training stories by source, and validation stories."""
    context, experiment = training.context, training.experiment
    sources = _sources(context.workspace, training.name)
    if absent := [source for source in experiment.data if source not in sources]:
        context.note(f"Trained without {', '.join(absent)}, for want of that wiki.")

    def stories(source: str, split: str) -> Iterator[Row]:
        for row in context.lake.rows(sources[source]):
            if row["split"] == split and len(row["sentences"]) > 1:
                # A story and its code-switched form share an id, so the source breaks the tie.
                sentences = row["english_sentences" if source == CONTROL else "sentences"]
                yield row | {"id": f"{source}/{row['story_id']}", "sentences": sentences}

    def balanced(rows: Iterable[Row], key: str, limit: int | None, source: str) -> list[Row]:
        available = list(rows)
        if not experiment.balance_lengths:
            return available
        sample = sample_by_length(available, key, limit, context.settings.seed)
        context.drops[f"{source}: over_cap"] += len(available) - len(sample)
        return sample

    caps = experiment.max_examples
    streams = {name: balanced(stories(name, "train"), "story_id", caps.get(name), name) for name in sources}
    chosen = training.rows(streams, "story_id")
    held_out = (row for source in sources for row in stories(source, "validation"))
    validation = balanced(held_out, "id", experiment.max_validation, "validation")
    return chosen, training.validation_rows(validation, "id")
