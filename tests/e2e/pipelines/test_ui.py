"""Dagster's real web server and daemon, on a workspace with no models."""

import re
import signal
import socket
from datetime import UTC, datetime

import httpx
import psutil
import pytest

from glotforge.build.status import statuses
from glotforge.catalogue import STAGES, open_workspace
from glotforge.lake import locks
from glotforge.lake.commits import PartitionId
from glotforge.workspace.creation import create_workspace
from pipelines.instance import open_instance
from pipelines.runner import run
from tests.support import dumps
from tests.support.mirror import CONTACT, Mirror
from tests.support.ui import open_ui, wait_for
from tests.support.workspaces import configure, glotforge

pytestmark = pytest.mark.history_on_disk

BUILD, JAPANESE = "build_benchmark", PartitionId("narratives", "ja")
WHERE = 'repositoryLocationName: "glotforge", repositoryName: "__repository__"'
NO_MODELS = {
    "wikis": ["en"],
    "targets": [],
    "experiments": {},
    "ingest.engine": "local",
    "ner": {"max_tagged_stories": 0},
    **{table: {} for table in ("readability", "books", "simplification")},
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "assets.py").write_text("raise SystemExit('the wrong module')")
    return configure(create_workspace(tmp_path / "w", "sample"), NO_MODELS).root


def behind(folder):
    return {
        one for one, status in statuses(STAGES, open_workspace(folder)).items() if status.state != "fresh"
    }


def test_a_port_that_is_taken_is_refused(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refusal = glotforge("ui", "-w", folder, "--port", taken.getsockname()[1])

    assert "Choose another with --port" in refusal.stderr


def test_a_failure_is_one_partitions_and_after_its_repair_the_ui_agrees_with_status(folder):
    assert run(open_workspace(folder)).failures == []
    dump = folder / "data" / "wikipedia" / "jawiki-sample.xml"
    whole = dump.read_bytes()
    dump.write_bytes(whole[: len(whole) // 2])

    with open_ui(folder, cwd=folder.parent) as ui:
        configure(folder, {"wikis": ["en", "ja"]})  # No click.
        assert ui.ended(BUILD, 1)["status"] == "FAILURE"
        assert ui.red() == {JAPANESE}
        link = re.match(r"\[Open the report\]\((\S+)\)", ui.assets()["report"]["description"])[1]
        assert "narratives[ja] (failed)" in httpx.get(link, trust_env=False).text

        dump.write_bytes(whole)
        failed = ui.runs("narratives")[-1]["id"]
        ui.mutate(
            f'launchRunReexecution(reexecutionParams: {{parentRunId: "{failed}", strategy: ALL_STEPS}})'
        )
        assert ui.ended(BUILD, 2)["status"] == "SUCCESS"
        assert behind(folder) == ui.red() == set()
        wait_for(lambda: ui.labelled("FRESH") >= statuses(STAGES, open_workspace(folder)).keys())

        configure(folder, {"stories.max_sentences": 5})
        assert PartitionId("stories", "ja") in behind(folder)
        wait_for(lambda: ui.labelled("STALE") == behind(folder))
        assert ui.check("works", "up_to_date")["success"] is False

        settings = (folder / "glotforge.toml").read_text()
        (folder / "glotforge.toml").write_text(settings.replace("max_sentences = 5", "max_sentence = 5"))
        assert "max_sentence" in wait_for(lambda: ui.check("settings", "is_valid").get("description"))
        (folder / "glotforge.toml").write_text(settings.replace("max_sentences = 5", ""))
        wait_for(lambda: ui.check("settings", "is_valid")["success"] and not ui.labelled("STALE"))


def test_a_backfill_goes_on_past_a_failure_and_stopping_leaves_nothing_running(folder):
    workspace = configure(folder, {"wikis": ["en", "ja"]})
    dump = folder / "data" / "wikipedia" / "jawiki-sample.xml"
    dump.write_bytes(dump.read_bytes()[:5000])
    assert len(run(workspace, assets=["stories"]).failures) == 1

    with open_ui(folder, cwd=folder.parent) as ui:
        chosen = ", ".join(f'{{path: ["{name}"]}}' for name in ("narratives", "corpus_statistics"))
        ui.mutate(
            f"launchPartitionBackfill(backfillParams: {{assetSelection: [{chosen}], allPartitions: true}})"
        )
        ui.ended(BUILD, 1)
        assert [row["language"] for row in workspace.lake.rows(PartitionId("corpus_statistics"))][:1] == [
            "en"
        ]
        assert ui.red() == {JAPANESE} and len(ui.runs("narratives")) == 4  # The failure was not tried again.

        def start():
            selector = f'{{{WHERE}, jobName: "__ASSET_JOB", assetSelection: [{{path: ["ratings"]}}]}}'
            ui.mutate(f"launchRun(executionParams: {{selector: {selector}}})")
            wait_for(lambda: ui.runs("ratings")[-1]["status"] == "STARTED")
            return ui.runs("ratings")[-1]["id"]

        with locks.between_builds(workspace.lake_folder):  # Holds every partition back.
            ui.mutate(f'terminateRun(runId: "{start()}")')
            assert ui.ended("ratings", 1)["status"] == "CANCELED"

            last, processes = start(), psutil.Process(ui.process.pid).children(recursive=True)
            ui.process.send_signal(signal.SIGINT)
            assert ui.process.wait() == 0

    wait_for(lambda: all(not one.is_running() or one.status() == psutil.STATUS_ZOMBIE for one in processes))
    with open_instance(workspace) as instance:
        assert instance.get_run_by_id(last).status.value == "CANCELED"
    assert run(workspace, assets=["ratings"]).built == [PartitionId("ratings")]


def test_the_monthly_schedule_takes_a_new_dump_through_the_daemon(folder):
    with Mirror() as mirror:
        download = {"mirror": mirror.url, "datasets_mirror": mirror.url, "contact": CONTACT}
        workspace = configure(folder, {"data.download": True, "download": download})
        mirror.add_legacy("enwiki", "20260101", [dumps.xml(dumps.film(1))])
        assert run(workspace, assets=["stories"]).failures == []
        mirror.add_legacy("enwiki", "20260201", [dumps.xml(dumps.film(7))])

        with open_ui(folder, cwd=folder.parent) as ui:
            twelfth = datetime(2026, 2, 12, 3, tzinfo=UTC).timestamp()
            tick = f"""mutation {{
                scheduleDryRun(selectorData: {{{WHERE}, scheduleName: "monthly_dumps"}}, timestamp: {twelfth})
                {{... on DryRunInstigationTick {{evaluationResult {{runRequests {{runKey}}}}}}}}}}"""
            assert len(ui.ask(tick)["scheduleDryRun"]["evaluationResult"]["runRequests"]) == 1
            only_stories = '{tags: [{key: "glotforge/select", value: "stories"}]}'
            selector = f'{{{WHERE}, jobName: "update_dumps"}}'
            ui.mutate(
                f"launchRun(executionParams: {{selector: {selector}, executionMetadata: {only_stories}}})"
            )

            assert ui.ended("update_dumps", 1)["status"] == "SUCCESS"

    assert [story["title"] for story in workspace.lake.rows(PartitionId("stories", "en"))] == ["Film 7"]
