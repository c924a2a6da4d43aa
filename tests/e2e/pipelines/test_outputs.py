"""No command's output lands on an input or on what a workspace stores."""

import json
import subprocess

import pytest

from tests.support.workspaces import COMMAND

CONLL = "Ann B-PER\nsleeps O\n\n"
CONVERT = "convert in.conll --format jsonl"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("in.conll", "other.conll"):
        (tmp_path / name).write_text(CONLL)
    return tmp_path


def shell(line):
    return subprocess.run(["bash", "-c", line.format(COMMAND)], capture_output=True, text=True)


def test_standard_output_by_any_name_appends_but_never_to_an_input(folder):
    (folder / "all.jsonl").write_text('{"text": "Earlier."}\n')
    for name in ("/dev/stdout", "/dev/fd/1"):
        assert shell(f"{{}} {CONVERT} -o {name} >> all.jsonl").returncode == 0
    for option in ("", "-o /dev/stdout"):
        assert "is the input" in shell(f"{{}} segment all.jsonl -l en {option} >> all.jsonl").stderr

    earlier, *added = map(json.loads, (folder / "all.jsonl").read_text().splitlines())
    assert (earlier["text"], [row["tokens"] for row in added]) == ("Earlier.", [["Ann", "sleeps"]] * 2)
