"""Gives each story a level."""

from collections.abc import Iterator

from glotforge.build import WIKIS, BuildContext, DoesNotApply, Inputs, stage
from glotforge.build.experiments import trained_inputs
from glotforge.config.experiment import experiment_name
from glotforge.config.names import language_of
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.models.chunking import chunk_size
from glotforge.tasks.readability.raters import Rater, rate_texts, trained_rater
from glotforge.tasks.readability.scale import cefr_of
from glotforge.util.progress import tracked
from glotforge.workspace.folder import Workspace

STORIES_AT_ONCE = 256
# Ordering accuracy by level needs the test stories, so they come first when there is a cap.
SPLITS_BY_NEED = ("test", "validation", "train")


def default_rater_inputs(workspace: Workspace) -> Inputs:
    """For a stage that uses the default rater, which is then the only one that it sees."""
    default = workspace.settings.default_experiment("readability")
    return trained_inputs(workspace, "readability", [default] if default else [])


def default_rater(context: BuildContext) -> tuple[str, Rater] | None:
    """Its experiment and the rater, if it was trained."""
    for partition in context.inputs.partitions:
        if (
            partition.asset == "readability_model"
            and (commit := context.lake.commit(partition))
            and commit.rows
        ):
            context.models.require_intact(commit)
            folder = context.workspace.model_folder("readability", str(partition.key))
            return experiment_name(folder.name), trained_rater(context.models, folder)
    return None


def _scores_inputs(workspace: Workspace, code: str) -> Inputs:
    rater, is_capped = default_rater_inputs(workspace), workspace.settings.readability.max_stories
    return Inputs(
        needs=[PartitionId("stories", code), *rater.gathers],
        settings=[*rater.settings, "readability.max_stories", *(["seed"] if is_capped else [])],
    )


@stage(_scores_inputs, version=2, partitions=WIKIS, deps=["stories", "readability_model"], occupies="device")
def readability_scores(context: BuildContext) -> Iterator[Row]:
    """The default rater's score for every sentence, and their mean for every story."""
    if (opened := default_rater(context)) is None:
        raise DoesNotApply("There is no trained readability model to rate stories with.")
    experiment, rater = opened
    for chunk in tracked(f"rating {context.key}", _stories_to_rate(context), chunk_size(STORIES_AT_ONCE)):
        ratings = rate_texts(rater, [story["sentences"] for story in chunk], language_of(context.key))
        for story, (mean, by_sentence) in zip(chunk, ratings, strict=True):
            yield {
                "story_id": story["story_id"],
                "language": context.key,
                "experiment": experiment,
                "readability": mean,
                "cefr": mean and cefr_of(mean),
                "sentence_readability": by_sentence,
            }


def _stories_to_rate(context: BuildContext) -> list[Row]:
    """In a fixed order, since a sentence's neighbours in a batch can move the last digit of its score."""
    stories = context.lake.sorted_rows(PartitionId("stories", context.key))
    cap = context.settings.readability.max_stories
    if cap is None:
        return stories
    chosen: list[Row] = []
    for split in SPLITS_BY_NEED:
        of_split = (story for story in stories if story["split"] == split)
        chosen += context.capped(of_split, "story_id", cap - len(chosen), f"{split}: over_cap")
    return chosen
