import hashlib
import json
import shutil
from types import SimpleNamespace

import huggingface_hub.constants
import pytest
from typer.testing import CliRunner

from glotforge.build.status import statuses
from glotforge.catalogue import STAGES, open_workspace
from glotforge.download.catalogue import DATASETS
from glotforge.workspace.creation import SAMPLE_DATA
from pipelines.cli import app
from pipelines.runner import run
from tests.support.commands import command
from tests.support.hub_server import HubServer
from tests.support.mirror import CONTACT, Mirror
from tests.support.network import no_network
from tests.support.workspaces import configure, tiny_workspace


def commit_of(name):
    return hashlib.sha1(name.encode()).hexdigest()


@pytest.fixture
def empty_hub_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))


@pytest.fixture
def served(tmp_path, tiny_models, monkeypatch, empty_hub_cache):
    """A workspace whose models, dumps and English entities are all on servers."""
    root = tiny_workspace(tmp_path / "w", tiny_models, wikis=["de", "en"], targets=["de"]).root
    with HubServer() as hub, Mirror() as mirror:
        template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_DISABLE_TELEMETRY", True)
        for folder in tiny_models.bert.parent.iterdir():
            files = {path.name: path.read_bytes() for path in folder.iterdir()}
            if folder == tiny_models.tagger:  # As many older models are published.
                del files["tokenizer_config.json"]
            hub.mains[f"lab/{folder.name}"] = commit_of(folder.name)
            hub.commits[commit_of(folder.name)] = files
        settings = root / "glotforge.toml"
        settings.write_text(settings.read_text().replace(str(tiny_models.bert.parent), "lab"))
        for code in ("de", "en"):
            mirror.add_legacy(f"{code}wiki", "20260101", [SAMPLE_DATA / f"wikipedia/{code}wiki-sample.xml"])
        entities = DATASETS["ner/en"]
        unpinned = tuple(file.model_copy(update={"sha256": None}) for file in entities.files)
        for file in unpinned:
            content = (SAMPLE_DATA / "ner/en" / f"{file.name.partition('.')[0]}.txt").read_bytes()
            mirror.files[entities.url(file, mirror.settings()).removeprefix(mirror.url)] = content
        for name in DATASETS.keys() - {"ner/en"}:  # The sample data stands in for them.
            if not name.startswith("multisim"):
                monkeypatch.delitem(DATASETS, name)
        monkeypatch.setitem(DATASETS, "ner/en", entities.model_copy(update={"files": unpinned}))
        for folder in ("wikipedia", "ner/en"):
            shutil.rmtree(root / "data" / folder)
        download = dict.fromkeys(("mirror", "datasets_mirror", "opus_mirror"), mirror.url)
        download |= {"contact": CONTACT, "backoff_seconds": 0, "date": "latest"}
        changes = {"data.download": True} | {f"download.{key}": value for key, value in download.items()}
        yield SimpleNamespace(workspace=configure(root, changes), hub=hub, mirror=mirror)


def test_the_whole_run_after_fetch_opens_no_connection(served):
    workspace = served.workspace
    before = command(workspace, "run", "--dry-run")

    command(workspace, "fetch")

    assert not list(workspace.root.glob("lake/*/_delta_log"))
    pins = json.loads((workspace.root / "pretrained-models.json").read_text())
    assert pins == {f"lab/{name}": commit_of(name) for name in ("bert", "deberta", "nllb", "t5", "tagger")}
    assert all(part in before for part in ("GB of dumps", "MB of data sets", "lab/nllb"))
    # Another tool moves the shared cache on, to a commit whose files are not there.
    for ref in (workspace.root.parent / "hub").glob("*/refs/main"):
        ref.write_text("f" * 40)
    with no_network(allowed=(None,)):
        assert "will download nothing" in command(workspace, "run", "--dry-run")
        command(workspace, "fetch")
        assert run(open_workspace(workspace.root)).failures == []
        states = statuses(STAGES, open_workspace(workspace.root))
    assert {status.state for status in states.values()} == {"fresh"}


def test_a_selection_fetches_only_what_it_needs(served):
    command(served.workspace, "fetch", "--select", "stories", "--language", "de")

    assert served.workspace.wiki_files("de")[0].date == "20260101"
    assert {request.path.split("/")[1] for request in served.mirror.requests} == {"dewiki"}
    assert not (served.workspace.root.parent / "hub").exists()


def test_each_fault_gets_one_line_and_the_rest_is_fetched(served, capsys):
    del served.hub.commits[commit_of("bert")]
    served.mirror.files = {path: data for path, data in served.mirror.files.items() if "dewiki" not in path}

    result = CliRunner().invoke(app, ["fetch", "-w", str(served.workspace.root)])

    errors = [line.split(": ")[1] for line in result.stderr.splitlines() if line.startswith("error: ")]
    assert (result.exit_code, errors) == (1, ["lab/bert", "dumps[de]"])
    assert served.workspace.wiki_files("en")
    assert served.workspace.hub.find("lab/nllb")


@pytest.mark.parametrize("has_data", [False, True])
def test_init_counts_dumps_only_without_a_data_folder(tmp_path, empty_hub_cache, has_data):
    options = ["--data-dir", str(SAMPLE_DATA)] * has_data

    said = CliRunner().invoke(app, ["init", str(tmp_path / "w"), *options]).stdout

    assert ("GB of dumps" in said, "GB of models" in said) == (not has_data, True)


def test_a_dry_run_counts_what_is_fitted_and_not_the_baselines(tmp_path, tiny_models):
    workspace = tiny_workspace(tmp_path, tiny_models, **{"experiments.ordering.seeds": [1, 2, 3]})

    said = command(workspace, "run", "--dry-run", "--select", "ordering_model")

    assert said.endswith("The run will download nothing. It will train 3 models.\n")
