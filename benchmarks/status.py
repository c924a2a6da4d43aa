"""Times `glotforge status` and a `run` with nothing stale, on a workspace that is built.

    python benchmarks/status.py WORKSPACE

Each is a new process, as a user would start it. An interpreter that only imports PyArrow's Parquet reader
is timed in turn with them, to tell a slow machine from a slow command.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

from glotforge.build.status import statuses
from glotforge.catalogue import STAGES, open_workspace


def timed(command: list[str]) -> tuple[float, float]:
    """Wall and CPU seconds. Python may keep its bytecode, as it does for an installed package."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=environment)
    wall, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace")
    parser.add_argument("--repeats", type=int, default=7)
    arguments = parser.parse_args()
    glotforge = [str(Path(sys.executable).with_name("glotforge")), "-w", arguments.workspace]
    states = statuses(STAGES, open_workspace(arguments.workspace))
    fresh = sum(status.state == "fresh" for status in states.values())
    commands = {
        "import pyarrow.parquet": [sys.executable, "-c", "import pyarrow.parquet"],
        "status": [*glotforge, "status"],
        **({"run": [*glotforge, "run"]} if fresh == len(states) else {}),
    }
    rounds = [list(map(timed, commands.values())) for _ in range(arguments.repeats + 1)][1:]
    print(f"{len(states)} partitions, {fresh} fresh. Medians of {arguments.repeats}.")
    print("| Command | Wall, s | CPU, s |\n|---|---|---|")
    for name, times in zip(commands, zip(*rounds, strict=True), strict=True):
        wall, cpu = map(statistics.median, zip(*times, strict=True))
        print(f"| `{name}` | {wall:.2f} | {cpu:.2f} |")
    started = time.process_time()
    statuses(STAGES, open_workspace(arguments.workspace))
    print(f"Asked again in one process, as the sensor does: {time.process_time() - started:.2f} CPU s.")


if __name__ == "__main__":
    main()
