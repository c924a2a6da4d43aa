"""Ingest speed beside bzip2 alone and beside other extractors, and how it scales with the dump.

    python benchmarks/ingest.py --data-dir DIR

The dumps are built in a temporary folder from the English pages in DIR/wikipedia, repeated with new
page ids. Speeds are megabytes of XML a second. Run it on an idle machine.
"""

import argparse
import bz2
import itertools
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil

from glotforge.config.spark import SparkSettings
from glotforge.executors import open_engine
from glotforge.languages import get_language
from glotforge.util.drops import Drops
from glotforge.util.iteration import chunks
from glotforge.wikipedia.ingest import read_narratives

SOURCES = ("enwiki-head.xml.bz2", "enwiki-films-multistream.xml.bz2")
CORES = SparkSettings().local_workers
ENGINES = ("local", "spark")
PAGES_IN_A_STREAM = 100
PARTS = ("speed", "scaling", "peers")


@dataclass(frozen=True)
class BuiltDump:
    path: Path
    megabytes: float


def pages(data_dir: Path, copies: int) -> Iterator[bytes]:
    """The header, each page with an id of its own, and the closing tag."""
    texts = [bz2.decompress((data_dir / "wikipedia" / name).read_bytes()) for name in SOURCES]
    yield texts[0][: texts[0].index(b"  <page>")]
    originals = [page for text in texts for page in re.findall(rb"<page>.*?</page>", text, re.DOTALL)]
    for page_id, page in enumerate(originals * copies, start=1):
        yield b"  %s\n" % re.sub(rb"<id>\d+</id>", b"<id>%d</id>" % page_id, page, count=1)
    yield b"</mediawiki>\n"


def build(folder: Path, data_dir: Path, copies: int, form: str) -> BuiltDump:
    """A dump compressed by libbz2, as one stream or as a stream for every hundred pages."""
    path = folder / f"enwiki-{copies}-{form}.xml.bz2"
    size_file = path.with_suffix(".size")
    if not size_file.exists():
        streams = [b"".join(group) for group in chunks(pages(data_dir, copies), PAGES_IN_A_STREAM)]
        if form == "multistream":
            with ThreadPoolExecutor(CORES) as threads:
                path.write_bytes(b"".join(threads.map(bz2.compress, streams)))
        else:
            with bz2.open(path, "wb") as file:
                file.writelines(streams)
        size_file.write_text(str(sum(map(len, streams))))
    return BuiltDump(path, int(size_file.read_text()) / 1e6)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def bzip2_speed(dump: BuiltDump, limit_megabytes: int = 120) -> float:
    """libbz2 on every core at once, its output thrown away. It releases the GIL."""

    def decompress(_: int) -> int:
        with bz2.open(dump.path) as file:
            return sum(map(len, itertools.islice(iter(lambda: file.read(1_000_000), b""), limit_megabytes)))

    start = time.perf_counter()
    with ThreadPoolExecutor(CORES) as threads:
        total = sum(threads.map(decompress, range(CORES)))
    return total / 1e6 / (time.perf_counter() - start)


def ingest(engine, path: Path) -> int:
    return sum(1 for _ in read_narratives([path], get_language("en"), engine, Drops()))


def speed_table(dump: Callable[[int, str], BuiltDump], copies: int, engines: list[str], repeats: int) -> None:
    print("| Engine | Dump | Start-up, s | Ingest, MB/s | bzip2 alone, MB/s | Ratio |")
    print("|---|---|---|---|---|---|")
    small = dump(copies, "multistream")
    dumps = {form: dump(10 * copies, form) for form in ("multistream", "single-stream")}
    for name in engines:
        with open_engine(name) as engine:
            cold, warm = (seconds(partial(ingest, engine, small.path)) for _ in range(2))
            for form, large in dumps.items():
                # In turns, so that a drift in the machine's speed touches both alike.
                runs = [
                    (large.megabytes / seconds(partial(ingest, engine, large.path)), bzip2_speed(large))
                    for _ in range(repeats)
                ]
                ours, theirs = map(statistics.median, zip(*runs, strict=True))
                ratios = [one / other for one, other in runs]
                print(
                    f"| {name} | {form}, {large.megabytes:.0f} MB | {cold - warm:.1f} | {ours:.1f} "
                    f"| {theirs:.1f} | {statistics.median(ratios):.2f} "
                    f"({min(ratios):.2f} to {max(ratios):.2f}) |",
                    flush=True,
                )


def scaling_table(dump: Callable[[int, str], BuiltDump], copies: int, engines: list[str]) -> None:
    print("| Engine | Dump, MB | Plots | Seconds | Peak memory, MB |\n|---|---|---|---|---|")
    small, large = dump(copies, "multistream"), dump(10 * copies, "multistream")
    for name in engines:
        runs = [run_alone(name, small.path, built.path) for built in (small, large)]
        for built, run in zip((small, large), runs, strict=True):
            print(
                f"| {name} | {built.megabytes:.0f} | {run['plots']:,} "
                f"| {run['seconds']:.2f} | {run['memory']:.0f} |"
            )
        time_ratio, memory_ratio = (runs[1][key] / runs[0][key] for key in ("seconds", "memory"))
        print(f"| {name} | ×10 | | ×{time_ratio:.1f} | ×{memory_ratio:.2f} |", flush=True)


def run_alone(engine: str, warm_up: Path, path: Path) -> dict[str, float]:
    """Ingest in a new process. Memory is resident memory, summed over it, its workers and the JVM."""
    child = psutil.Popen([sys.executable, __file__, "--child", engine, warm_up, path], stdout=subprocess.PIPE)
    peak = 0
    while child.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(one.memory_info().rss for one in [child, *child.children(recursive=True)]))
        time.sleep(0.2)
    return json.loads(child.stdout.read()) | {"memory": peak / 1e6}


def child_main(name: str, warm_up: str, path: str) -> None:
    with open_engine(name) as engine:
        ingest(engine, Path(warm_up))
        plots: list[int] = []
        times = [seconds(lambda: plots.append(ingest(engine, Path(path)))) for _ in range(3)]
        print(json.dumps({"plots": plots[0], "seconds": statistics.median(times)}))


def peers_table(dump: Callable[[int, str], BuiltDump], copies: int, engines: list[str]) -> None:
    print(f"| Tool | Cores | MB/s | glotforge ({', '.join(engines)}) is |\n|---|---|---|---|")
    small, tiny = dump(copies, "multistream"), dump(1, "multistream")
    ours = []
    for name in engines:
        with open_engine(name) as engine:
            ingest(engine, small.path)
            times = [seconds(partial(ingest, engine, small.path)) for _ in range(3)]
        ours.append(small.megabytes / statistics.median(times))
        print(f"| glotforge ({name}) | {CORES} | {ours[-1]:.1f} | |")
    for name, cores, speed in (
        ("wikiextractor --no-templates", CORES, wikiextractor_speed(small, tiny)),
        ("mwxml with mwparserfromhell", 1, tiny.megabytes / seconds(partial(strip_with_mwxml, tiny.path))),
    ):
        ratios = ", ".join(f"×{one / speed:.1f}" for one in ours)
        print(f"| {name} | {cores} | {speed:.1f} | {ratios} |", flush=True)


def wikiextractor_speed(small: BuiltDump, tiny: BuiltDump) -> float:
    """From the difference between two dumps, which leaves its start-up out, as ours is."""

    def run(dump: BuiltDump) -> float:
        options = ["--no-templates", "--quiet", "--processes", str(CORES), "--output", "-"]
        command = [sys.executable, "-m", "wikiextractor.WikiExtractor", *options, dump.path]
        return seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))

    return (small.megabytes - tiny.megabytes) / (run(small) - run(tiny))


def strip_with_mwxml(path: Path) -> None:
    import mwparserfromhell
    import mwxml

    with bz2.open(path) as file:
        for page in mwxml.Dump.from_file(file):
            for revision in page:
                mwparserfromhell.parse(revision.text or "").strip_code()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--copies", type=int, default=6, help="copies of the pages in the small dump")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--part", choices=PARTS, action="append", help="default: all")
    parser.add_argument("--engine", choices=ENGINES, action="append", help="default: both")
    parser.add_argument("--keep-dumps", type=Path, metavar="DIR", help="build the dumps here, and reuse them")
    arguments = parser.parse_args()
    engines = arguments.engine or list(ENGINES)
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.keep_dumps or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        dump = partial(build, folder, arguments.data_dir)
        tables = {
            "speed": partial(speed_table, engines=engines, repeats=arguments.repeats),
            "scaling": partial(scaling_table, engines=engines),
            "peers": partial(peers_table, engines=engines),
        }
        for part in arguments.part or PARTS:
            print(f"\n{part.capitalize()}, on {CORES} cores\n")
            tables[part](dump, arguments.copies)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        child_main(*sys.argv[2:])
    else:
        main()
