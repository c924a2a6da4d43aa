import pytest

from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.workspace.model_cache import ModelCache
from tests.support.workspaces import tiny_workspace


@pytest.fixture(scope="module")
def lang_pair(tiny_models, tmp_path_factory):
    """English to German, with the tiny NLLB and the tiny BERT."""
    workspace = tiny_workspace(tmp_path_factory.mktemp("projection"), tiny_models)
    return LanguagePair.of(ModelCache(workspace), "de")
