"""Stops runs at seeded moments in every stage, and compares the end with an undisturbed run.

python benchmarks/crashes.py [--seed 1] [--small-disk DIR]

The workspace is the tests' own: sample data, tiny stand-ins for the models, and a mirror on loopback.
It is built by two workers, and stopped once in a download and once in every other stage: by kill -9 of the
parent or of the workers, by Ctrl-C, SIGTERM or SIGHUP and, with --small-disk (an empty file system of 100 MB
to 2 GB), by filling that disk under it.
"""

import argparse
import json
import os
import random
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

import psutil

from glotforge.catalogue import open_workspace

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ |= {"HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"}

from glotforge.build.status import all_partitions, statuses
from glotforge.catalogue import STAGES
from glotforge.config.download import DownloadSettings
from glotforge.lake.commits import PartitionId
from tests.support.mirror import CONTACT, Fault, Mirror
from tests.support.processes import Command, preload
from tests.support.workspaces import tiny_workspace

KILL, WORKERS, FULL_DISK = "kill -9", "workers", "full disk"
SIGNALS = {KILL: signal.SIGKILL, "Ctrl-C": signal.SIGINT, "SIGTERM": signal.SIGTERM, "SIGHUP": signal.SIGHUP}
STATUSES = {kind: 128 + number for kind, number in SIGNALS.items()} | {KILL: -9, WORKERS: 1, FULL_DISK: 1}
EXPLANATIONS = {WORKERS: "ended with status -9", FULL_DISK: "disk is full"}
CUT_FILE = "/enwiki/20260101/enwiki-20260101-page_props.sql.gz"
LARGEST_SMALL_DISK = 2 * 2**30
SLOW_IMPORTS = ("glotforge.models.loading", "dagster._core.storage.event_log", "alembic.command")
Moments = dict[str, tuple[float, str]]
"""For each stage, its stop: how many seconds after its first partition starts, and of what kind."""


@dataclass
class Trial:
    """One workspace, stopped again and again until it is built."""

    folder: Path
    stops: Counter[tuple[str, str]] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    download_resumed_at: str = ""


def make_template(folder: Path, mirror: Mirror) -> Path:
    from tests.support import tiny_models as tiny

    models = SimpleNamespace(
        bert=tiny.bert(folder / "bert"),
        tagger=tiny.bert(folder / "tagger", tagger=True),
        deberta=tiny.deberta(folder / "deberta"),
        nllb=tiny.nllb(folder / "nllb"),
    )
    changes = {f"download.{name}": mirror.url for name in DownloadSettings.model_fields if "mirror" in name}
    changes |= {"data.download": True, "download.contact": CONTACT, "download.backoff_seconds": 0}
    workspace = tiny_workspace(folder / "template", models, **changes)
    jargon = [{"tokens": ["Sepsis", "spreads"], "entities": [[0, 1, "general-complex"]], "split": "test"}]
    # The sample lacks this file, and the mirror has only dumps.
    (workspace.data_folder / "readability/medreadme/jargon.json").write_text(json.dumps(jargon))
    dumps = shutil.move(workspace.data_folder / "wikipedia", folder)
    for code in workspace.wikis:
        items = {page: f"Q{page}{ord(code[0])}" for page in range(100_000 if code == "en" else 10)}
        mirror.add_legacy(
            f"{code}wiki", "20260101", [Path(dumps, f"{code}wiki-sample.xml")], page_props=items
        )
    return workspace.root


def hashes_of(folder: Path) -> dict[PartitionId, str]:
    """Of the rows on disk, not those that the commits claim."""
    workspace = open_workspace(folder)
    lake = workspace.lake.pinned()
    return {a: lake.audit(a).content_hash for a in all_partitions(STAGES, workspace) if lake.commit(a)}


def started(line: str) -> str | None:
    """The stage, if this line says that one of its partitions has started."""
    return line.split(":")[0].split("[")[0] if line.endswith(": started") else None


def build(folder: Path) -> Command:
    return Command("run", "-w", folder, "--jobs", 2)


def run_undisturbed(folder: Path) -> dict[str, float]:
    """The seconds that each stage's first partition takes."""
    process, starts, seconds = build(folder), {}, {}
    for line in process:
        name = line.split(":")[0]
        if started(line):
            starts[name] = time.monotonic()
        elif name in starts and ", version " in line:
            seconds.setdefault(name.split("[")[0], time.monotonic() - starts[name])
    if process.wait():
        sys.exit("\n".join(process.lines))
    return seconds


def kill_during_download(trial: Trial, mirror: Mirror, lots: random.Random) -> None:
    """The mirror breaks off at a seeded byte, and the kill comes while the client waits for the rest."""
    mirror.requests.clear()
    cut = round(len(mirror.files[CUT_FILE]) * lots.uniform(0.5, 0.9))
    mirror.fail(CUT_FILE, Fault(cut_after=cut), Fault(delay_seconds=3))
    process = build(trial.folder)
    while len(mirror.gets(CUT_FILE)) < 2 and process.is_running:
        time.sleep(0.05)
    process.send(signal.SIGKILL)
    trial.stops["a download", KILL] += process.wait() == STATUSES[KILL]
    if Command("run", "-w", trial.folder, "--select", "dumps").wait():
        trial.faults.append("the download failed after its kill")
    trial.download_resumed_at = mirror.gets(CUT_FILE)[-1].headers.get("Range", "its start")


def fill(ballast: Path) -> None:
    with suppress(OSError), ballast.open("wb", buffering=0) as file:
        while True:
            file.write(bytes(2**20))


def stop(process: Command, kind: str, ballast: Path, made: list[str]) -> None:
    if kind == FULL_DISK:
        fill(ballast)
    elif kind == WORKERS:
        for worker in process.workers():
            with suppress(psutil.NoSuchProcess):
                worker.kill()
    else:
        process.send(SIGNALS[kind])
    made.append(kind)


def stop_again_and_again(trial: Trial, moments: Moments, good: dict[PartitionId, str]) -> None:
    ballast = trial.folder.with_name("ballast")
    while True:
        process, timer, stage, kind, made = build(trial.folder), None, "", KILL, list[str]()
        for line in process:
            if timer is None and started(line) in moments:
                stage = str(started(line))
                delay, kind = moments.pop(stage)
                timer = threading.Timer(delay, stop, [process, kind, ballast, made])
                timer.start()
            elif made == [WORKERS] and line.endswith(": failed"):  # The run goes on, to the next stop.
                trial.stops[stage, kind] += 1
                timer, made = None, []
        status = process.wait()
        if timer:
            timer.cancel()
            timer.join()
        trial.lines += process.lines
        found = hashes_of(trial.folder)
        # What gathers is rightly made without a partition whose worker was killed, until the next run.
        fresh = [
            one
            for one, state in statuses(STAGES, open_workspace(trial.folder)).items()
            if state.state == "fresh"
        ]
        trial.faults += [f"{a} differs after {kind} in {stage}" for a in fresh if found[a] != good[a]]
        ballast.unlink(missing_ok=True)
        if status == 0:
            trial.faults += [f"{partition} is not fresh at the end" for partition in good.keys() - {*fresh}]
            return
        errors = [line for line in process.lines if line.startswith(("error:", "Traceback"))]
        has_lost_workers = any(line.endswith(": failed") for line in process.lines)
        expected = STATUSES[kind] if made else 1 if has_lost_workers else None
        if status != expected or not all(
            any(why in line for why in EXPLANATIONS.values()) for line in errors
        ):
            trial.faults.append("\n".join([f"exit {status} after {kind} in {stage}:", *process.lines[-12:]]))
            if not made:
                return
        trial.stops[stage, kind] += bool(made)
        print(f"{kind} in {stage}; last fault: {trial.faults[-1:] or 'none'}", file=sys.stderr, flush=True)


def print_table(trial: Trial, partitions: int) -> None:
    print(f"{'stopped in':34}" + "".join(f"{kind:>11}" for kind in STATUSES))
    for place in ("a download", *STAGES):
        print(f"{place:34}" + "".join(f"{trial.stops[place, kind]:>11}" for kind in STATUSES))
    totals = (sum(count for (_, other), count in trial.stops.items() if other == kind) for kind in STATUSES)
    print(f"{'all':34}" + "".join(f"{total:>11}" for total in totals))
    resumed = sum("resuming training" in line for line in trial.lines)
    print(
        f"\n{partitions} partitions, {trial.stops.total()} stops, {len(trial.faults)} faults; "
        f"download resumed at {trial.download_resumed_at}; training resumed {resumed} times"
    )
    print(*trial.faults, sep="\n", end="\n" * bool(trial.faults))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--small-disk", type=Path, metavar="DIR")
    arguments = parser.parse_args()
    if arguments.small_disk and shutil.disk_usage(arguments.small_disk).total > LARGEST_SMALL_DISK:
        parser.error(f"{arguments.small_disk} would be filled, and is over 2 GB. Mount a small tmpfs there.")
    preload(*SLOW_IMPORTS)

    with (
        tempfile.TemporaryDirectory() as scratch,
        tempfile.TemporaryDirectory(dir=arguments.small_disk) as small,
        Mirror() as mirror,
    ):
        template, lots = make_template(Path(scratch), mirror), random.Random(arguments.seed)
        undisturbed = shutil.copytree(template, Path(scratch, "undisturbed"))
        trial = Trial(shutil.copytree(template, Path(small, "stopped")))
        seconds, good = run_undisturbed(undisturbed), hashes_of(undisturbed)
        del seconds["dumps"]  # That one is killed in its download.
        kinds = cycle([WORKERS, *SIGNALS, WORKERS, KILL, *([FULL_DISK] if arguments.small_disk else [])])
        moments = {
            name: (lots.random() * seconds[name], next(kinds))
            for name in lots.sample(list(seconds), len(seconds))
        }
        kill_during_download(trial, mirror, lots)
        stop_again_and_again(trial, moments, good)
        print_table(trial, len(good))
    sys.exit(bool(trial.faults))


if __name__ == "__main__":
    main()
