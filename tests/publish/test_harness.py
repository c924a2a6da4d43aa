"""The tasks for lm-evaluation-harness. tests/e2e runs them with the harness itself."""

import json
import sys

import pytest

from glotforge.llm.replies import CUT_OFF
from glotforge.publish.export.harness import scoring
from glotforge.publish.export.harness.vendoring import vendored
from tests.support.commands import command


def tasks_in(folder):
    return sorted(path.stem.removeprefix("glotforge_") for path in folder.glob("harness/*.yaml"))


def test_the_copied_code_imports_nothing_that_the_harness_lacks_but_rapidfuzz():
    lines = (line.split() for source in vendored(scoring.__name__).values() for line in source.splitlines())

    imported = {words[1].partition(".")[0] for words in lines if words[:1] in (["import"], ["from"])}

    assert imported - sys.stdlib_module_names <= {"glotforge_scoring", "numpy", "scipy", "regex", "rapidfuzz"}


def test_ordering_replies_are_scored_as_worked_out_by_hand():
    sentences, kind = ["Cats purr loudly.", "A dog barks at night.", "Birds sing."], scoring.KINDS["ordering"]
    puzzle = {"story_id": "s", "sentences": sentences, "order": [1, 2, 0], "seed": 1}
    replies = ["\n".join(sentences[n] for n in order) for order in ([1, 2, 0], [2, 1, 0])] + ["again " * 90]

    answers = [
        kind.read(puzzle | {"story_id": str(n)}, scoring.reply_in(text, 100))
        for n, text in enumerate(replies)
    ]

    # A perfect order, one swap in three sentences, and a reply that ran to the limit.
    assert answers[2]["problem"] == CUT_OFF
    figures = {metric: scoring.aggregate(kind, metric, answers) for metric in kind.metrics}
    assert figures == pytest.approx(
        {"tau": (1 + 1 / 3) / 3, "pmr": 100 / 3, "parse_error_rate": 0, "unanswered": 1}
    )


def test_rated_sentences_that_are_not_the_samples_are_written_only_when_asked_for(stored, tmp_path):
    folder = stored.data_folder / "readability/readmepp/hi"
    folder.mkdir()
    (folder / "readme_hi_test.csv").write_text("Sentence,Rating\nA closed sentence.,2\nAnother one.,3\n")
    settings = stored.root / "glotforge.toml"
    experiment = 'task = "readability"\narchitecture = "frozen-ridge"\nencoder = "e"\ndata = ["hi"]'
    settings.write_text(f"{settings.read_text()}\n[experiments.hindi]\n{experiment}\n")

    command(stored, "export", tmp_path / "open")
    command(stored, "export", tmp_path / "all", "--include-restricted")

    assert "readability_en" in tasks_in(tmp_path / "open")
    assert set(tasks_in(tmp_path / "all")) - set(tasks_in(tmp_path / "open")) >= {"readability_hi"}
    assert not any(b"A closed" in path.read_bytes() for path in (tmp_path / "open").rglob("*.*"))
    assert (
        "| `glotforge_readability_hi` | 2 | Restricted, so left out |"
        in (tmp_path / "open/README.md").read_text()
    )
    assert "not known to allow redistribution.**" in (tmp_path / "all/README.md").read_text()
    rows = map(json.loads, (tmp_path / "all/harness/glotforge_readability_hi.jsonl").read_text().splitlines())
    assert sorted((row["rating"], row["prompt"].count("Rating:")) for row in rows) == [(2, 6), (3, 6)]


def test_a_test_file_that_changed_since_the_release_gives_no_task(stored, tmp_path):
    command(stored, "release", "v1", "--allow-stale")
    path = stored.data_folder / "readability/readmepp/en/readme_en_test.csv"
    path.write_text("Sentence,Rating\nA new one.,2\n")

    command(stored, "export", tmp_path / "out", "--release", "v1", "--include-restricted")

    assert "readability_en" not in tasks_in(tmp_path / "out")


def test_the_tables_are_exported_though_the_data_folder_is_gone(stored, tmp_path, caplog):
    stored.data_folder.rename(tmp_path / "elsewhere")

    command(stored, "export", tmp_path / "out")

    assert (tmp_path / "out/jsonl/stories/de/train.jsonl").is_file() and tasks_in(tmp_path / "out") == []
    assert "no readability tasks" in caplog.text
