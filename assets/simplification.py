"""The assets of the task `simplification`."""

from assets.factory import table_asset
from glotforge.tasks.simplification.stages import metrics, models, predictions

simplification_pairs = table_asset(models.simplification_pairs)
simplification_model = table_asset(models.simplification_model)
simplification_predictions = table_asset(predictions.simplification_predictions)
simplification_llm_predictions = table_asset(predictions.simplification_llm_predictions)
simplification_readability = table_asset(predictions.simplification_readability)
simplification_metrics = table_asset(metrics.simplification_metrics)
