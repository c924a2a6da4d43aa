"""Measures the peak memory of a commit, at some number of rows and at ten times as many.

    python benchmarks/commit_memory.py

Rows are made as they are asked for, from random letters, which hardly compress. Long rows try the writers'
buffers, and short ones the check that ids are unique. Each commit has a process of its own.
"""

import argparse
import multiprocessing
import random
import re
import time
from base64 import b64encode
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.lake.schema import TEXT, TableSpec, schema_of
from glotforge.lake.store import Lake

TABLES = {"texts": TableSpec(schema_of(text_id=TEXT, language=TEXT, text=TEXT), "language")}
CASES = {"long": (15_000, 3_000), "short": (50_000, 400)}
"""The smaller number of rows, and the characters in each."""


def commit(rows: int, characters: int) -> tuple[float, float, float]:
    """The MiB stored, the peak MiB of this process, and the CPU seconds."""
    draw, started = random.Random(0), time.process_time()
    texts = (b64encode(draw.randbytes(characters * 3 // 4)).decode() for _ in range(rows))
    made = ({"text_id": text[:24], "language": "de", "text": text} for text in texts)
    with TemporaryDirectory() as folder:
        written = Lake(Path(folder), TABLES).replace(PartitionId("texts", "de"), made, {}, BuildStatistics())
        assert written.rows == rows
        stored = sum(path.stat().st_size for path in Path(folder).rglob("*.parquet"))
    peak = re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[0]
    return stored / 2**20, int(peak) / 2**10, time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="Multiplies the numbers of rows.")
    scale = parser.parse_args().scale
    print("| Rows | Characters | Stored, MiB | Peak, MiB | Ratio | CPU, s |\n|---|---|---|---|---|---|")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for fewest, characters in CASES.values():
            peaks = []
            for rows in (round(fewest * scale), 10 * round(fewest * scale)):
                stored, peak, seconds = pool.submit(commit, rows, characters).result()
                peaks.append(peak)
                ratio = f"{peak / peaks[0]:.2f}"
                print(
                    f"| {rows:,} | {characters:,} | {stored:,.0f} | {peak:,.0f} | {ratio} | {seconds:.1f} |"
                )


if __name__ == "__main__":
    main()
