"""Stops runs at seeded moments in every stage, and compares the end with an undisturbed run.

python benchmarks/crashes.py [--seed 1] [--small-disk DIR]

The workspace is the tests' own: sample data, tiny stand-ins for the models, and a mirror on loopback.
Two copies are built side by side, and each gets kill -9 in a download and in every other stage. The first
gets a second kill where it translates or trains. The second also gets Ctrl-C and, with --small-disk (an empty
file system of 100 MB to 2 GB), has that disk filled under it.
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
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace

from glotforge.catalogue import open_workspace

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ |= {"HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"}

from glotforge.build.status import all_partitions
from glotforge.catalogue import STAGES
from glotforge.config.download import DownloadSettings
from glotforge.lake.commits import PartitionId
from glotforge.util.result_cache import ResultCache
from tests.support.mirror import CONTACT, Fault, Mirror
from tests.support.processes import Command, preload
from tests.support.workspaces import tiny_workspace

KILL, CTRL_C, FULL_DISK = "kill -9", "Ctrl-C", "full disk"
STATUSES = {KILL: -9, CTRL_C: 130, FULL_DISK: 1}
STORED = "  stored results: "
CUT_FILE = "/enwiki/20260101/enwiki-20260101-page_props.sql.gz"
LARGEST_SMALL_DISK = 2 * 2**30
OTHER_STOPS = 4  # Of each kind that is not a kill.
SLOW_IMPORTS = (
    *(
        "torch._dynamo",
        "ctranslate2.converters",
        "glotforge.models.training",
        "scipy.stats",
        "pandas",
        "nltk",
    ),
    *(
        f"transformers.models.{name}.modeling_{name}"
        for name in ("auto", "bert", "deberta_v2", "m2m_100", "t5")
    ),
    *("transformers.models.auto.tokenization_auto", "dagster._core.storage.event_log", "alembic.command"),
)
Moments = dict[str, list[tuple[float, str]]]
"""For each stage, its stops: how many seconds after its start, and of what kind."""


@dataclass
class Trial:
    """One workspace, stopped again and again until it is built."""

    folder: Path
    stops: Counter[tuple[str, str]] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    download_resumed_at: str = ""

    @property
    def results(self) -> int:
        """How many translations and projections were computed and stored, over all its runs."""
        return sum(int(line.removeprefix(STORED)) for line in self.lines if line.startswith(STORED))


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


def run_undisturbed(trial: Trial) -> dict[str, float]:
    """The seconds that each stage takes."""
    process = Command("run", "-w", trial.folder)
    starts = {line: time.monotonic() for line in process if line in STAGES}
    if process.wait():
        sys.exit("\n".join(process.lines))
    trial.lines += process.lines
    ends = [*starts.values(), time.monotonic()][1:]
    return {name: end - start for (name, start), end in zip(starts.items(), ends, strict=True)}


def kill_during_download(trial: Trial, mirror: Mirror, lots: random.Random) -> None:
    """The mirror breaks off at a seeded byte, and the kill comes while the client waits for the rest."""
    mirror.requests.clear()
    cut = round(len(mirror.files[CUT_FILE]) * lots.uniform(0.5, 0.9))
    mirror.fail(CUT_FILE, Fault(cut_after=cut), Fault(delay_seconds=3))
    process = Command("run", "-w", trial.folder)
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


def draw_moments(seconds: dict[str, float], other_kinds: list[str], lots: random.Random) -> list[Moments]:
    names = [name for name in seconds if name != "dumps"]  # That one is killed in its download.
    long = [name for name in names if STAGES[name].trains or STAGES[name].kind == "targets"]
    others = other_kinds * OTHER_STOPS
    first = [(name, KILL) for name in (*names[::2], *long)]
    second = [(name, KILL) for name in names[1::2]]
    second += zip(lots.sample(names[::2], len(others)), others, strict=True)
    return [
        {
            name: sorted((lots.random() * seconds[name], kind) for at, kind in stops if at == name)
            for name in names
        }
        for stops in (first, second)
    ]


def stop_again_and_again(trial: Trial, moments: Moments, good: dict[PartitionId, str]) -> None:
    ballast = trial.folder.with_name("ballast")
    while True:
        process, timer, stage, kind = Command("run", "-w", trial.folder), None, "", KILL
        for line in process:
            stage = line if line in STAGES else stage
            if moments.get(line) and timer is None:
                delay, kind = moments[line].pop(0)
                number = signal.SIGKILL if kind == KILL else signal.SIGINT
                timer = threading.Timer(
                    delay, *((fill, [ballast]) if kind == FULL_DISK else (process.send, [number]))
                )
                timer.start()
        status = process.wait()
        if timer:
            timer.cancel()
            timer.join()
        trial.lines += process.lines
        found = hashes_of(trial.folder)
        trial.faults += [f"{a} differs after {kind} in {stage}" for a in found if found[a] != good[a]]
        ballast.unlink(missing_ok=True)
        if status == 0:
            trial.faults += [f"{partition} was never built" for partition in good.keys() - found.keys()]
            return
        trial.stops[stage, kind] += 1
        print(f"{kind} in {stage}; last fault: {trial.faults[-1:] or 'none'}", file=sys.stderr, flush=True)
        errors = [line for line in process.lines if line.startswith(("error:", "Traceback"))]
        is_explained = len(errors) == 1 and "disk is full" in errors[0] if kind == FULL_DISK else not errors
        if timer is None or status != STATUSES[kind] or not is_explained:
            trial.faults.append("\n".join([f"exit {status} after {kind} in {stage}:", *process.lines[-12:]]))
            if timer is None:
                return


def print_table(trials: list[Trial], undisturbed: Trial, partitions: int) -> None:
    stops = sum((trial.stops for trial in trials), Counter())
    print(f"{'stopped in':26}" + "".join(f"{kind:>11}" for kind in STATUSES))
    for place in ("a download", *STAGES):
        print(f"{place:26}" + "".join(f"{stops[place, kind]:>11}" for kind in STATUSES))
    print(
        f"{'all':26}"
        + "".join(f"{sum(n for (_, k), n in stops.items() if k == kind):>11}" for kind in STATUSES)
    )
    print(
        f"\n{partitions} partitions; undisturbed, {undisturbed.results} translations and projections computed"
    )
    for number, trial in enumerate(trials, 1):
        resumed = sum("resuming training" in line for line in trial.lines)
        print(
            f"workspace {number}: {trial.stops.total()} stops, {len(trial.faults)} faults; "
            f"download resumed at {trial.download_resumed_at}; training resumed {resumed} times; "
            f"{trial.results} translations and projections computed"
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
        undisturbed, *trials = (
            Trial(shutil.copytree(template, Path(place, name)))
            for place, name in ((scratch, "undisturbed"), (scratch, "first"), (small, "second"))
        )
        seconds, good = run_undisturbed(undisturbed), hashes_of(undisturbed.folder)
        moments = draw_moments(seconds, [CTRL_C, FULL_DISK] if arguments.small_disk else [CTRL_C], lots)
        for trial in trials:
            kill_during_download(trial, mirror, lots)
        with ThreadPoolExecutor() as pool:
            list(pool.map(stop_again_and_again, trials, moments, [good] * len(trials)))
        print_table(trials, undisturbed, len(good))
    sys.exit(any(trial.faults for trial in trials))


def _counting(put):
    def counted(cache, results):
        put(cache, results)
        print(f"{STORED}{len(results)}", file=sys.stderr, flush=True)

    return counted


if __name__ == "__main__":
    main()
elif __name__ == "__mp_main__":  # In each run that is started.
    ResultCache.put = _counting(ResultCache.put)
