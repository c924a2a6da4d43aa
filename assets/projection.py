"""The assets of the task `projection`."""

from assets.factory import table_asset
from glotforge.tasks.projection import stages

marker_model = table_asset(stages.marker_model)
projection_metrics = table_asset(stages.projection_metrics)
