import pytest

from tests.support.llm_server import KEY, LlmServer
from tests.support.workspaces import configure


@pytest.fixture
def server():
    with LlmServer(str.upper) as running:
        yield running


@pytest.fixture
def workspace_with(server, tmp_path, monkeypatch):
    (tmp_path / "glotforge.toml").write_text('wikis = ["en"]\n')
    monkeypatch.setenv("TEST_KEY", KEY)

    def change(**keys):
        changes = {
            f"llm.models.m.{key}": value for key, value in {"key_variable": "TEST_KEY", **keys}.items()
        }
        return configure(tmp_path, server.settings("m", ["ordering"]) | changes)

    return change
