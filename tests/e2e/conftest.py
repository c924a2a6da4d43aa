import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        installed = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
        path = next(installed, playwright.chromium.executable_path)
        if not Path(path).is_file():
            pytest.skip("no Chromium was found: install it, or run `playwright install chromium`")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(autouse=True)
def history_in_memory(request, monkeypatch):
    """Dagster's files cost more than most partitions here. Tests of them have the mark `history_on_disk`."""
    if not request.node.get_closest_marker("history_on_disk"):
        import dagster as dg

        monkeypatch.setattr("pipelines.recording.open_instance", lambda _: dg.DagsterInstance.ephemeral())
