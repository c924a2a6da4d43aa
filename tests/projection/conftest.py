import pytest

from glotforge.models.shelf import Shelf
from glotforge.projection.route import Route
from tests.support.workspaces import tiny_workspace


@pytest.fixture(scope="module")
def route(tiny_models, tmp_path_factory):
    """English to German, with the tiny NLLB and the tiny BERT."""
    workspace = tiny_workspace(tmp_path_factory.mktemp("projection"), tiny_models)
    return Route(Shelf(workspace), workspace.language("en"), workspace.language("de"))
