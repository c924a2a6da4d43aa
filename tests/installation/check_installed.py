"""Uses installed copies of glotforge from a folder that has packages of the same names.

`.ci/wheel` installs them and names this file, which pytest does not collect by itself.
"""

import os
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from glotforge.catalogue import open_workspace
from glotforge.lake.commits import PartitionId
from tests.installation.contents import PACKAGES, differences, undeclared_imports
from tests.support.workspaces import configure, lake_of, tiny_settings

FROM_WHEEL, FROM_GIT = (Path(os.environ["INSTALLATIONS"], name) for name in ("from-wheel", "from-git"))
ASSETS = "{assetNodes {assetKey {path}}}"
LAUNCH = """mutation {launchRun(executionParams: {
    selector: {repositoryLocationName: "glotforge", repositoryName: "__repository__", jobName: "__ASSET_JOB",
               assetSelection: [{path: ["dumps"]}]},
    executionMetadata: {tags: [{key: "dagster/partition", value: "en"}]}
}) {... on LaunchRunSuccess {run {runId}}}}"""


@pytest.fixture
def folder(tmp_path):
    """Each of its packages leaves a mark when it is imported, in case the failure is swallowed."""
    folder = tmp_path / "mes données"
    for package in PACKAGES:
        (folder / package).mkdir(parents=True)
        code = f"open({str(folder / package / 'imported')!r}, 'w').close()\nraise ImportError\n"
        (folder / package / "__init__.py").write_text(code, encoding="utf-8")
    yield folder
    assert list(folder.glob("*/imported")) == []


def glotforge(environment, folder, *arguments):
    command = [environment / "bin" / "glotforge", *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr


def wait_for(probe):
    """The bound only keeps a broken UI from hanging the check."""
    for _ in range(300):
        with suppress(httpx.TransportError):
            if found := probe():
                return found
        time.sleep(1)
    pytest.fail("Dagster never got there")


@pytest.mark.parametrize("environment", [FROM_WHEEL, FROM_GIT], ids=["wheel", "git"])
def test_every_file_is_installed_and_is_the_one_imported(environment, tmp_path):
    [site_packages] = environment.glob("lib/python*/site-packages")
    code = f"for name in {PACKAGES}: print(__import__(name).__file__)"

    files = subprocess.check_output([environment / "bin" / "python", "-c", code], cwd=tmp_path, text=True)

    assert differences(site_packages) == []
    assert {Path(file).parents[1].resolve() for file in files.splitlines()} == {site_packages.resolve()}


def test_the_wheel_asks_for_everything_that_it_imports():
    assert undeclared_imports(*FROM_WHEEL.glob("lib/python*/site-packages")) == []


def test_from_the_wheel_a_run_ends_in_a_report(folder, tiny_models):
    glotforge(FROM_WHEEL, folder, "init", ".", "--profile", "sample")
    stand_ins = tiny_settings(tiny_models, open_workspace(folder).settings)
    workspace = configure(folder, stand_ins | {"wikis": ["de", "en"], "targets": ["de"]})

    glotforge(FROM_WHEEL, folder, "run")

    assert "<table" in (workspace.report_folder / "index.html").read_text(encoding="utf-8")


def test_from_git_the_workers_of_a_run_find_the_library(folder):
    glotforge(FROM_GIT, folder, "init", ".", "--profile", "sample")
    workspace = configure(folder, {"wikis": ["en"], "ingest.engine": "spark"})

    glotforge(FROM_GIT, folder, "run", "--select", "narratives")

    assert lake_of(workspace).commit(PartitionId("narratives", "en")).rows > 0


def test_the_ui_serves_its_page_and_runs_a_job(folder):
    """Only from the wheel, since the two installations have the same files."""
    glotforge(FROM_WHEEL, folder, "init", ".", "--profile", "sample")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [FROM_WHEEL / "bin" / "glotforge", "ui", "--port", str(port)]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False)

    def ask(query):
        assert server.poll() is None
        return client.post("/graphql", json={"query": query}).json()["data"]

    def ending(run):
        status = ask(f'{{runOrError(runId: "{run}") {{... on Run {{status}}}}}}')["runOrError"]["status"]
        return status if status in ("SUCCESS", "FAILURE") else None

    with client, subprocess.Popen(command, cwd=folder) as server:
        try:
            assert {"assetKey": {"path": ["report"]}} in wait_for(lambda: ask(ASSETS)["assetNodes"])
            assert client.get("/asset-groups").status_code == 200
            run = ask(LAUNCH)["launchRun"]["run"]["runId"]
            assert wait_for(lambda: ending(run)) == "SUCCESS"
        finally:
            server.terminate()
    assert lake_of(open_workspace(folder)).commit(PartitionId("dumps", "en")).rows == 1
