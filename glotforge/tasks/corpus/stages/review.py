"""The sample of stories that native speakers judge, and their verdicts."""

from collections.abc import Iterator

from glotforge.build import BuildContext, DoesNotApply, Inputs, each, stage
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.tasks.corpus.excluding import stories_and_excluded
from glotforge.tasks.corpus.review_sheets import REVIEW_FOLDER, version_of, write_sheet
from glotforge.tasks.corpus.review_verdicts import read_verdicts, verdict_files
from glotforge.util.iteration import stable_sample
from glotforge.workspace.folder import Workspace


def _wikis(workspace: Workspace) -> list[str]:
    chosen = workspace.settings.review.languages
    return [code for code in workspace.wikis if chosen is None or code in chosen]


def _sample_inputs(workspace: Workspace, _key: str) -> Inputs:
    return Inputs(gathers=each("stories", _wikis(workspace)), settings=["seed", "review"])


@stage(_sample_inputs, version=1, deps=["stories"])
def review_sample(context: BuildContext) -> Iterator[Row]:
    """A seeded sample of each wiki's stories, written to review/<language>.xlsx for people to judge."""
    workspace, settings = context.workspace, context.settings
    if not settings.review.stories:
        raise DoesNotApply("review.stories is 0, so no sample was drawn.")
    if absent := [code for code in settings.review.languages or () if code not in workspace.wikis]:
        context.note(f"There is no sample of {', '.join(absent)}, for want of that wiki.")
    for code in _wikis(workspace):
        stories = stable_sample(
            stories_and_excluded(context.lake, code), "story_id", settings.review.stories, settings.seed
        )
        sheet = f"{REVIEW_FOLDER}/{code}.xlsx"
        if stories and not write_sheet(workspace.root / sheet, stories):
            context.note(
                f"{sheet} has been edited, so it is kept, though the sample has changed. For a new sheet "
                "beside it, rename it and run `glotforge run --select review_sample --force`."
            )
        for story in stories:
            yield {"story_id": story["story_id"], "language": code, "version": version_of(story["sentences"])}


def _verdicts_inputs(workspace: Workspace, _key: str) -> Inputs:
    return Inputs(
        gathers=[PartitionId("review_sample"), *each("stories", workspace.wikis)],
        files=verdict_files(workspace.root / REVIEW_FOLDER),
    )


@stage(_verdicts_inputs, version=1, deps=["review_sample", "stories"])
def review_verdicts(context: BuildContext) -> Iterator[Row]:
    """The verdicts in review/, on stories that are still as they were judged, excluded or not."""
    verdicts = [
        verdict | {"sheet": path.name}
        for path in verdict_files(context.workspace.root / REVIEW_FOLDER)
        for verdict in read_verdicts(path)
    ]
    if not verdicts:
        raise DoesNotApply(f"Nobody has judged a story yet. The sheets are in {REVIEW_FOLDER}/.")
    judged = {verdict["story_id"] for verdict in verdicts}
    stories = {
        story["story_id"]: story
        for code in context.workspace.wikis
        for story in stories_and_excluded(context.lake, code)
        if story["story_id"] in judged
    }
    for verdict in verdicts:
        story = stories.get(verdict["story_id"])
        if story is None or verdict.pop("version") != version_of(story["sentences"]):
            reason = "story_changed" if story else "story_not_in_corpus"
            context.drops.reject(
                reason, verdict["story_id"], detail=f"{verdict['verdict']} in {verdict['sheet']}"
            )
        else:
            yield {
                "id": f"{verdict['sheet']}/{verdict['story_id']}",
                "language": story["language"],
                **verdict,
            }
