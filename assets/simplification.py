"""The assets of the task `simplification`."""

from assets.factory import table_asset
from glotforge.tasks.simplification.stages import metrics, models

simplification_pairs = table_asset(models.simplification_pairs)
simplification_model = table_asset(models.simplification_model)
simplification_metrics = table_asset(metrics.simplification_metrics)
