"""Span F1 of each method, from English onto human translations, with the cpu profile's models.

Europarl's first 200 sentences are what the methods were tuned on, so they are left out.

python benchmarks/projection.py --data-dir DIR [--uner SENTENCES] [--xquad PARAGRAPHS] [--method M]...
"""

import argparse
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from glotforge.catalogue import open_workspace
from glotforge.config.projection import METHODS, Method
from glotforge.spans import LabelledSentence, Projection, Span
from glotforge.spans.conll import read_conll
from glotforge.spans.files import read_labelled
from glotforge.spans.passages import Passage
from glotforge.spans.scores import entity_scores
from glotforge.tasks.projection import EUROPARL_TUNING_SENTENCES
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.passages import PassageProjector
from glotforge.tasks.projection.projector import Projector
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.model_cache import ModelCache

Item = TypeVar("Item")
Run = Callable[[Projector], list[LabelledSentence]]

CONFIDENCE_BANDS = [(0.0, 0.7), (0.7, 0.9), (0.9, 1.01)]


def spread(items: Sequence[Item], count: int | None) -> list[Item]:
    """So many items, evenly spaced, or all of them."""
    count = len(items) if count is None else min(count, len(items))
    return [items[number * len(items) // count] for number in range(count)]


class Bench:
    """Prints rows, and gathers how often the spans of each confidence were right."""

    def __init__(self, models: ModelCache, methods: Sequence[Method]) -> None:
        self.models, self.methods = models, methods
        self.judged: list[tuple[float, bool]] = []

    def sentences(
        self, name: str, code: str, source: list[LabelledSentence], gold: list[LabelledSentence]
    ) -> None:
        def run(projector: Projector) -> list[LabelledSentence]:
            projections = projector.project(source, [sentence.tokens for sentence in gold])
            self._judge(projections, gold)
            return [projection.sentence for projection in projections]

        self._print(f"{name} {code}, {len(gold)} sentences", code, gold, run)

    def answers(self, source: list[Passage], gold: list[Passage]) -> None:
        """Paragraphs are cut as `glotforge project` cuts them. An answer must match to the character."""

        def spans(passage: Passage) -> LabelledSentence:
            return LabelledSentence(
                (),
                tuple(Span(a.start, a.end, asked.id) for asked in passage.questions for a in asked.answers),
            )

        def run(projector: Projector) -> list[LabelledSentence]:
            languages = projector.lang_pair.source, projector.lang_pair.target
            passages = PassageProjector(projector.project, lambda asked: [None] * len(asked), *languages)
            return list(map(spans, passages.project(source, gold)))

        self._print(f"XQuAD de, {len(gold)} paragraphs", "de", list(map(spans, gold)), run)

    def _print(self, name: str, code: str, gold: list[LabelledSentence], run: Run) -> None:
        lang_pair = LanguagePair.of(self.models, code)
        projectors = [Projector(lang_pair, method) for method in self.methods]
        found = [None if one.reason_unsupported(given=True) else run(one) for one in projectors]
        cells = [_cell(gold, predicted) if predicted else "no translator" for predicted in found]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)

    def _judge(self, projections: list[Projection], gold: list[LabelledSentence]) -> None:
        for projection, right in zip(projections, gold, strict=True):
            for span, confidence in zip(projection.sentence.spans, projection.confidences, strict=False):
                self.judged.append((confidence, span in right.spans))


def _cell(gold: list[LabelledSentence], predicted: list[LabelledSentence]) -> str:
    scores = entity_scores(gold, predicted)
    low, high = scores.f1_interval
    return f"{100 * scores.f1:.1f} ({100 * low:.1f} to {100 * high:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--uner", type=int, help="Sentences to use. All by default; 0 leaves the set out.")
    parser.add_argument("--xquad", type=int, help="Paragraphs to use, likewise.")
    parser.add_argument("--method", action="append", choices=METHODS)
    arguments = parser.parse_args()
    data, methods = arguments.data_dir / "projection", arguments.method or METHODS

    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(
            ModelCache(open_workspace(create_workspace(folder, "cpu", arguments.data_dir))), methods
        )
        print(f"| Span F1 (95% interval) | {' | '.join(methods)} |\n|---|{'---|' * len(methods)}")
        for code in ("de", "es", "it"):
            source, gold = (
                read_conll(data / f"europarl/{side}.conll")[EUROPARL_TUNING_SENTENCES:]
                for side in ("en", code)
            )
            bench.sentences("Europarl", code, source, gold)
        for code in ("de", "pt") if arguments.uner != 0 else ():
            source, gold = (
                spread(read_conll(data / f"uner/{side}_pud-ud-test.iob2"), arguments.uner)
                for side in ("en", code)
            )
            bench.sentences("UNER", code, source, gold)
        if arguments.xquad != 0:
            files = (read_labelled(data / f"xquad/xquad.{side}.json") for side in ("en", "de"))
            bench.answers(*(spread(list(file.passages), arguments.xquad) for file in files))

    print(
        "\n| Confidence of fused, on entities that it was not tuned on | Spans | Right, % |\n|---|---:|---:|"
    )
    for low, high in CONFIDENCE_BANDS:
        if right := [is_right for confidence, is_right in bench.judged if low <= confidence < high]:
            print(f"| {low} to {min(high, 1)} | {len(right)} | {100 * sum(right) / len(right):.1f} |")


if __name__ == "__main__":
    main()
