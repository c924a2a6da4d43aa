import json

import glotforge
from glotforge.api.tables import read_table
from glotforge.publish.export import EXPORTED
from tests.support.commands import command
from tests.support.network import no_network


def left_out(folder):
    counts = {}
    for part in json.loads((folder / "manifest.json").read_text())["left_out"]:
        counts[part["table"]] = counts.get(part["table"], 0) + part["rows"]
    return counts


def test_datasets_loads_every_table_of_a_whole_benchmark_offline(built_workspace, tmp_path, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    out, options = tmp_path / "out", {"cache_dir": str(tmp_path / "cache")}
    command(built_workspace, "export", out)
    rows = json.loads((out / "manifest.json").read_text())["rows"]

    with no_network():
        loaded = {name: datasets.load_dataset(str(out), name, **options) for name in rows}
        german = datasets.load_dataset(str(out), "stories-de", **options)

    assert left_out(out) == {}
    assert {"stories", "ordering_puzzles", "ner_silver", "translations"} <= set(rows) <= set(EXPORTED)
    for name, splits in loaded.items():
        assert sum(splits.num_rows.values()) == len(read_table(name, workspace=built_workspace.root)), name
    assert {split: set(part["split"]) for split, part in german.items()} == {s: {s} for s in german}
    assert sum(german.num_rows.values()) == 12
    puzzles = out / "jsonl/ordering_puzzles/en/test.jsonl"
    assert glotforge.score_ordering(puzzles, puzzles)["pmr"] == 100
