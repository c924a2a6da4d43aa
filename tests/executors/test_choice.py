import pytest

from glotforge.config.spark import SparkSettings
from glotforge.executors import open_engine
from glotforge.util.errors import ConfigError


def test_without_java_spark_gives_way_to_the_pool_unless_a_master_is_set(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))

    with open_engine("spark") as engine:
        assert list(engine.map(abs, [-1])) == [1]

    assert "no working Java" in caplog.text
    assert "process pool" in caplog.text
    with pytest.raises(ConfigError, match=r"spark\.master is set, but there is no working Java"):
        open_engine("spark", SparkSettings(master="local[1]"))


@pytest.mark.parametrize(("version", "major"), [("1.8.0_392", 8), ("26.0.1", 26)])
def test_a_java_that_spark_cannot_use_counts_as_none(tmp_path, monkeypatch, caplog, version, major):
    java = tmp_path / "bin/java"
    java.parent.mkdir()
    java.write_text(f"#!/bin/sh\necho 'openjdk version \"{version}\"' >&2\n")
    java.chmod(0o755)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))

    open_engine("spark").close()

    assert f"Java is version {major} and Spark needs 17 to 25" in caplog.text
