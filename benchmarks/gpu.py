"""Training, prediction, translation and CODEC on a GPU, beside an earlier commit in the same run.

The models have random weights in the published models' shapes. Such a translator never ends a sentence, so it
writes as many tokens as its batch's longest source. CODEC's pruning and bound cut nothing with it, so each
span keeps its three likeliest openings, and that tree is searched whole: somewhat more work than T5-small's
real weights need. The texts are Europarl's, and times are by the clock.

git worktree add ../before COMMIT
python benchmarks/gpu.py --data-dir DIR --before ../before [--only PATTERN]
"""

import argparse
import gc
import math
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import cycle, islice
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import gpu_models
import torch

from glotforge.config.ner import NerExperiment
from glotforge.config.ordering import OrderingExperiment
from glotforge.config.projection import ProjectionSettings
from glotforge.config.simplification import SimplificationExperiment
from glotforge.languages import get_language
from glotforge.models import training
from glotforge.models.hub import Pretrained
from glotforge.spans.conll import read_conll
from glotforge.tasks.ner.tagger import Tagger
from glotforge.tasks.ordering.linked import LinkedOrderer
from glotforge.tasks.ordering.pairwise import PairwiseOrderer
from glotforge.tasks.projection import candidates, codec
from glotforge.tasks.projection.pairs import Pair
from glotforge.tasks.projection.projector import PROJECTED_AT_ONCE
from glotforge.tasks.projection.scorer import TranslationScorer
from glotforge.tasks.readability.checkpoint import CheckpointRater
from glotforge.tasks.simplification import training as simplification
from glotforge.text.words import Words
from glotforge.translation import translator as translation
from glotforge.translation.directions import TranslationModel
from glotforge.util.iteration import chunks

try:
    from glotforge.models.chunking import chunk_size
except ImportError:  # The earlier commit may give a GPU the same chunks as a CPU.
    chunk_size = int

SECONDS = 5
STEPS, WARM_STEPS = 60, 10
STORY_LENGTH = 10
TARGETS = ("de", "es", "it")


def clock() -> float:
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return time.perf_counter()


def rate(run: Callable[[list], object], items: Sequence, at_once: int, count: Callable = len) -> float:
    """What is counted in a second. The items come in the pipeline's chunks, until the time is up."""
    run(list(items[:2]))
    started, done = clock(), 0
    for chunk in chunks(items, chunk_size(at_once)):
        run(chunk)
        done += count(chunk)
        if clock() - started > SECONDS:
            break
    return done / (clock() - started)


def step_rate(train: Callable[[], object]) -> float:
    """Steps a second, from the end of the warm-up until `STEPS`."""
    batches, times = training._batches, []

    def timed(*arguments: object) -> Iterator:
        steps = batches(*arguments)
        for count in (WARM_STEPS, STEPS - WARM_STEPS):
            yield from islice(steps, count)
            times.append(clock())
        raise TimeoutError

    with mock.patch.object(training, "_batches", timed), suppress(TimeoutError):
        train()
    return (STEPS - WARM_STEPS) / (times[1] - times[0])


@dataclass
class Work:
    """Each method takes a model's folder and gives a rate."""

    data_dir: Path

    @cached_property
    def sentences(self) -> dict:
        return {
            code: read_conll(self.data_dir / f"projection/europarl/{code}.conll") for code in ("en", *TARGETS)
        }

    @cached_property
    def labelled(self) -> list:
        every = [sentence for part in self.sentences.values() for sentence in part]
        return random.Random(0).sample(every, len(every))

    @cached_property
    def texts(self) -> list[str]:
        return [Words.of_tokens(sentence.tokens).text for sentence in self.labelled]

    @cached_property
    def stories(self) -> list[list[str]]:
        return list(islice(chunks(cycle(self.texts), STORY_LENGTH), 4096))

    def train_tagger(self, folder: Path) -> float:
        settings = experiment(NerExperiment, "ner", "token-classifier", 32)
        return step_rate(partial(Tagger.untrained(folder, settings, 0).fit, self.labelled, [], settings, 0))

    def train_orderer(self, folder: Path) -> float:
        settings = experiment(OrderingExperiment, "ordering", "one-pass-linked", 16)
        orderer = LinkedOrderer.untrained(folder, settings, 0)
        return step_rate(partial(orderer.fit, self.stories[:1024], [], settings, 0))

    def train_simplifier(self, folder: Path) -> float:
        settings = experiment(SimplificationExperiment, "simplification", "seq2seq", 16)
        pairs = [{"complex": text, "simple": [text], "corpus": ""} for text in self.texts[:1024]]
        return step_rate(
            partial(simplification.train_into, folder, folder, pairs, [], settings, seed=0, drops=Counter())
        )

    def tag(self, folder: Path) -> float:
        tagger = Tagger.untrained(folder, experiment(NerExperiment, "ner", "token-classifier"), 0)
        return rate(tagger.predict, [sentence.tokens for sentence in self.labelled] * 5, 1024)

    def rate_readability(self, folder: Path) -> float:
        settings = experiment(NerExperiment, "ner", "token-classifier")
        rater = CheckpointRater.untrained(Pretrained("", "", folder), settings, 0)
        return rate(partial(rater.rate, language="en"), self.texts * 5, 1024)

    def order(self, folder: Path, kind: type = LinkedOrderer) -> float:
        orderer = kind.untrained(folder, experiment(OrderingExperiment, "ordering", "pairwise"), 0).eval()
        return rate(orderer.order, self.stories if kind is LinkedOrderer else self.stories[:1024], 256)

    def order_pairwise(self, folder: Path) -> float:
        return self.order(folder, PairwiseOrderer)

    def translate(self, folder: Path) -> float:
        translator, direction = translator_in(folder)
        translator.engine  # noqa: B018
        translator.cache = mock.Mock(get=lambda _: {})
        with mock.patch.object(translation, "length_limit", len):
            return rate(lambda texts: translator.translate(texts, direction), self.texts, 2048)

    def project(self, folder: Path) -> float:
        """Spans are looked for by their own spelling, since a random translator adds none."""
        translator, direction = translator_in(folder)
        lang_pair = SimpleNamespace(
            scorer=TranslationScorer(translator),
            direction=direction,
            back=SimpleNamespace(is_covered=True, direction=direction),
            settings=ProjectionSettings(),
            translations_of_spans=lambda pairs: {
                text: text for pair in pairs for text in (pair.source.phrase(*span) for span in pair.ranges)
            },
        )
        pairs = [
            Pair.of(source, target.tokens)
            for code in TARGETS
            for source, target in zip(self.sentences["en"], self.sentences[code], strict=True)
            if source.spans
        ]
        random.Random(0).shuffle(pairs)
        place = partial(codec.place, lang_pair=lang_pair)
        with mock.patch.multiple(candidates, STRONG_CONTRAST=math.inf, WEAK_CONTRAST=math.inf):
            return rate(place, pairs, PROJECTED_AT_ONCE, lambda chunk: sum(len(one.ranges) for one in chunk))


def experiment(kind: type, task: str, architecture: str, batch_size: int = 16) -> object:
    """Long enough that no validation falls among the steps that are timed."""
    return kind(
        task=task, architecture=architecture, encoder="x", data=("gold",), batch_size=batch_size, epochs=20
    )


def translator_in(folder: Path) -> tuple:
    files = TranslationModel(*[Pretrained(folder.name, folder.name, folder)] * 2)
    return translation.Translator(files, 4, folder.parent), files.direction(
        get_language("en"), get_language("de")
    )


ROWS = {
    f"{work}, {shape}": (method, shape, unit)
    for work, method, unit, shapes in [
        ("Training a tagger", Work.train_tagger, "steps of 32", ["mDeBERTa", "XLM-R large"]),
        ("Training a linked orderer", Work.train_orderer, "steps of 16", ["mBERT"]),
        ("Training a simplifier", Work.train_simplifier, "steps of 16", ["mT5-base"]),
        ("Tagging", Work.tag, "sentences", ["mDeBERTa"]),
        ("Rating", Work.rate_readability, "sentences", ["XLM-R large"]),
        ("Ordering, linked", Work.order, "stories", ["mBERT"]),
        ("Ordering, pairwise", Work.order_pairwise, "stories", ["mBERT"]),
        ("CODEC", Work.project, "spans", ["NLLB-600M", "NLLB-1.3B"]),
        ("Translation, beam 4", Work.translate, "sentences", ["NLLB-600M", "NLLB-1.3B"]),
    ]
    for shape in shapes
}


def measure(name: str, work: Work, models: Path) -> float:
    method, shape, unit = ROWS[name]
    if not (models / shape).is_dir():
        gpu_models.build(shape, models / shape, gpu_models.learn_tokenizer(work.texts))
    gc.collect()
    torch.cuda.empty_cache()
    found = method(work, models / shape)
    print(f"{name}: {found:.2f} {unit} a second", flush=True)
    return found


def rates_at(checkout: str, arguments: list[str]) -> dict[str, float]:
    """This script's figures with another checkout's library."""
    path = os.pathsep.join([checkout, *filter(None, [os.environ.get("PYTHONPATH")])])
    command, rates = [sys.executable, __file__, *arguments], {}
    with subprocess.Popen(
        command, env=os.environ | {"PYTHONPATH": path}, stdout=subprocess.PIPE, text=True
    ) as run:
        for line in run.stdout:
            print("Before:", line, end="", flush=True)
            name, _, figure = line.partition(": ")
            rates[name] = float(figure.split()[0])
    return rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--before", help="A checkout of the earlier commit.")
    parser.add_argument("--only", default="", help="A regular expression for the rows.")
    parser.add_argument("--models", type=Path, help="Keep the models in this folder.")
    options = parser.parse_args()
    work, names = Work(options.data_dir), [name for name in ROWS if re.search(options.only, name)]
    with tempfile.TemporaryDirectory() as scratch:
        models = options.models or Path(scratch)
        after = {name: measure(name, work, models) for name in names}
        if not options.before:
            return
        before = rates_at(options.before, [*sys.argv[1:], "--models", str(models), "--before", ""])
    print("\n| Work, and the model's shape | In a second | Before | After | Speed-up |")
    print("|---|---|---:|---:|---:|")
    for name in names:
        old, new = before[name], after[name]
        print(f"| {name} | {ROWS[name][2]} | {old:,.1f} | {new:,.1f} | {new / old:.1f} |")


if __name__ == "__main__":
    main()
