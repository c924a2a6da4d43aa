"""Sentence-boundary F1 on Universal Dependencies paragraphs, beside sentencex, pysbd and untrained Punkt.

    python benchmarks/segmentation.py --data-dir DIR [--part development]

DIR holds segmentation/<code>.jsonl. The peers come with `pip install -e '.[benchmarks]'`.
"""

import argparse
import json
import time
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path
from statistics import mean

import pysbd
import sentencex
from nltk.tokenize.punkt import PunktSentenceTokenizer
from pysbd.languages import LANGUAGE_CODES

from glotforge.languages import get_language
from glotforge.text.segmentation import load_splitter

Split = Callable[[str], Sequence[str]]

CASES = Path(__file__).parents[1] / "tests" / "text" / "segmentation" / "cases.jsonl"
# The rules were tuned on the even paragraphs only.
PARTS = {"all": slice(None), "development": slice(0, None, 2), "held-out": slice(1, None, 2)}


def glotforge_splitter(code: str) -> Split:
    splitter = load_splitter(get_language(code))
    return lambda text: splitter.split([text])[0]


SPLITTERS: dict[str, Callable[[str], Split]] = {
    "glotforge": glotforge_splitter,
    "sentencex": lambda code: lambda text: list(sentencex.segment(code, text)),
    # Where pysbd lacks the language, it gets its English rules.
    "pysbd": lambda code: pysbd.Segmenter(language=code if code in LANGUAGE_CODES else "en").segment,
    "Punkt": lambda code: PunktSentenceTokenizer().tokenize,
}


def boundaries(sentences: Sequence[str]) -> set[int]:
    """Offsets in characters other than white space, without the paragraph's end."""
    lengths = [len("".join(sentence.split())) for sentence in sentences]
    return set(accumulate(lengths)) - {0, sum(lengths)}


def boundary_f1(split: Split, paragraphs: list[dict]) -> float:
    right = total = 0
    for paragraph in paragraphs:
        gold, found = boundaries(paragraph["sentences"]), boundaries(split(paragraph["text"]))
        right += len(gold & found)
        total += len(gold) + len(found)
    return 200 * right / total


def read_rows(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def print_row(label: str, cells: Sequence[str]) -> None:
    print(f"| {label:<14} | " + " | ".join(f"{cell:>9}" for cell in cells) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--part", choices=PARTS, default="held-out")
    arguments = parser.parse_args()
    files = sorted((arguments.data_dir / "segmentation").glob("*.jsonl"))
    if not files:
        parser.error(f"{arguments.data_dir} has no segmentation/<code>.jsonl files.")

    print_row("Language", list(SPLITTERS))
    print_row("---", ["---:"] * len(SPLITTERS))
    scores: dict[str, list[float]] = {name: [] for name in SPLITTERS}
    seconds = dict.fromkeys(SPLITTERS, 0.0)
    characters = 0
    for path in files:
        paragraphs = read_rows(path)[PARTS[arguments.part]]
        characters += sum(len(paragraph["text"]) for paragraph in paragraphs)
        for name, build in SPLITTERS.items():
            split = build(path.stem)
            started = time.process_time()
            scores[name].append(boundary_f1(split, paragraphs))
            seconds[name] += time.process_time() - started
        print_row(path.stem, [f"{column[-1]:.1f}" for column in scores.values()])
    print_row("mean", [f"{mean(column):.2f}" for column in scores.values()])
    print_row("lowest", [f"{min(column):.1f}" for column in scores.values()])

    cases = read_rows(CASES)
    right = [
        sum([s.strip() for s in build(case["language"])(case["text"])] == case["sentences"] for case in cases)
        for build in SPLITTERS.values()
    ]
    print_row(f"cases, of {len(cases)}", [str(count) for count in right])
    print_row("M characters/s", [f"{characters / spent / 1e6:.1f}" for spent in seconds.values()])


if __name__ == "__main__":
    main()
