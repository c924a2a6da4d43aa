import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from glotforge.catalogue import open_workspace
from glotforge.executors import choice
from tests.support.executors import InProcess

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

REFERENCE_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
OPEN_EXECUTOR = choice.open_executor


def pytest_make_parametrize_id(val, argname):
    """Compressed bytes hold the time of day, and parallel workers must agree on each test's name."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session", autouse=True)
def _stages_run_in_this_process():
    """They then see a test's patches, and share its imports. `real_workers` undoes it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(choice, "open_executor", lambda *_: InProcess())
        yield


@pytest.fixture
def real_workers(monkeypatch):
    monkeypatch.setattr(choice, "open_executor", OPEN_EXECUTOR)


@pytest.fixture(scope="session")
def reference_data():
    if not REFERENCE_DATA.is_dir():
        pytest.skip("the reference data is not beside the checkout")
    return REFERENCE_DATA


@pytest.fixture(scope="session")
def tiny_models(tmp_path_factory):
    from tests.support import tiny_models as build

    folder = tmp_path_factory.mktemp("models")
    return SimpleNamespace(
        bert=build.bert(folder / "bert"),
        albert=build.albert(folder / "albert", folder / "bert"),
        tagger=build.bert(folder / "tagger", tagger=True),
        deberta=build.deberta(folder / "deberta"),
        nllb=build.nllb(folder / "nllb"),
    )


@pytest.fixture(scope="session")
def built_workspace(tmp_path_factory, tiny_models):
    """Every asset, built once. Tests that write take `workspace`, a copy."""
    from pipelines.runner import run
    from tests.support.workspaces import tiny_workspace

    workspace = tiny_workspace(tmp_path_factory.mktemp("built"), tiny_models)
    assert run(workspace).failures == []
    return workspace


@pytest.fixture
def workspace(built_workspace, tmp_path):
    """Its path has a space and an accent, as users' folders do."""
    return open_workspace(shutil.copytree(built_workspace.root, tmp_path / "copié 1"))
