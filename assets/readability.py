"""The assets of the task `readability`."""

from assets.factory import table_asset
from glotforge.tasks.readability.stages import (
    jargon,
    llms,
    medreadme,
    models,
    predictions,
    readmepp,
    scores,
    transfer,
)
from glotforge.tasks.readability.stages import ratings as annotations

ratings = table_asset(annotations.ratings)
readability_model = table_asset(models.readability_model)
readability_predictions = table_asset(predictions.readability_predictions)
readability_metrics = table_asset(readmepp.readability_metrics)
readability_transfer_predictions = table_asset(transfer.readability_transfer_predictions)
readability_transfer_metrics = table_asset(transfer.readability_transfer_metrics)
jargon_predictions = table_asset(jargon.jargon_predictions)
medreadme_metrics = table_asset(medreadme.medreadme_metrics)
readability_llm_predictions = table_asset(llms.readability_llm_predictions)
readability_llm_metrics = table_asset(llms.readability_llm_metrics)
readability_scores = table_asset(scores.readability_scores)
