"""What `glotforge doctor` tries of readability."""

from collections.abc import Iterator

from glotforge.build.doctor import Check, context_for, experiment_checks
from glotforge.tasks.readability.stages.models import readability_model
from glotforge.tasks.readability.stages.predictions import READABILITY, readability_predictions
from glotforge.tasks.readability.stages.ratings import ratings
from glotforge.workspace.folder import Workspace


def checks(workspace: Workspace) -> Iterator[Check]:
    """Its experiments read their own files, and so need no examples."""
    yield Check("ratings", _read_ratings)
    yield from experiment_checks(
        workspace, READABILITY, readability_model, readability_predictions, lambda *_: {}
    )


def _read_ratings(workspace: Workspace) -> str:
    return f"{sum(1 for _ in ratings.compute(context_for(workspace, ratings))):,} rated sentences"
