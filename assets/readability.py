"""Gives each story a level, and lists the stages of readability."""

from collections.abc import Iterator

from assets import annotation
from assets.experiments import capped
from assets.medreadme import medreadme_metrics, readability_llm_metrics
from assets.readability_models import readability_model
from assets.readability_tests import readability_metrics, readability_transfer_metrics
from assets.stage import DoesNotApply, Recipe, Work, each, stage
from glotforge.iteration import chunks
from glotforge.lake.commits import Address
from glotforge.lake.schemas import Row
from glotforge.progress import progress
from glotforge.readability import cefr_of
from glotforge.readability.raters import open_rater, rate_texts
from glotforge.workspace.folder import Workspace

STORIES_AT_ONCE = 256
# Ordering accuracy by level needs the test stories, so they come first when there is a cap.
SPLITS_BY_NEED = ("test", "validation", "train")


def _scores_recipe(workspace: Workspace, code: str) -> Recipe:
    settings = workspace.settings
    default, cap = settings.default_experiment("readability"), settings.readability.max_stories
    return Recipe(
        needs=[Address("stories", code), *each("readability_model", [default] if default else [])],
        settings={"readability.max_stories": cap, "seed": settings.seed} if cap else {},
    )


@stage(
    _scores_recipe, group="readability", version=2, partitions="wikis", deps=["stories", "readability_model"]
)
def readability_scores(work: Work) -> Iterator[Row]:
    """The default rater's score for every sentence, and their mean for every story."""
    experiment = work.workspace.settings.default_experiment("readability")
    if experiment is None or not work.has_rows("readability_model", experiment):
        raise DoesNotApply("There is no trained readability model to rate stories with.")
    key = ("rater", experiment, work.fingerprint[f"input {Address('readability_model', experiment)}"])
    rater = work.models.kept(key, lambda: open_rater(work.models, experiment))
    stories = _stories_to_rate(work)
    with progress(f"rating {work.key}", len(stories)) as advance:
        for chunk in chunks(stories, STORIES_AT_ONCE):
            ratings = rate_texts(rater, [story["sentences"] for story in chunk], work.key)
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


def _stories_to_rate(work: Work) -> list[Row]:
    """In a fixed order, since a sentence's neighbours in a batch can move the last digit of its score."""
    stories = work.lake.sorted_rows(Address("stories", work.key))
    cap = work.workspace.settings.readability.max_stories
    if cap is None:
        return stories
    chosen: list[Row] = []
    for split in SPLITS_BY_NEED:
        of_split = (story for story in stories if story["split"] == split)
        chosen += capped(work, of_split, "story_id", cap - len(chosen), f"{split}: over_cap")
    return chosen


STAGES = (
    *annotation.STAGES,
    readability_model,
    readability_metrics,
    readability_transfer_metrics,
    medreadme_metrics,
    readability_llm_metrics,
    readability_scores,
)
