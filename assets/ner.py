"""The assets of the task `ner`."""

from assets.factory import table_asset
from glotforge.tasks.ner.stages import models, projections, source, transfer, transfer_training

ner_source = table_asset(source.ner_source)
ner_silver = table_asset(projections.ner_silver)
ner_projections = table_asset(projections.ner_projections)
ner_model = table_asset(models.ner_model)
ner_predictions = table_asset(models.ner_predictions)
ner_metrics = table_asset(models.ner_metrics)
ner_transfer_baseline = table_asset(transfer_training.ner_transfer_baseline)
ner_transfer_silver = table_asset(transfer_training.ner_transfer_silver)
ner_transfer_training = table_asset(transfer_training.ner_transfer_training)
ner_transfer_predictions = table_asset(transfer.ner_transfer_predictions)
ner_transfer = table_asset(transfer.ner_transfer)
