import pytest
from pydantic import ValidationError

from glotforge.config.ordering import OrderingExperiment


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"encoder": ""}, "encoder is missing"),
        ({"data": []}, "data is missing"),
        ({"architecture": "similarity"}, "Remove data"),
        ({"architecture": "random", "data": []}, "Remove encoder"),
        ({"pairs_per_story": 2}, "is for the pairwise architecture"),
        ({"reranker": "albert"}, "reranker is for the one-pass-linked architecture"),
        ({"architecture": "sentence-order", "layers": 2}, "reads every layer"),
        ({"layers": 2, "frozen_layers": 3}, "frozen_layers is above layers"),
        ({"test_sets": ["es-all"]}, "the stories that it trains on"),
    ],
)
def test_settings_that_make_no_sense_are_refused(changes, message):
    settings = {"task": "ordering", "architecture": "one-pass", "encoder": "x", "data": ["es"]}
    with pytest.raises(ValidationError, match=message):
        OrderingExperiment(**settings | changes)
