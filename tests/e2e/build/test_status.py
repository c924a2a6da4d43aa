import json
import subprocess
import sys
from shutil import copyfile

import pytest

from glotforge.build.status import statuses
from glotforge.catalogue import STAGES
from glotforge.lake.commits import PartitionId
from glotforge.languages.loader import BUNDLED
from tests.support.stored import stored_workspace
from tests.support.workspaces import configure

HEAVY = {
    *("torch", "transformers", "ctranslate2", "stanza", "nltk", "scipy", "sklearn", "pandas", "matplotlib"),
    *("dagster", "pyspark", "deltalake", "pyarrow.compute", "mwparserfromhell", "openpyxl", "chardet"),
    *("httpx", "openai", "huggingface_hub.file_download", "submitit"),
}
SCRIPT = """
import atexit, json, sys
from pipelines.cli import main
atexit.register(lambda: print(json.dumps(list(sys.modules))))
main()
"""


@pytest.mark.parametrize("splitter", ["punkt", "stanza"])
def test_status_imports_no_heavy_library(tmp_path, monkeypatch, splitter):
    stored_workspace(tmp_path / "old")
    configure(tmp_path / "old", {"segmentation.splitter": splitter})
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path / "stanza"))
    command = [sys.executable, "-c", SCRIPT, "status", "-w", tmp_path / "old"]

    *table, modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()

    assert any(line.startswith("stories") for line in table)
    assert HEAVY.intersection(json.loads(modules)) == set()


def test_each_call_looks_afresh(tmp_path):
    workspace = stored_workspace(tmp_path)
    dumps, narratives, stories = (PartitionId(asset, "de") for asset in ("dumps", "narratives", "stories"))
    assert statuses(STAGES, workspace)[dumps].state == "fresh"

    with workspace.wiki_files("de")[0].path.open("ab") as dump:
        dump.write(b"\n")
    workspace.lake.record_failure(stories, "It broke.")
    (tmp_path / "languages").mkdir(exist_ok=True)
    copyfile(BUNDLED / "de.toml", tmp_path / "languages" / "de.toml").write_text("code = 3")
    states = statuses(STAGES, workspace)

    assert (states[dumps].state, states[stories].state) == ("stale", "failed")
    assert "de.toml" in states[narratives].reasons[0]
