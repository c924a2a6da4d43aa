"""How long files past the limits take to refuse, and in how much memory. Each is read by a new process."""

import argparse
import bz2
import gzip
import lzma
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import openpyxl

MEBIBYTE = 2**20
READ = """
import sys
from pathlib import Path
from glotforge.util.errors import GlotforgeError
from glotforge.formats.rows import stream_rows
from glotforge.formats.toml import Section, load_toml
path = Path(sys.argv[1])
try:
    load_toml(path, Section) if path.suffix == ".toml" else list(stream_rows(path))
    print("NOT REFUSED")
except GlotforgeError as error:
    print(str(error).replace(str(path), "FILE")[:70])
"""


def workbook(path: Path, rows: list[bytes]) -> None:
    book = openpyxl.Workbook()
    book.active.append(["text"])
    book.save(clean_path := path.with_suffix(".zip"))
    with zipfile.ZipFile(clean_path) as clean, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as changed:
        for name in clean.namelist():
            before, end, after = clean.read(name).partition(b"</sheetData>")
            with changed.open(name, "w") as member:
                member.writelines([before, *(rows if end else []), end, after])


def cases(folder: Path) -> Iterator[tuple[str, Path]]:
    letters = b"a" * MEBIBYTE
    texts = {
        "A line of 300 MiB": ("line.txt", [letters] * 300),
        "A CSV quote open for 300 MiB": ("quote.csv", [b'id,text\n1,"', *[letters + b"\n"] * 300]),
        "JSON nested 5,000,000 deep": ("deep.jsonl", [b'{"text":', b"[" * 5_000_000]),
        "A JSON list of 300 MiB": ("list.json", [b"[\n", *[b'{"text":"' + letters + b'"},\n'] * 300]),
        "gzip of 10 GiB": ("a.gz", [gzip.compress(letters)] * 10_240),
        "bzip2 of 10 GiB": ("a.bz2", [bz2.compress(letters)] * 10_240),
        "xz of 10 GiB": ("a.xz", [lzma.compress(letters, preset=0)] * 10_240),
        "A TOML key 400,000 deep": ("deep.toml", [b"a." * 400_000, b"a = 1"]),
        "A TOML file of 300 MiB": ("large.toml", [b"#" + letters + b"\n"] * 300),
    }
    for label, (name, parts) in texts.items():
        with (folder / name).open("wb") as file:
            file.writelines(parts)
        yield label, folder / name
    sheets = {
        "A workbook that unpacks to 300 MiB": [letters] * 300,
        "A workbook with a cell in row 10^12": [b'<row r="1000000000000"><c><v>1</v></c></row>'],
        "A workbook 16,384 columns wide": [b'<row><c r="XFD1"/></row>' * 100_000],
    }
    for label, rows in sheets.items():
        workbook(folder / "a.xlsx", rows)
        yield label, folder / "a.xlsx"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print("| File | CPU seconds | Peak MiB | Message |\n|---|--:|--:|---|")
    with tempfile.TemporaryDirectory() as folder:
        for label, path in cases(Path(folder)):
            with subprocess.Popen(
                [sys.executable, "-c", READ, path], stdout=subprocess.PIPE, text=True
            ) as child:
                message = child.stdout.read().strip()
                usage = os.wait4(child.pid, 0)[2]
            peak = usage.ru_maxrss / (MEBIBYTE if sys.platform == "darwin" else 1024)
            print(f"| {label} | {usage.ru_utime + usage.ru_stime:.1f} | {peak:.0f} | {message} |", flush=True)
            path.unlink()


if __name__ == "__main__":
    main()
