import socket
import subprocess
import time
from contextlib import suppress

import httpx
import pytest

from glotforge.lake.commits import PartitionId
from tests.support.workspaces import COMMAND, configure, glotforge, lake_of

RUNS = '{runsOrError(filter: {pipelineName: "build_benchmark"}) {... on Runs {results {status}}}}'
ASSETS = "{assetNodes {assetKey {path} partitionKeys}}"


def wait_for(probe):
    """The bound only keeps a broken daemon from hanging the tests."""
    for _ in range(600):
        with suppress(httpx.TransportError):
            if found := probe():
                return found
        time.sleep(0.5)
    pytest.fail("Dagster never got there")


def test_the_real_daemon_builds_a_language_that_is_added(workspace, tmp_path):
    (tmp_path / "assets.py").write_text("raise SystemExit('the wrong module')")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "Choose another with --port" in glotforge("ui", "-w", workspace.root, "--port", port).stderr

    def ask(query):
        url = f"http://127.0.0.1:{port}/graphql"
        return httpx.post(url, json={"query": query}, timeout=60, trust_env=False).json()["data"]

    def finished_runs():
        states = [run["status"] for run in ask(RUNS)["runsOrError"]["results"]]
        return [state for state in states if state in ("SUCCESS", "FAILURE")]

    with subprocess.Popen([COMMAND, "ui", "-w", workspace.root, "--port", str(port)], cwd=tmp_path) as server:
        try:
            nodes = wait_for(lambda: ask(ASSETS)["assetNodes"])
            assert {"assetKey": {"path": ["stories"]}, "partitionKeys": ["de", "en", "ja"]} in nodes

            configure(workspace.root, {"wikis": ["de", "en", "ja", "uk"]})

            assert wait_for(finished_runs) == ["SUCCESS"]
        finally:
            server.terminate()
    assert lake_of(workspace).commit(PartitionId("readability_scores", "uk")).rows == 12
    assert "stories[uk]" in (workspace.report_folder / "index.html").read_text()
