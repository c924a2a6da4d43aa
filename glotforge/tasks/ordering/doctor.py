"""What `glotforge doctor` tries of ordering."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from glotforge.build import BuildContext
from glotforge.build.doctor import SENTENCES, Check, experiment_checks
from glotforge.config.experiment import PREDICTIONS, Experiment
from glotforge.config.ordering import OrderingExperiment
from glotforge.lake.schema import SPLITS, Row
from glotforge.stats.systems import TestSets
from glotforge.tasks.ordering.stages.evaluation import ORDERING, ordering_predictions
from glotforge.tasks.ordering.stages.training import ordering_model
from glotforge.workspace.folder import Workspace

STORY = [*SENTENCES, "She goes home."]


def checks(workspace: Workspace) -> Iterator[Check]:
    """The real test sets need every wiki, so only a file of answers is held to them."""

    def test_sets(context: BuildContext, experiment: OrderingExperiment) -> TestSets:
        if experiment.architecture == PREDICTIONS:
            return ORDERING.test_sets(context, experiment)
        return {"en": [{"story_id": "example", "sentences": STORY}]}

    adapter = replace(ORDERING, test_sets=test_sets)
    return experiment_checks(workspace, adapter, ordering_model, ordering_predictions, _examples)


def _examples(_workspace: Workspace, _experiment: Experiment, count: int) -> dict[str, list[Row]]:
    rows = [
        {"story_id": f"{split}-{number}", "split": split, "sentences": STORY, "english_sentences": STORY}
        for split, number in product(SPLITS, range(count))
    ]
    return {"stories": rows, "code_switched_stories": rows}
