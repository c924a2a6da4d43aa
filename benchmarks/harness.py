"""Scores one LLM with glotforge and, from the export, with lm-evaluation-harness, and prints both sides."""

import argparse
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

import tomlkit

from glotforge.catalogue import open_workspace
from glotforge.lake.commits import PartitionId
from glotforge.publish.export.folder import export
from glotforge.publish.releases import state_named
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.folder import Workspace
from pipelines.runner import run

TABLES = {"ordering": "llm_ordering_metrics", "readability": "readability_llm_metrics"}
# It runs in the harness's own environment, where an import of glotforge must fail.
_EVALUATE = """
import json, sys
sys.modules["glotforge"] = None
from lm_eval import simple_evaluate
from lm_eval.tasks import TaskManager
folder, model, arguments, output = sys.argv[1:]
tasks = TaskManager(include_path=folder, include_defaults=False)
options = {"task_manager": tasks, "apply_chat_template": True, "device": "cpu"}
found = simple_evaluate(model, arguments, tasks.all_tags, **options)
with open(output, "w") as file:
    json.dump(found["results"], file)
"""


def scored_workspace(folder: Path, model: dict, puzzles: int, sentences: int, **more: object) -> Workspace:
    """The sample's English stories and rated sentences, with this model's scores."""
    path = create_workspace(folder, "sample") / "glotforge.toml"
    settings = tomlkit.parse(path.read_text(encoding="utf-8")).unwrap()
    # An experiment has to name the languages to test on, and this one needs no model.
    (folder / "length.py").write_text(
        "def rate(rows): return [min(6, 1 + len(r['text']) / 40) for r in rows]"
    )
    length = {
        "task": "readability",
        "architecture": "python",
        "entry": "length.py:rate",
        "test_languages": ["en"],
    }
    settings |= {
        "wikis": ["en"],
        "targets": [],
        "books": {},
        "ingest": {"engine": "local"},
        "spark": {"workers": 1},
        "experiments": {"length": length},
        "readability": {"max_llm_sentences": sentences},
        "llm": {
            "models": {"m": model | {"tasks": list(TABLES)}},
            "max_stories": puzzles,
            "memory_stories": 0,
        },
    }
    path.write_text(tomlkit.dumps(settings | more), encoding="utf-8")
    workspace = open_workspace(folder)
    if failures := run(workspace, assets=list(TABLES.values())).failures:
        sys.exit(str(failures))
    return workspace


def both_sides(
    workspace: Workspace, python: str, model: str, arguments: str
) -> dict[tuple[str, str], tuple[float, float]]:
    """Our figure and the harness's, by task and metric. The export is moved before it is used."""
    written, moved, output = (workspace.root.parent / name for name in ("export", "moved", "results.json"))
    export(state_named("current", workspace, workspace.lake), workspace, written)
    folder = written.rename(moved) / "harness"
    subprocess.run([python, "-c", _EVALUATE, folder, model, arguments, output], check=True, cwd=output.parent)
    ours = {}
    for task, table in TABLES.items():
        for row in workspace.lake.rows(PartitionId(table)):
            if row["experiment"] == "m" and row["subset"] in ("all", "mean"):
                ours[f"glotforge_{task}_{row['test_set']}", row["metric"]] = (
                    math.nan if row["value"] is None else row["value"]
                )
    # A table has no row for `unanswered` where there are none.
    return {
        (task, metric): (ours.get((task, metric), 0), value)
        for task, results in json.loads(output.read_text()).items()
        for key, value in results.items()
        if (metric := key.removesuffix(",none")) != key and not metric.endswith("_stderr")
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", required=True, help="A Python with lm-eval[hf] and rapidfuzz.")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--stories", type=int, default=4)
    parser.add_argument("--sentences", type=int, default=6)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        model = {"model": options.model, "batch_size": 1}
        workspace = scored_workspace(Path(folder, "w"), model, options.stories, options.sentences)
        arguments = f"pretrained={workspace.hub.fetch(options.model).folder},dtype=float32"
        figures = both_sides(workspace, options.python, "hf", arguments)
    print("| Task | Metric | glotforge | Harness |\n|---|---|---:|---:|")
    for (task, metric), (ours, theirs) in figures.items():
        print(f"| `{task}` | {metric} | {ours:.4f} | {theirs:.4f} |")


if __name__ == "__main__":
    main()
