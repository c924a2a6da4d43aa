"""The assets of the task `ordering`."""

from assets.factory import table_asset
from glotforge.tasks.ordering.stages import evaluation, llms, puzzles, training

ordering_puzzles = table_asset(puzzles.ordering_puzzles)
ordering_model = table_asset(training.ordering_model)
ordering_predictions = table_asset(evaluation.ordering_predictions)
ordering_metrics = table_asset(evaluation.ordering_metrics)
llm_answers = table_asset(llms.llm_answers)
llm_ordering_metrics = table_asset(llms.llm_ordering_metrics)
