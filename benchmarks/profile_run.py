"""Builds a profile from scratch, and prints its time, memory and headline scores.

python benchmarks/profile_run.py WORKSPACE --profile cpu --data-dir DIR
"""

import argparse
import json
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from glotforge.catalogue import open_workspace
from glotforge.workspace.creation import create_workspace

HEADLINE_METRICS = {"ordering": ("tau", "pmr"), "ner": ("f1",), "readability": ("pearson",)}


def run_measured(workspace: Path) -> tuple[float, float]:
    """Minutes, and the peak gigabytes resident in the process, its workers and Spark's JVM together."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([Path(sys.executable).with_name("glotforge"), "run", "-w", workspace])
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(
                peak, sum(one.memory_info().rss for one in [process, *process.children(recursive=True)])
            )
        time.sleep(0.5)
    if process.returncode:
        sys.exit(process.returncode)
    return (time.perf_counter() - started) / 60, peak / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path, help="a new folder, which is kept")
    parser.add_argument("--profile", default="cpu")
    parser.add_argument("--data-dir", type=Path)
    arguments = parser.parse_args()

    workspace = open_workspace(create_workspace(arguments.workspace, arguments.profile, arguments.data_dir))
    minutes, gigabytes = run_measured(workspace.root)

    summary = json.loads((workspace.report_folder / "metrics.json").read_text(encoding="utf-8"))
    print(f"\n{minutes:.1f} minutes and {gigabytes:.1f} GB on {psutil.cpu_count()} cores.")
    if summary["model_written_data"]:
        print("These scores are from model-written sample data.")
    print("\n| Experiment | Test set | Items | Metric | Score | 95% interval |\n|---|---|---|---|---|---|")
    for task, metrics in HEADLINE_METRICS.items():
        for row in summary[task]:
            if row["subset"] == "all" and row["metric"] in metrics and row["value"] is not None:
                interval = "" if row["low"] is None else f"{row['low']:.3f} to {row['high']:.3f}"
                cells = [row["experiment"], row["test_set"], f"{row['count']:,}", row["metric"]]
                print(f"| {' | '.join(cells)} | {row['value']:.3f} | {interval} |")


if __name__ == "__main__":
    main()
