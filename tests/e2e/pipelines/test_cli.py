import json
import signal
import subprocess
import sys
from functools import partial

import pytest
from typer.testing import CliRunner

from glotforge.lake.commits import PartitionId
from glotforge.workspace.creation import SAMPLE_DATA
from pipelines.cli import app
from pipelines.runner import run
from tests.support.workspaces import COMMAND, glotforge, lake_of


def output_of(*arguments):
    """In this process, which has the models' libraries loaded already."""
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def rows_of(*arguments):
    return [json.loads(line) for line in output_of(*arguments).splitlines()]


def test_help_imports_nothing_heavy():
    check = "import sys, pipelines.cli; print({'dagster', 'torch', 'pyarrow', 'pydantic'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run"], "is not a workspace"),
        (["init", "w", "--profile", "gpu"], "Choose one of cpu, masakhaner, paper, sample"),
        (["init", "w", "--data-dir", "absent"], "absent is not a folder"),
        (["segment", "in.txt"], "Missing option '--language'"),
        (["init", "w[1]"], "has '[' in its path"),
        (["segment", "absent.txt", "--language", "en"], "absent.txt"),
        (["extract", "absent.xml", "--language", "xx"], "no language file for 'xx'"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_nothing_behind(tmp_path, arguments, message):
    result = glotforge(*arguments, cwd=tmp_path)

    assert result.returncode in (1, 2)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert message in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_init_run_and_status_in_a_folder_with_its_own_assets(tmp_path):
    for package in ("assets", "resources"):
        (tmp_path / f"{package}.py").write_text("raise SystemExit('the wrong module')")
    assert glotforge("init", ".", "--profile", "sample", cwd=tmp_path).returncode == 0

    ran = glotforge("run", "--select", "narratives", "--language", "de", cwd=tmp_path)

    assert ran.returncode == 0, ran.stderr
    records = {
        (r["asset"], r["language"]): r for r in json.loads(output_of("-w", tmp_path, "status", "--json"))
    }
    assert [records["narratives", "de"][key] for key in ("version", "rows", "state")] == [1, 13, "fresh"]
    assert records["narratives", "en"]["reasons"] == ["never built"]
    assert "narratives de 1 13 fresh" in " ".join(output_of("status", "-w", tmp_path).split())


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_run_leaves_readable_tables_and_no_lock(workspace, stop, status):
    arguments = [COMMAND, "run", "-w", workspace.root, "--force"]
    # As in a terminal, even when the tests are a background job.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as process:
        assert any("narratives[de]" in line for line in process.stderr)
        process.send_signal(stop)
        process.communicate()
    assert process.returncode == status

    outcome = run(workspace, assets=["stories"], force=True)

    assert outcome.failures == []
    assert [lake_of(workspace).audit(partition).rows for partition in outcome.built] == [12, 73, 12]


def test_extract_and_segment(tmp_path):
    plots = rows_of("extract", SAMPLE_DATA / "wikipedia" / "dewiki-sample.xml", "--language", "de")
    (tmp_path / "in.csv").write_text("ID;Text\n7;Dr. Lee left. It rained.\n")

    assert (len(plots), list(plots[0])) == (13, ["page_id", "title", "heading", "text", "sentences"])
    assert rows_of("segment", tmp_path / "in.csv", "--language", "EN") == [
        {"ID": "7", "text": "Dr. Lee left. It rained.", "sentences": ["Dr. Lee left.", "It rained."]}
    ]


def test_segment_uses_a_workspaces_own_language_file(workspace, tmp_path):
    (workspace.root / "languages").mkdir()
    afrikaans = 'code = "af"\nname = "Afrikaans"\n[segmentation]\nprefixes = "mevr"\n'
    (workspace.root / "languages" / "af.toml").write_text(afrikaans)
    (tmp_path / "in.txt").write_text("Daar is mevr. Smit. Sy lag.\n")

    (row,) = rows_of("segment", tmp_path / "in.txt", "--language", "af", "-w", workspace.root)

    assert row["sentences"] == ["Daar is mevr. Smit.", "Sy lag."]


def test_translate_works_sentence_by_sentence_and_names_failures(workspace, tmp_path, caplog):
    texts = ["Rain falls. Ann sees the sea.", "", "a" * 500]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))

    rows = rows_of("translate", tmp_path / "in.jsonl", "--from", "en", "--to", "fr", "-w", workspace.root)

    assert [row["translation"] for row in rows] == ["Il pleut. Anne voit la mer.", "", None]
    assert "Text 3 has no translation" in caplog.text


def test_project_ignores_the_targets_labels_and_score_reads_the_result(workspace, tmp_path):
    source, target, result = (tmp_path / name for name in ("en.conll", "de.conll", "out.conll"))
    source.write_text("Ann B-PER\nsees O\nthe O\nsea O\n. O\n")
    target.write_text("Anna B-PER\nsieht O\ndas O\nMeer B-LOC\n. O\n")

    output_of(
        "project",
        source,
        "--from",
        "en",
        "--to",
        "de",
        "--target",
        target,
        "-w",
        workspace.root,
        "-o",
        result,
    )

    assert result.read_text() == "Anna B-PER\nsieht O\ndas O\nMeer O\n. O\n\n"
    (scores,) = rows_of("score", "ner", target, result, "--json")
    assert (scores["precision"], scores["recall"]) == (1, 0.5)
    assert "f1        0.666667" in output_of("score", "ner", target, result)


def test_rate_and_order_agree_with_the_pipeline(built_workspace, tmp_path):
    lake, where = lake_of(built_workspace), ("-w", built_workspace.root)
    story, score = (
        lake.sorted_rows(PartitionId(asset, "en"))[0] for asset in ("stories", "readability_scores")
    )
    row = {"id": "a", "text": " ".join(story["sentences"]), "sentences": story["sentences"]}
    (tmp_path / "in.jsonl").write_text(json.dumps(row))

    (rated,) = rows_of("rate", tmp_path / "in.jsonl", "--language", "en", *where)
    output_of("order", tmp_path / "in.jsonl", "--model", "ordering", *where, "-o", tmp_path / "out.jsonl")

    assert rated == {
        **row,
        "readability": pytest.approx(score["readability"], abs=0.002),
        "cefr": score["cefr"],
    }
    assert sorted(json.loads((tmp_path / "out.jsonl").read_text())["order"]) == list(
        range(len(story["sentences"]))
    )
    assert "tau       1.0000" in output_of(
        "score", "ordering", tmp_path / "out.jsonl", tmp_path / "out.jsonl"
    )
