"""The stages under the name by which assets/ordering.py imports them."""

from glotforge.tasks.ordering.stages.evaluation import ordering_metrics, ordering_predictions
from glotforge.tasks.ordering.stages.puzzles import ordering_puzzles
from glotforge.tasks.ordering.stages.training import ordering_model

__all__ = ["ordering_metrics", "ordering_model", "ordering_predictions", "ordering_puzzles"]
