"""Real Spark. A JVM takes seconds to start, so each test checks several things on one."""

import time
from pathlib import Path

import psutil
import pytest

from glotforge.config.spark import SparkSettings
from glotforge.executors import open_engine
from glotforge.executors.base import EngineError
from glotforge.executors.choice import java_problem
from glotforge.executors.spark_context import root_cause
from glotforge.languages import get_language
from glotforge.util.drops import Drops
from glotforge.util.errors import InputError
from glotforge.wikipedia import pieces
from glotforge.wikipedia.ingest import read_narratives
from glotforge.wikipedia.segment import segment_rows
from tests.support.cluster import SECONDS_TO_START, Cluster
from tests.support.dumps import film, ingest, mixed_pages, pack, plot, xml

pytestmark = pytest.mark.skipif(java_problem() is not None, reason="Spark needs Java")


@pytest.fixture
def dump(tmp_path, monkeypatch):
    monkeypatch.setattr(pieces, "SMALLEST_PIECE_BYTES", 1)
    path = tmp_path / "enwiki-a.xml.bz2"
    path.write_bytes(pack(xml(*mixed_pages(80, 40_000)), "bzip2"))
    return path


def test_local_mode_matches_the_pool_and_leaves_no_trace(dump, tmp_path, monkeypatch, capfd):
    folder = tmp_path / "user"
    (folder / "glotforge").mkdir(parents=True)
    (folder / "glotforge/__init__.py").write_text("raise SystemExit('the wrong glotforge')")
    broken = tmp_path / "broken.xml"
    broken.write_bytes(xml(film(1), film(2).replace("</text>", ""), film(3)))
    monkeypatch.chdir(folder)
    before = set(psutil.Process().children(recursive=True))

    with open_engine("spark", SparkSettings(workers=2)) as spark:
        assert set(psutil.Process().children(recursive=True)) == before
        assert ingest([Path("..", dump.name)], spark) == ingest([dump])
        [import_path] = spark.map(eval, ["[*map(__import__('os').path.abspath, __import__('sys').path)]"])
        with pytest.raises(InputError, match=r"^\S+broken\.xml is damaged: .* again\.$"):
            ingest([broken], spark)
        with pytest.raises(EngineError, match=r"^A Spark job failed: ZeroDivisionError: division by zero\."):
            list(spark.map(eval, ["1 / 0"]))
        started = set(psutil.Process().children(recursive=True)) - before
        sockets = [socket for process in started for socket in process.net_connections("inet")]

    assert str(folder) not in import_path
    assert {socket.laddr.ip for socket in sockets} <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
    assert not [p for p in psutil.wait_procs(started, timeout=30)[1] if p.status() != psutil.STATUS_ZOMBIE]
    assert [path.name for path in folder.iterdir()] == ["glotforge"]
    assert capfd.readouterr() == ("", "")


def test_a_cluster_finishes_the_job_when_a_worker_is_killed(dump, tmp_path):
    english, drops = get_language("en"), Drops()
    with Cluster(tmp_path) as cluster:
        cluster.start_master()
        cluster.start_worker("first")
        cluster.start_worker("second")
        with open_engine("spark", cluster.settings()) as spark:
            wait_until_both_work(spark, cluster)
            narratives = read_narratives([dump], english, spark, drops)
            rows = [next(narratives)]
            cluster.kill("first")
            rows += narratives
            segmented = list(segment_rows(rows, english, None, spark))

    assert [row["text"] for row in rows] == [plot(n) for n in range(2, 81, 2)]
    assert drops == {"dump: no_plot_heading": 40}
    assert [row["sentences"][1] for row in segmented] == ["The ship turns back."] * 40


def wait_until_both_work(spark, cluster):
    pids, deadline = set(), time.monotonic() + SECONDS_TO_START
    while not (pids & cluster.pids("first") and pids & cluster.pids("second")):
        assert time.monotonic() < deadline
        pids |= set(spark.map(eval, ["__import__('time').sleep(0.2) or __import__('os').getpid()"] * 2))


def test_a_cluster_with_no_workers_is_reported_and_not_waited_for(tmp_path):
    with Cluster(tmp_path) as cluster:
        cluster.start_master()
        with (
            open_engine("spark", cluster.settings(startup_seconds=1)) as spark,
            pytest.raises(EngineError, match="gave no executor within 1 seconds"),
        ):
            list(spark.map(abs, [1]))


def test_the_cause_is_picked_out_of_a_java_trace():
    trace = (
        "An error occurred while calling None.JavaSparkContext.\n"
        ": org.apache.spark.SparkException: Could not parse Master URL: 'nonsense'\n\tat org.apache.spark"
    )

    assert root_cause(trace) == "Could not parse Master URL: 'nonsense'"
