"""Damages one stored file at a time, and counts the wrong rows returned and the good files deleted.

python benchmarks/damage.py [--seed 1] [--trials 300]

The workspace is the one that 0.1.0 left in tests/compatibility, with that version's release. On top of it
come new versions of two partitions and a new release, so old and new records are both damaged. After each
damage, every partition of the table that was hit is read now and in both releases, and every model is opened.
Then `verify` runs, and `vacuum` with no history kept. Last, the log is mended as `run` would, and `vacuum`
runs again. Each damage that `verify` does not name is printed, with the bytes around it.
"""

import argparse
import logging
import random
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from glotforge.catalogue import open_workspace

sys.path.insert(0, str(Path(__file__).parents[1]))

from glotforge.api.tables import read_table
from glotforge.config.experiment import Task
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.lake.schema import Row
from glotforge.publish.releases import faults_of, make_release
from glotforge.publish.vacuum import vacuum
from glotforge.util.errors import GlotforgeError
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache
from tests.support.stored import stored_workspace

RELEASES = ("v1", "v2")
TASKS: tuple[Task, ...] = ("ner", "ordering", "readability")
TARGETS = {
    "data file": ["lake/[!_]*/**/*.parquet"],
    "log entry of 0.1.0": ["lake/*/_delta_log/*.json"],
    "log entry": ["lake/*/_delta_log/*.json"],
    "model": ["models/*/*/*"],
    "release's file": ["releases/*/models/*/*/*", "releases/*/reports/*"],
    "release's record": ["releases/*/release.json", "lake/_releases/*.json"],
}
DAMAGES = ("flipped bit", "flipped bit", "cut", "emptied", "garbage", "missing")
FIGURES = ("trials", "named by verify", "wrong rows", "wrong models", "good files deleted")


def prepare(folder: Path) -> Workspace:
    """Each partition's every version is pinned by a release or current, so no data file may be deleted."""
    workspace = stored_workspace(folder, released=True)
    for partition in (PartitionId("stories", "de"), PartitionId("ordering_metrics")):
        lake = workspace.lake
        lake.replace(partition, lake.sorted_rows(partition)[:5], {}, BuildStatistics())
    make_release(workspace, "v2", allow_stale=True)
    return workspace


def damage(path: Path, kind: str, draws: random.Random) -> None:
    content = bytearray(path.read_bytes())
    at = draws.randrange(len(content))
    content[at] ^= 1 << draws.randrange(8)
    damaged = {
        "flipped bit": content,
        "cut": content[:at],
        "emptied": b"",
        "garbage": draws.randbytes(at + 1),
    }
    if kind == "missing":
        path.unlink()
    else:
        path.write_bytes(damaged[kind])


def rows_of(root: Path, table: str, release: str | None) -> list[Row]:
    return read_table(table, workspace=root, release=release).to_pylist()


def contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def count_wrong(root: Path, good: Path, tables: list[str], may_go_back: bool) -> Counter[str]:
    """With `may_go_back`, the log's last good version counts as right for the present rows."""
    wrong: Counter[str] = Counter()
    for table in tables:
        for release in (None, *RELEASES):
            right = rows_of(good, table, release)
            earlier = rows_of(good, table, "v1") if may_go_back and release is None else None
            with suppress(GlotforgeError):
                rows = rows_of(root, table, release)
                wrong["wrong rows"] += sum(row not in right and row not in (earlier or ()) for row in rows)
                wrong["wrong rows"] += 0 if earlier is not None else abs(len(right) - len(rows))
    for place in (".", *(f"releases/{name}" for name in RELEASES)):
        for task in TASKS:
            with suppress(GlotforgeError):
                folder = ModelCache(open_workspace(root / place)).trained(task, None)
                wrong["wrong models"] += contents(folder) != contents(good / folder.relative_to(root))
    return wrong


def trial(good: Path, root: Path, target: str, draws: random.Random) -> Counter[str]:
    shutil.copytree(good, root, ignore=shutil.ignore_patterns("pretrained", "data"))
    workspace, is_old_log = open_workspace(root), target == "log entry of 0.1.0"
    path = draws.choice(sorted(path for pattern in TARGETS[target] for path in root.glob(pattern)))
    table = path.relative_to(root).parts[1]
    tables = [table if target in list(TARGETS)[:3] else "stories"]
    if is_old_log:  # That version kept no spare copies.
        shutil.rmtree(root / "lake" / table / "_log_copies")
    whole = path.read_bytes()
    damage(path, kind := draws.choice(DAMAGES), draws)
    kept = [p for place in ("lake", "models", "releases") for p in (root / place).rglob("*")]

    figures = count_wrong(root, good, tables, is_old_log)
    for release in (None, *RELEASES):
        try:
            is_named = bool(faults_of(workspace, release))
        except GlotforgeError:
            is_named = True
        if is_named:
            break
    else:
        left = path.read_bytes() if path.exists() else b""
        at = next((n for n, byte in enumerate(left) if whole[n : n + 1] != bytes([byte])), len(left))
        around = slice(max(at - 40, 0), at + 12)
        print(f"Not named: {kind} in {target} ({table}): {whole[around]!r}, now {left[around]!r}")
    for mends in (False, True):
        if mends:
            workspace.lake.mend(tables[0])
        with suppress(GlotforgeError):
            vacuum(workspace.lake, keep_hours=0)
    figures += count_wrong(root, good, tables, is_old_log)
    figures["good files deleted"] = sum(not p.exists() for p in kept if p != path and p.suffix != ".lock")
    shutil.rmtree(root)
    return figures + Counter({"trials": 1, "named by verify": int(is_named)})


def measure(folder: Path, trials: int, seed: int) -> dict[str, Counter[str]]:
    """The figures for each kind of file."""
    workspace, draws = prepare(folder / "good"), random.Random(seed)
    assert not any(faults_of(workspace, r) for r in (None, *RELEASES))
    figures = {target: Counter[str]() for target in TARGETS}
    for number in range(trials):
        target = list(TARGETS)[number % len(TARGETS)]
        figures[target] += trial(workspace.root, folder.resolve() / "damaged", target, draws)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--trials", type=int, default=300)
    options = parser.parse_args()
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(Path(folder), options.trials, options.seed)
    total = sum(figures.values(), Counter[str]())
    print("damaged", *FIGURES, sep=" | ")
    for target, counts in (figures | {"all": total}).items():
        print(target, *(counts[name] for name in FIGURES), sep=" | ")
    sys.exit(any(total[name] for name in FIGURES[2:]))


if __name__ == "__main__":
    main()
