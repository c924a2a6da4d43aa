"""The readability rater, its scores for every story, and how well it agrees with people."""

from collections.abc import Iterator

from assets.experiments import (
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
from glotforge.iteration import chunks
from glotforge.lake.commits import Address
from glotforge.lake.schemas import Row
from glotforge.metrics.readability import readability_scores as agreement
from glotforge.metrics.results import Trial
from glotforge.progress import progress
from glotforge.readability import cefr_of
from glotforge.readability.rated import RatedSentence, read_rated
from glotforge.readability.settings import ReadabilityExperiment
from glotforge.workspace.datasets import readability_file
from glotforge.workspace.folder import Workspace

FITTING_SPLITS = ("train", "validation")
STORIES_AT_ONCE = 256


def _rated(work: Work, code: str, split: str) -> list[RatedSentence]:
    path = work.data_file(readability_file(code, split))
    return read_rated(path, code) if path else []


def _model_recipe(workspace: Workspace, name: str) -> Recipe:
    codes = workspace.settings.experiments[name].data
    return model_recipe(
        workspace, name, datasets=[readability_file(c, s) for c in codes for s in FITTING_SPLITS]
    )


@model_stage(_model_recipe, "readability", group="readability", version=1)
def readability_model(work: Work) -> Iterator[Row]:
    """A multilingual rater of CEFR levels, trained on ReadMe++."""
    from glotforge.readability.rater import RidgeRater

    experiment = experiment_of(work, ReadabilityExperiment)
    sources = {
        code: [
            {"id": f"{code}/{split}/{number}", "split": split, "rated": rated}
            for split in FITTING_SPLITS
            for number, rated in enumerate(_rated(work, code, split))
        ]
        for code in experiment.data
    }
    training = training_rows(work, sources, "id", experiment.max_examples)
    validation = validation_rows(work, (row for rows in sources.values() for row in rows), "id")
    rater = RidgeRater.fit(
        work.workspace.hub.fetch(experiment.encoder),
        experiment.layers,
        [row["rated"] for rows in training.values() for row in rows],
        [row["rated"] for row in validation],
    )
    yield store_model(work, rater, training, curve=[])


def _scores_recipe(workspace: Workspace, code: str) -> Recipe:
    default = workspace.settings.default_experiment("readability")
    return Recipe(needs=[Address("stories", code), *each("readability_model", [default] if default else [])])


@stage(
    _scores_recipe, group="readability", version=1, partitions="wikis", deps=["stories", "readability_model"]
)
def readability_scores(work: Work) -> Iterator[Row]:
    """The default rater's score for every sentence, and their mean for every story."""
    experiment = work.workspace.settings.default_experiment("readability")
    if experiment is None or not work.has_rows("readability_model", experiment):
        raise DoesNotApply("There is no trained readability model to rate stories with.")
    rater = work.models.rater(experiment)
    # In a fixed order, since a sentence's neighbours in a batch can move the last digit of its score.
    stories = work.lake.sorted_rows(Address("stories", work.key))
    with progress(f"rating {work.key}", len(stories)) as advance:
        for chunk in chunks(stories, STORIES_AT_ONCE):
            ratings = rater.rate_texts([story["sentences"] for story in chunk], work.key)
            for story, (mean, by_sentence) in zip(chunk, ratings, strict=True):
                yield {
                    "story_id": story["story_id"],
                    "language": work.key,
                    "experiment": experiment,
                    "readability": mean,
                    "cefr": mean and cefr_of(mean),
                    "sentence_readability": by_sentence,
                }
            advance(len(chunk))


def _test_languages(workspace: Workspace) -> list[str]:
    settings = workspace.settings
    return sorted(
        {code for name in settings.experiments_of("readability") for code in settings.experiments[name].data}
    )


def _metrics_recipe(workspace: Workspace, _key: str) -> Recipe:
    return Recipe(
        gathers=models_of(workspace, "readability"),
        datasets=[readability_file(code, "test") for code in _test_languages(workspace)],
    )


@stage(_metrics_recipe, group="readability", version=1, deps=["readability_model"])
def readability_metrics(work: Work) -> Iterator[Row]:
    """Each rater's Pearson, Spearman and macro F1 on the test set of each language, and the mean Pearson."""
    trained = trained_models(work, "readability")
    test_sets = {
        code: rated for code in _test_languages(work.workspace) if (rated := _rated(work, code, "test"))
    }
    if not test_sets:
        raise DoesNotApply("There are no rated sentences to test readability on.")
    for experiment, sources in trained.items():
        rater = work.models.rater(experiment)
        scores = {
            code: agreement([s.rating for s in rated], rater.rate([s.text for s in rated], code))
            for code, rated in test_sets.items()
        }
        for code, of_language in scores.items():
            yield from Trial(experiment, code, code in sources).readability(of_language)
        yield from Trial(experiment, "mean", sources >= scores.keys()).mean_pearson(list(scores.values()))


STAGES = (readability_model, readability_metrics, readability_scores)
