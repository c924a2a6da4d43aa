"""Projection from CoNLL-2003 onto its translations into eight African languages, against T-Projection.

This is also the step of translate-test that carries English spans back to the original text. The first
4,000 sentences are for tuning, so they are left out. T-Projection's labels are a system's, not gold.

python benchmarks/projection_translated.py --data-dir DIR [--sentences N] [--method M] [--language zul]...
"""

import argparse
import bz2
import tempfile
from pathlib import Path

from glotforge.catalogue import open_workspace
from glotforge.config.projection import ALIGNING_METHODS
from glotforge.spans import LabelledSentence
from glotforge.spans.conll import read_conll
from glotforge.spans.scores import entity_scores
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.projector import Projector
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.model_cache import ModelCache

CODES = {
    "zul": "zu",
    "xho": "xh",
    "sna": "sn",
    "ibo": "ig",
    "hau": "ha",
    "nya": "ny",
    "swa": "sw",
    "yor": "yo",
}
TUNING, HELD_OUT = range(4000), range(4000, 14041)


def translated(
    data_dir: Path, language: str, part: range, count: int
) -> list[tuple[LabelledSentence, LabelledSentence]]:
    """Evenly spaced English sentences, each with its labelled translation."""
    english = read_conll(data_dir / "ner/en/train.txt")
    folder = data_dir / "ner/translated"
    numbers = map(int, bz2.decompress((folder / f"{language}.english-index.txt.bz2").read_bytes()).split())
    translations = dict(zip(numbers, read_conll(folder / f"{language}.train.txt.bz2"), strict=True))
    wanted = (part[number * len(part) // count] for number in range(count))
    return [(english[number], translations[number]) for number in wanted if number in translations]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--sentences", type=int, default=250)
    parser.add_argument("--method", choices=ALIGNING_METHODS, default="fused")
    parser.add_argument("--language", action="append", choices=CODES)
    arguments = parser.parse_args()
    print("| Language | Sentences with spans | Given up, % | Span F1 | Span F1 in those kept |")
    print("|---|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        models = ModelCache(open_workspace(create_workspace(folder, "cpu", arguments.data_dir)))
        for language in arguments.language or CODES:
            sample = translated(arguments.data_dir, language, HELD_OUT, arguments.sentences)
            sources, silver = zip(*(both for both in sample if both[0].spans), strict=True)
            projector = Projector(LanguagePair.of(models, CODES[language]), arguments.method)
            found = projector.project(sources, [sentence.tokens for sentence in silver])
            kept = [number for number, projection in enumerate(found) if not projection.problem]
            every, whole = (
                entity_scores([silver[n] for n in numbers], [found[n].sentence for n in numbers]).f1
                for numbers in (range(len(found)), kept)
            )
            shares = " | ".join(f"{100 * share:.1f}" for share in (1 - len(kept) / len(found), every, whole))
            print(f"| {language} | {len(found)} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
