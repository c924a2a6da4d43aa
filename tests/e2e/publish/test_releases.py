import subprocess
import sys

import pytest

import glotforge
from glotforge.api.tables import read_table
from glotforge.catalogue import open_workspace
from glotforge.util.errors import GlotforgeError
from glotforge.util.folders import replacing_folder
from tests.support.commands import command
from tests.support.stored import answers_of, stored_workspace


def test_the_commands_wait_for_neither_dagster_nor_torch(tmp_path):
    stored = stored_workspace(tmp_path)
    script = """
import sys
import json
import shutil
import pytest
import glotforge
from glotforge.catalogue import open_workspace
from glotforge.api.tables import read_table
from glotforge.catalogue import TABLES
from glotforge.util.errors import GlotforgeError
from glotforge.util.folders import replacing_folder
from tests.support.commands import command
from tests.support.stored import answers_of
from tests.support.workspaces import configure
from pipelines.cli import app
for line in ("release v1 --allow-stale", "verify", "diff v1", "vacuum", "status", "run --dry-run"):
    app(line.split(), standalone_mode=False)
sys.exit(" ".join({"dagster", "torch", "transformers", "pyspark"} & set(sys.modules)) or 0)
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=stored.root, capture_output=True, text=True)

    assert ran.returncode == 0, ran.stderr


def test_a_releases_model_outlives_the_one_in_the_workspace(tmp_path):
    stored = stored_workspace(tmp_path)
    command(stored, "release", "v1", "--allow-stale")
    answers, release = answers_of(stored), stored.root / "releases" / "v1"
    with replacing_folder(stored.model_folder("ordering", "ordering")) as draft:
        (draft / "config.json").write_text("another model")
    command(stored, "vacuum", "--keep-hours", 0)

    assert glotforge.order(answers["stories"], workspace=release) == answers["orders"]
    assert len(read_table("stories", workspace=release)) == 84
    with pytest.raises(GlotforgeError, match="is a release, which never changes"):
        command(open_workspace(release), "run", "--dry-run")
    with pytest.raises(GlotforgeError, match="missing or altered"):
        command(stored, "release", "v2", "--allow-stale")
    assert "v2" not in command(stored, "releases")
