"""CODEC's search beside a literal Algorithm 1 that runs the model once for each node.

Both search the same pruned trees: those of Europarl's first spans that are not spelt alike in German.
They take turns on one thread, and are timed by CPU time.

python benchmarks/projection_speed.py --data-dir DIR [--spans N]
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import torch
from projection_literal import literal_search

from glotforge.catalogue import open_workspace
from glotforge.spans.conll import read_conll
from glotforge.tasks.projection import codec
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.markers import mark
from glotforge.tasks.projection.pairs import Pair
from glotforge.tasks.projection.search import SEARCHES_AT_ONCE, Candidate, run_together, search
from glotforge.util.iteration import chunks
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.model_cache import ModelCache

Tree = tuple[str, list[Candidate]]


def trees_of(data_dir: Path, count: int, lang_pair: LanguagePair) -> list[Tree]:
    """Each span's marked source, and the markings that are left after its openings are pruned."""
    sources, targets = (read_conll(data_dir / f"projection/europarl/{code}.conll") for code in ("en", "de"))
    pairs = [Pair.of(source, target.tokens) for source, target in zip(sources, targets, strict=True)]
    alone = lang_pair.translations_of_spans(pairs)
    tasks = [codec.task_for(pair, span, alone, lang_pair) for pair in pairs for span in pair.ranges]
    tasks = [task for task in tasks if not task.is_spelt_alike][:count]
    return [
        (mark(task.read.source, [task.span]), candidates)
        for task, (_, candidates) in zip(tasks, codec.trees(tasks, lang_pair), strict=True)
    ]


def batched(trees: Sequence[Tree], lang_pair: LanguagePair) -> list[int]:
    readings, settings = (
        lang_pair.scorer.read([source for source, _ in trees], lang_pair.direction),
        lang_pair.settings,
    )
    searches = (
        search(reading, candidates, settings.hypotheses, settings.lookahead)
        for reading, (_, candidates) in zip(readings, trees, strict=True)
    )
    return [best[0].candidate for best in run_together(searches, lang_pair.scorer.score)]


def literal(trees: Sequence[Tree], lang_pair: LanguagePair) -> list[int]:
    model, translator, settings = lang_pair.scorer.model, lang_pair.marker_translator, lang_pair.settings

    def best_of(source: str, candidates: list[Candidate]) -> int:
        ids = translator.tokenizer.convert_tokens_to_ids(
            translator.source_tokens(source, lang_pair.direction)
        )

        @torch.inference_mode()
        def following(prefix: list[int]) -> torch.Tensor:
            fed = torch.tensor([[model.config.decoder_start_token_id, *prefix]], device=model.device)
            read = torch.tensor([ids], device=model.device)
            return model(input_ids=read, decoder_input_ids=fed, use_cache=False).logits[0, -1].log_softmax(-1)

        return literal_search(following, candidates, settings.hypotheses, settings.lookahead)[0]

    return [best_of(*tree) for tree in trees]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--spans", type=int, default=20)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    seconds = {batched: 0.0, literal: 0.0}
    answers: dict[object, list[int]] = {batched: [], literal: []}
    with tempfile.TemporaryDirectory() as folder:
        workspace = open_workspace(create_workspace(folder, "cpu", arguments.data_dir))
        lang_pair = LanguagePair.of(ModelCache(workspace), "de")
        trees = trees_of(arguments.data_dir, arguments.spans, lang_pair)
        for turn in chunks(trees, SEARCHES_AT_ONCE):
            for method in seconds:
                started = time.process_time()
                answers[method] += method(turn, lang_pair)
                seconds[method] += time.process_time() - started

    print(f"| Search of {len(trees)} spans | CPU seconds | Speed | Same best answer |\n|---|---:|---:|---:|")
    for method, name in [(literal, "Algorithm 1, literally"), (batched, "glotforge")]:
        same = sum(ours == theirs for ours, theirs in zip(answers[method], answers[literal], strict=True))
        print(f"| {name} | {seconds[method]:.1f} | {seconds[literal] / seconds[method]:.1f} | {same} |")


if __name__ == "__main__":
    main()
