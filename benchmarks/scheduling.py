"""How well partitions share a machine.

python benchmarks/scheduling.py workers
    Four real trainings on the sample data, with one worker and with two. It needs two idle cores.
python benchmarks/scheduling.py graph [--seed 1] [--minute 1.5]
    The `paper` profile's graph on 8 slots, through Dagster. Its stages are stand-ins that sleep for a seeded
    time, which the scheduler is not told; each of their minutes takes --minute seconds.
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tomlkit

from glotforge.api.worker import Built
from glotforge.build.plan import make_plan
from glotforge.build.status import inputs_of
from glotforge.catalogue import STAGES, open_workspace
from glotforge.executors.calls import Executor
from glotforge.executors.capacity import DOWNLOADS, Capacity
from glotforge.workspace.creation import create_workspace
from pipelines.recording import build_and_record

SLOTS = 8
MINUTES = {"trains": (10, 40), "device": (1, 10), "spark": (1, 6), "download": (1, 6), "core": (0.1, 1)}
COMMAND = Path(sys.executable).with_name("glotforge")


def edit(folder: Path, **tables: object) -> None:
    path = folder / "glotforge.toml"
    path.write_text(tomlkit.dumps(tomlkit.parse(path.read_text()).unwrap() | tables))


def timed_run(folder: Path, *options: str) -> float:
    started = time.monotonic()
    subprocess.run([COMMAND, "run", "-w", folder, *options], check=True, capture_output=True)
    return time.monotonic() - started


def workers(scratch: Path) -> None:
    template = create_workspace(scratch / "template", "sample")
    tagger = tomlkit.parse((template / "glotforge.toml").read_text()).unwrap()["experiments"]["ner"]
    experiments = {"ner": tagger | {"data": ["gold"], "seeds": [1, 2, 3, 4]}}
    edit(
        template, wikis=[], targets=[], ner={"max_tagged_stories": 0}, readability={}, experiments=experiments
    )
    timed_run(template, "--select", "ner_source")
    print("| Workers | Threads each | Seconds | Against the first | Same weights as the first |")
    print("|---:|---:|---:|---:|---|")
    first = None
    for jobs, threads in ((1, 1), (2, 1), (1, 2)):
        folder = shutil.copytree(template, scratch / f"{jobs}-{threads}")
        edit(folder, compute={"threads": threads})
        seconds = timed_run(folder, "--select", "ner_model", "--jobs", str(jobs))
        commits = open_workspace(folder).lake.commits()
        weights = {one: commit.artifacts for one, commit in commits.items() if one.asset == "ner_model"}
        assert len(weights) == 4
        first = first or (seconds, weights)
        print(f"| {jobs} | {threads} | {seconds:.0f} | {seconds / first[0]:.2f} | {weights == first[1]} |")


class Sleeper(Executor):
    def __init__(self, seconds: dict[str, float]) -> None:
        super().__init__(
            Capacity(SLOTS, {"device": SLOTS, "spark": 1, "download": DOWNLOADS, "core": SLOTS}, 1)
        )
        self.seconds, self.called = seconds, []

    def call(self, call, watcher):
        self.called.append(call.name)
        time.sleep(self.seconds[call.name])
        return Built()


def graph(scratch: Path, seed: int, minute: float) -> None:
    workspace, lots = open_workspace(create_workspace(scratch, "paper")), random.Random(seed)
    plan = make_plan(STAGES, workspace, (), (), force=False)
    seconds, ends = {}, {}
    for partition in plan.steps:
        stage = STAGES[partition.asset]
        seconds[str(partition)] = minute * lots.uniform(
            *MINUTES["trains" if stage.trains else stage.occupies]
        )
        start = max((ends[other] for other in inputs_of(STAGES, partition, workspace).partitions), default=0)
        ends[partition] = start + seconds[str(partition)]
    path, share = max(ends.values()), sum(seconds.values()) / SLOTS

    started, executor = time.monotonic(), Sleeper(seconds)
    outcome = build_and_record(workspace, plan, executor, None, {})
    taken = time.monotonic() - started

    assert not outcome.failures and sorted(executor.called) == sorted(seconds), outcome.failures
    trainings = sum(STAGES[partition.asset].trains for partition in plan.steps)
    print(f"{len(seconds)} partitions, {trainings} of which train")
    print(f"critical path {path:.0f} s; work / {SLOTS} {share:.0f} s; taken {taken:.0f} s")
    print(f"against the better bound: {taken / max(path, share):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=["workers", "graph"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minute", type=float, default=1.5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.part == "workers":
            workers(Path(scratch))
        else:
            graph(Path(scratch), arguments.seed, arguments.minute)


if __name__ == "__main__":
    main()
