"""Span F1 and speed of CODEC when projecting English labels onto Europarl's human German translations.

python benchmarks/projection.py --data-dir DIR
"""

import argparse
import tempfile
import time
from pathlib import Path

import glotforge
from glotforge.formats.conll import read_conll
from glotforge.metrics.entities import entity_scores
from glotforge.workspace.creation import create_workspace

# Settings were chosen on this many sentences at the start, so the rest are reported apart.
TUNING_SENTENCES = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True)
    data_dir = parser.parse_args().data_dir
    source, gold = (
        read_conll(data_dir / "projection" / "europarl" / f"{code}.conll") for code in ("en", "de")
    )

    with tempfile.TemporaryDirectory() as folder:
        create_workspace(folder, "cpu", data_dir)
        started = time.perf_counter()
        projections = glotforge.project(source, "en", "de", onto=[s.tokens for s in gold], workspace=folder)
        seconds = time.perf_counter() - started

    predicted = [projection.sentence for projection in projections]
    print("| Sentences | Span F1 | 95% interval |\n|---|---|---|")
    parts = {"tuning": slice(TUNING_SENTENCES), "held out": slice(TUNING_SENTENCES, None), "all": slice(None)}
    for name, part in parts.items():
        scores = entity_scores(gold[part], predicted[part])
        low, high = scores.f1_interval
        print(f"| {name} ({scores.count}) | {100 * scores.f1:.1f} | {100 * low:.1f} to {100 * high:.1f} |")
    problems = sum(projection.problem is not None for projection in projections)
    print(f"\n{len(source) / seconds:.1f} sentences a second, with loading. {problems} lost a span.")


if __name__ == "__main__":
    main()
