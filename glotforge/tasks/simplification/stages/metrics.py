"""Scores every simplification system on every corpus."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from glotforge.build import BuildContext, DoesNotApply, Inputs, stage
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.stats.bootstrap import mean_interval
from glotforge.stats.paired import paired_test
from glotforge.stats.results import WHOLE, Results, Trial
from glotforge.stats.systems import System, TestSets, meetings
from glotforge.tasks.simplification import evaluation
from glotforge.tasks.simplification.metrics import sari_of_sums
from glotforge.tasks.simplification.stages.predictions import (
    LLM_PREDICTIONS,
    OUTPUTS,
    SIMPLIFICATION,
    all_systems,
    outputs_inputs,
)
from glotforge.text.faithfulness import skipped_checks
from glotforge.workspace.folder import Workspace

CHANGES = PartitionId("simplification_readability")


def _inputs(workspace: Workspace, _key: str) -> Inputs:
    return outputs_inputs(workspace) | Inputs(gathers=[CHANGES])


@stage(_inputs, version=3, deps=[*OUTPUTS, CHANGES.asset])
def simplification_metrics(context: BuildContext) -> Iterator[Row]:
    """SARI, BLEU and the change in readability of identity, truncation, each system and each LLM."""
    if not (test_sets := SIMPLIFICATION.items(context)):
        raise DoesNotApply("No corpus has test sentences. See `[simplification]` in glotforge.toml.")
    for items in test_sets.values():
        for note in skipped_checks(context.workspace.language(items[0]["language"])):
            context.note(note)
    systems, changes = all_systems(context, test_sets), defaultdict(list)
    for row in context.lake.sorted_rows(CHANGES):
        changes[row["experiment"], row["test_set"]].append(row)
    scoring = _Scoring(context, test_sets, {row["id"] for row in context.lake.rows(LLM_PREDICTIONS)}, changes)
    for system in systems:
        yield from system.results(partial(scoring.scores, system))
    for corpus in test_sets:
        yield from _change(Trial(evaluation.REFERENCE, corpus, False), changes[evaluation.REFERENCE, corpus])
    for other, corpus, *sides in meetings(first := systems[0], systems):
        ours, theirs = (list(map(evaluation.sari_counts_of, side)) for side in sides)
        trial = Trial(first.name, corpus, corpus in first.sources)
        yield from paired_test(ours, theirs, sari_of_sums).rows(trial, other, "sari", len(ours[0]))


@dataclass(frozen=True)
class _Scoring:
    context: BuildContext
    test_sets: TestSets
    prompted: set[str]
    changes: dict[tuple[str, str], list[Row]]

    def scores(self, system: System, test_sets: TestSets) -> Results:
        """Where LLMs were given only some sentences, every system is scored on those too."""
        for corpus in filter(test_sets.__contains__, self.test_sets):
            rows, whole = test_sets[corpus], len(self.test_sets[corpus])
            trial = Trial(system.name, corpus, corpus in system.sources)
            language = self.context.workspace.language(self.test_sets[corpus][0]["language"])
            if len(rows) >= whole:
                yield from evaluation.score_rows(trial, WHOLE, rows, language)
            if 0 < len(prompted := [row for row in rows if row["id"] in self.prompted]) < whole:
                yield from evaluation.score_rows(trial, evaluation.PROMPTED, prompted, language)
            yield from _change(trial, self.changes[rows[0]["experiment"], corpus])


def _change(trial: Trial, rows: list[Row]) -> Results:
    if changes := [row["change"] for row in rows]:
        subset = evaluation.RATED if rows[0]["is_calibrated"] else evaluation.RATED_UNCALIBRATED
        yield trial.row(subset, "readability_change", fmean(changes), len(changes), mean_interval(changes))
