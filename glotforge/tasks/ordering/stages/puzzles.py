"""The test puzzles of sentence ordering."""

from collections.abc import Iterator
from itertools import chain

from glotforge.build import BuildContext, Inputs, each, stage
from glotforge.config.ordering import WHOLE_WIKI, OrderingExperiment
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.tasks.corpus.stages.wikis import WORKS
from glotforge.tasks.ordering.puzzles import puzzle_rows, switched_puzzles, wiki_puzzles
from glotforge.workspace.folder import Workspace

SWITCHED_STORIES = PartitionId("code_switched_stories")
BOOKS = PartitionId("book_passages")
_WHOLE_WIKIS = "whole wikis in test_sets"


def sets_tested_by(workspace: Workspace, name: str) -> tuple[str, ...]:
    """An experiment's `test_sets`."""
    experiment = workspace.settings.experiments[name]
    assert isinstance(experiment, OrderingExperiment)
    return experiment.test_sets


def _whole_wikis(workspace: Workspace) -> list[str]:
    """The wikis whose every story some experiment is tested on."""
    names = workspace.settings.experiments_of("ordering")
    asked = {test_set for name in names for test_set in sets_tested_by(workspace, name)}
    return [code for code in workspace.wikis if code + WHOLE_WIKI in asked]


def _puzzles_inputs(workspace: Workspace, _key: str) -> Inputs:
    return Inputs(
        needs=[WORKS],
        gathers=[*each("stories", workspace.wikis), SWITCHED_STORIES, BOOKS],
        values={_WHOLE_WIKIS: _whole_wikis(workspace)},
    )


@stage(_puzzles_inputs, version=2, deps=["stories", "works", "code_switched_stories", "book_passages"])
def ordering_puzzles(context: BuildContext) -> Iterator[Row]:
    """Every test story with its sentences in their fixed shuffle, and the order that restores it."""
    unseen = {row["story_id"]: row["unseen_work"] for row in context.lake.rows(WORKS)}
    whole = context.value(_WHOLE_WIKIS)
    sets = [
        wiki_puzzles(code, context.rows("stories", code), whole=code in whole)
        for code in context.workspace.wikis
    ]
    for puzzle in chain(*sets, switched_puzzles(context.lake.rows(SWITCHED_STORIES))):
        yield puzzle | {"unseen_work": unseen.get(puzzle["story_id"])}
    for passage in context.lake.rows(BOOKS):
        for puzzle in puzzle_rows(passage["test_set"], passage["passage_id"], passage["sentences"]):
            yield puzzle | {"unseen_work": True}
