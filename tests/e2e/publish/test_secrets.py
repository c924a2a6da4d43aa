"""A secret is planted in each setting that can hold one, and everything stored or printed is searched."""

import base64
import logging

import pytest

from glotforge.catalogue import open_workspace
from glotforge.config.spark import SparkSettings
from glotforge.download.datasets import fetch_dataset
from glotforge.executors.choice import open_engine
from glotforge.lake.commits import PartitionId
from glotforge.report.summary import summarise
from glotforge.util.errors import DownloadError, GlotforgeError
from glotforge.workspace.creation import create_workspace
from pipelines.runner import run
from tests.support.commands import command
from tests.support.mirror import CONTACT, Fault, Mirror
from tests.support.secrets import DUMP, SECRET, files_with_the_secret, with_secrets
from tests.support.workspaces import configure

pytestmark = pytest.mark.history_on_disk


def test_no_secret_is_stored_printed_or_published(tmp_path, caplog, capfd):
    caplog.set_level(logging.DEBUG, "glotforge")
    root = open_workspace(create_workspace(tmp_path / "workspace", "sample")).root
    llm = {"model": "m", "tasks": [], "url": "http://127.0.0.1", "chat_template_kwargs": {"key": SECRET}}
    with Mirror() as mirror:
        [dump] = mirror.add_legacy("enwiki", "20260101", [DUMP])
        mirror.fail(dump, Fault(status=429, headers={"Retry-After": "1"}))
        mirrors = ("mirror", "export_mirror", "datasets_mirror", "opus_mirror")
        changes = {f"download.{name}": with_secrets(mirror.url) for name in mirrors}
        changes |= {"download.contact": CONTACT, "download.backoff_seconds": 0, "data.download": True}
        changes |= {"wikis": ["en", "de"], "targets": [], "experiments": {}, "ingest.engine": "local"}
        changes |= {"spark.options": {"spark.a": SECRET}, "llm.models.x": llm}
        workspace = configure(root, changes)

        outcome = run(workspace, assets=["stories"])  # The mirror lacks de.
        with pytest.raises(DownloadError) as refusal:
            fetch_dataset("ner/ro", workspace.settings.download, tmp_path / "data")

    assert PartitionId("stories", "en") in outcome.built and len(outcome.failures) == 1
    basic = base64.b64encode(f"{SECRET}:p@ss-{SECRET}".encode()).decode()
    sent = {(request.headers["Authorization"], request.query) for request in mirror.requests}
    assert sent == {(f"Basic {basic}", f"token={SECRET}")}
    printed = [command(workspace, "release", "v1", "--allow-stale")]
    master = with_secrets("spark://127.0.0.1:7077")
    workspace = configure(root, {"spark.master": master, "spark.options": {"spark.b": SECRET}})
    printed += [command(workspace, "release", "v2", "--allow-stale"), command(workspace, "status")]
    printed += [command(workspace, "diff", "v1", "v2", *flag) for flag in ([], ["--json"])]
    printed += [command(workspace, "export", tmp_path / "out", "--release", "v2")]
    summary = summarise(workspace, [PartitionId("dumps", "en"), PartitionId("dumps", "de")], ())

    everything = [printed, summary, outcome, refusal.value, workspace, caplog.text, capfd.readouterr()]
    assert SECRET not in repr([*everything, workspace.settings.llm.models["x"].identity])
    assert files_with_the_secret(tmp_path) == ["workspace/glotforge.toml"]
    assert "spark.options.spark.b" in printed[3]
    assert mirror.url + dump in [file["url"] for file in summary["inputs"]]


def test_what_spark_says_of_an_option_does_not_repeat_it():
    settings = SparkSettings(options={"spark.driver.maxResultSize": SECRET})

    with open_engine("spark", settings) as engine, pytest.raises(GlotforgeError) as refusal:
        list(engine.map(abs, [1]))

    assert SECRET not in str(refusal.value) and refusal.value.__cause__ is None
