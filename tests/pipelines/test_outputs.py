"""No command's output lands on an input or on what a workspace stores."""

import bz2
import json

import pytest
from typer.testing import CliRunner

import glotforge
from glotforge.catalogue import open_workspace
from glotforge.tasks.readability.annotation.store import RatingStore
from glotforge.util.errors import GlotforgeError
from glotforge.workspace.creation import create_workspace
from pipelines.cli import app
from tests.support import dumps
from tests.support.workspaces import configure

CONLL = "Ann B-PER\nsleeps O\n\n"
CONVERT = "convert in.conll --format jsonl"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("in.conll", "other.conll"):
        (tmp_path / name).write_text(CONLL)
    return tmp_path


def run(line):
    assert CliRunner().invoke(app, line.split(), catch_exceptions=False).exit_code == 0


def refused(folder, line, cause):
    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    before = contents()
    with pytest.raises(GlotforgeError, match=cause):
        run(line)
    assert contents() == before


@pytest.mark.parametrize("output", ["d.bz2", "./sub/../d.bz2", "soft", "hard"])
def test_a_dump_is_not_replaced_by_its_plots(folder, output):
    (folder / "sub").mkdir()
    (folder / "d.bz2").write_bytes(bz2.compress(b"never read"))
    (folder / "soft").symlink_to("d.bz2")
    (folder / "hard").hardlink_to("d.bz2")
    refused(folder, f"extract in.conll d.bz2 -l en -o {output}", "is the input d.bz2")


@pytest.mark.parametrize(
    "line",
    [
        f"{CONVERT} -o in.conll",
        "project other.conll --from en --to de --target in.conll -o in.conll",
        "tag other.conll -l de --english in.conll -o in.conll",
        "score ner in.conll other.conll -o in.conll",
        "score ordering other.conll other.conll --against in.conll -o in.conll",
        "score simplification other.conll other.conll other.conll in.conll -o in.conll",
        "annotate in.conll -l en --export in.conll",
    ],
)
def test_no_input_of_any_command_can_be_its_output(folder, line):
    refused(folder, line, "is the input in.conll")


@pytest.mark.parametrize(
    "name",
    [
        "glotforge.toml",
        "lake/stories/_delta_log/0.json",
        "models/ner/ner/config.json",
        "releases/v1/release.json",
        "annotations/ratings.sqlite",
        "answers/llm.jsonl",
        "languages/de.toml",
        "review/de.xlsx",
        "data/wikipedia/enwiki.xml.bz2",
        "data/plots/en.jsonl",
    ],
)
def test_nothing_that_a_workspace_keeps_can_be_an_output(folder, name):
    kept = open_workspace(create_workspace(folder / "w", "cpu")).root / name
    if not kept.exists():
        kept.parent.mkdir(parents=True)
        kept.write_text("kept")
    (folder / "link").symlink_to(kept)
    for line in (f"{CONVERT} -o w/{name}", f"{CONVERT} -o link", "diff v1 -w w -o link"):
        refused(folder, line, "which a workspace keeps")
    refused(folder, f"annotate in.conll -w w --export w/{name}", "which a workspace keeps")


def test_the_python_function_keeps_its_inputs_and_the_stores_too(folder):
    create_workspace(folder, "cpu")
    for output in ("in.conll", "other.conll", "glotforge.toml"):
        with pytest.raises(GlotforgeError, match=f"The output {output}"):
            glotforge.project_file("in.conll", "en", "de", onto="other.conll", output=output)


def test_ratings_kept_in_a_folder_that_is_no_workspace_cannot_be_an_output(folder):
    RatingStore(folder).prepare([])
    for line in ("annotate in.conll -l en --export", f"{CONVERT} -o"):
        refused(folder, f"{line} annotations/ratings.sqlite", "which a workspace keeps")


def test_stores_and_dumps_outside_the_workspaces_folder_are_kept_too(folder):
    for name in ("big/releases/v1", "data/wikipedia"):
        (folder / name).mkdir(parents=True)
    for name in ("data/wikipedia/enwiki-1.xml", "own.xml"):
        (folder / name).write_bytes(dumps.xml(dumps.film(1)))
    create_workspace(folder / "w", "cpu", folder / "data")
    configure(folder / "w", {"data.dumps": {"de": [str(folder / "own.xml")]}})
    (folder / "w/releases").symlink_to(folder / "big/releases")

    for output in ("big/releases/v1/new.txt", "data/wikipedia/enwiki-1.xml", "own.xml"):
        refused(folder, f"-w w {CONVERT} -o {output}", "which a workspace keeps")
    for line in ("export w/releases/v1/out -w w", "init w/lake/inner"):
        refused(folder, line, "which a workspace keeps")
    for output in ("w/mine.jsonl", "data/mine.jsonl") * 2:
        run(f"-w w {CONVERT} -o {output}")
        assert json.loads((folder / output).read_text())["tokens"] == ["Ann", "sleeps"]


def test_a_releases_folder_takes_no_language_and_no_ratings(folder):
    (open_workspace(create_workspace(folder / "v1", "cpu")).root / "release.json").write_text(
        '{"pretrained_models": {}}'
    )
    for line in ("add-language uk -w v1", "annotate in.conll -l en -w v1"):
        refused(folder, line, "which never changes")
    refused(folder, f"{CONVERT} -o v1/new.jsonl", "which a workspace keeps")


@pytest.mark.parametrize("name", ["reports/index.html", "models/ner/ner/model.bin"])
def test_init_refuses_a_folder_whose_files_a_run_would_replace(folder, name):
    (folder / name).parent.mkdir(parents=True)
    (folder / name).write_text("mine")
    refused(folder, "init . --profile sample", "which a run would write over")


def test_json_lines_gain_fields_in_place(folder):
    (folder / "rows.jsonl").write_text('{"text": "One. Two.", "size": 1.50}\n\n')
    for _ in range(2):
        run("segment rows.jsonl -l en -o rows.jsonl")
        row = json.loads((folder / "rows.jsonl").read_text())
        assert row == {"text": "One. Two.", "size": 1.5, "sentences": ["One.", "Two."]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.csv", "Survey of 2020\nid,text\n1,One.\n"),
        ("rows.txt", "One.\n\nTwo.\n"),
        ("rows.json", '[{"text": "One."}]'),
        ("rows.jsonl", '{"Text": "One."}'),
        ("rows.jsonl", '{"text": "One.", "score": NaN}'),
        ("rows.jsonl", '{"text": "One.", "score": 0.12345678901234567890123}'),
        ("rows.jsonl", '{"text": "One.", "note": "a", "note": "b"}'),
        ("rows.jsonl", '{"text": "One. Two.", "sentences": ["As", "I cut it"]}'),
    ],
)
def test_rows_are_not_written_in_place_if_anything_would_be_lost(folder, name, content):
    (folder / name).write_text(content)
    refused(folder, f"segment {name} -l en -o {name}", "is the input")
