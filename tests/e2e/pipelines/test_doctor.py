import pickle
from functools import partial

import pytest
from typer.testing import CliRunner

from glotforge.api import doctor
from glotforge.build.machine_checks import model_check
from glotforge.build.status import all_partitions, inputs_of
from glotforge.catalogue import STAGES, open_workspace
from glotforge.workspace.creation import PROFILES, create_workspace
from pipelines.cli import app
from tests.support.llm_server import KEY, LlmServer
from tests.support.workspaces import configure, snapshot, tiny_workspace

MINE = """
def order(inputs):
    return [list(range(len(row["sentences"]))) for row in inputs]

def rate(inputs):
    return 1 / 0

def translate(sentences, source, target):
    return [sentence.upper() for sentence in sentences]
"""


def examined(workspace):
    """The exit status, and each line's state and detail by its name."""
    result = CliRunner().invoke(app, ["doctor", "-w", str(workspace.root)], catch_exceptions=False)
    lines = [(line[:8].strip(), *line[9:].split(": ", 1)) for line in result.stdout.splitlines()]
    assert len({name for _, name, _ in lines}) == len(lines)
    return result.exit_code, {name: (state, detail) for state, name, detail in lines}


def experiment(name, task, **keys):
    return {f"experiments.{name}": {"task": task, **keys}}


def test_a_sound_workspace_passes_and_is_left_as_it_was(tmp_path, tiny_models, monkeypatch):
    monkeypatch.setenv("TEST_KEY", KEY)
    with LlmServer(lambda _: "yes") as server:
        changes = server.settings("chat", ["ordering"]) | {"llm.models.chat.key_variable": "TEST_KEY"}
        changes |= experiment("mine", "ordering", architecture="python", entry="mine.py:order")
        changes |= experiment("theirs", "ner", architecture="published", encoder=str(tiny_models.tagger))
        changes |= {"translators.loud": {"function": "mine.py:translate", "targets": ["fr"]}}
        workspace = tiny_workspace(
            tmp_path, tiny_models, **changes, **{"projection.tuning": {"batch_size": 2}}
        )
        (tmp_path / "mine.py").write_text(MINE)
        before = snapshot(tmp_path)

        status, lines = examined(workspace)
        doctor.perform(tmp_path, "language model chat")

    assert (status, {name: line for name, line in lines.items() if line[0] == "FAILED"}) == (0, {})
    passed = {name: detail for name, (state, detail) in lines.items() if state == "ok"}
    assert {f"experiment {name}" for name in workspace.settings.experiments} < passed.keys()
    assert {"disk", "lake", "device", "wiki ja", "projection by codec", "tuning on markers"} < passed.keys()
    assert passed["experiment ordering"].endswith("trained on 16 examples, answered 1")
    assert "'ANN SEES THE SEA.'" in passed["translator en to fr"]
    assert [request["headers"]["Authorization"] for request in server.requests] == [f"Bearer {KEY}"] * 2
    kept = ("cache/ctranslate2/", "cache/checksums/", "answers/.")
    assert {name: file for name, file in snapshot(tmp_path).items() if not name.startswith(kept)} == before


def test_each_fault_is_named_and_the_rest_is_still_tried(tmp_path, tiny_models, monkeypatch):
    create_workspace(tmp_path, "sample")
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "answers.csv").write_text("name,score\na,1\n")
    (dump := tmp_path / "data/wikipedia/dewiki-sample.xml").write_bytes(dump.read_bytes()[:-2000])
    (tmp_path / "data/ner/fr/test.txt").write_bytes(b"%PDF-1.7")
    (broken := tmp_path / "broken").mkdir()
    for path in tiny_models.tagger.iterdir():
        (broken / path.name).write_bytes(path.read_bytes()[: 200 if path.suffix == ".safetensors" else None])
    monkeypatch.setenv("TEST_KEY", KEY)
    with LlmServer(lambda _: (401, {}, b"{}")) as server:
        changes = {
            "experiments": {},
            "wikis": ["de", "en"],
            "targets": ["de", "ja"],
            "ingest.engine": "local",
        }
        changes |= {"readability.transfer": [], "ner.transfer.languages": [], "ner.tagger": str(broken)}
        changes |= {"translation.model": str(tiny_models.nllb), "projection.aligner": "./absent"}
        changes |= server.settings("chat", ["ordering"]) | {"llm.models.chat.key_variable": "TEST_KEY"}
        changes |= experiment("mine", "readability", architecture="python", entry="mine.py:rate")
        changes |= experiment("file", "ordering", architecture="predictions", path="answers.csv")

        status, lines = examined(configure(tmp_path, changes))

    causes = {
        "./absent": "is not a model's folder",
        "wiki de": "dewiki-sample.xml",
        "entities in fr": "a PDF document",
        f"tagger {broken}": "cannot be loaded",
        "translator en to ja": "does not translate en to ja",
        "language model chat": "refused the key",
        "experiment mine": "at line 6 (ZeroDivisionError",
        "experiment file": "answers.csv",
    }
    failed = {name: detail for name, (state, detail) in lines.items() if state == "FAILED"}
    assert (status, failed.keys()) == (1, causes.keys())
    assert all(cause in failed[name] for name, cause in causes.items()), failed
    assert lines["projection by align"] == ("skipped", "It needs ./absent.")
    assert [lines[name][0] for name in ("wiki en", "translator en to de")] == ["ok", "ok"]


@pytest.mark.parametrize("profile", sorted(path.stem for path in PROFILES.glob("*.toml")))
def test_every_model_and_experiment_of_a_profile_has_one_check(tmp_path, profile):
    workspace = open_workspace(create_workspace(tmp_path, profile))

    checks = doctor.checks_of(workspace)

    names = [check.name for check in checks]
    assert len(set(names)) == len(names)
    assert not [name for name in names if name.startswith("settings of")]
    assert {f"experiment {name}" for name in workspace.settings.experiments} <= set(names)
    declared = [inputs_of(STAGES, one, workspace).models for one in all_partitions(STAGES, workspace)]
    assert set().union(*declared) <= set().union(*(check.models for check in checks))


def test_a_gpu_that_pytorch_cannot_use_fails_in_a_process_of_its_own(tmp_path, monkeypatch):
    create_workspace(tmp_path, "sample")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "GPU-00000000")

    verdict = pickle.loads(pickle.dumps(partial(doctor.perform, tmp_path, "GPU GPU-00000000")))()

    assert verdict.state == "FAILED"
    assert "cannot use the GPU GPU-00000000" in verdict.detail


def test_a_disk_too_small_for_the_dumps_fails_before_anything_is_downloaded(tmp_path, monkeypatch):
    workspace = open_workspace(create_workspace(tmp_path, "paper"))
    usage = doctor.shutil.disk_usage(tmp_path)._replace(free=20 * 10**9)
    monkeypatch.setattr(doctor.shutil, "disk_usage", lambda _: usage)

    name, state, detail = next(doctor.examine(workspace, executor=None))

    assert (name, state) == ("disk", "FAILED")
    assert "20.0 GB free" in detail


@pytest.mark.parametrize("kind", ["bert", "nllb"])
def test_a_model_that_no_task_tries_is_run_alone(tmp_path, tiny_models, kind):
    workspace = open_workspace(create_workspace(tmp_path, "sample"))

    said = model_check(str(getattr(tiny_models, kind))).attempt(workspace)

    assert said.startswith({"bert": "bert, ", "nllb": "m2m_100, "}[kind])
