"""Entity F1 after English-only training and after training on each method's silver data, at equal budgets.

Every tagger learns from the same labelled English sentences, for the same number of steps. With a method,
some of those sentences are replaced by their projections; one that cannot be projected stays in English.
A second table adds translate-test and the ensemble, on Europarl's German with its human translations.

python benchmarks/downstream.py --data-dir DIR
"""

import argparse
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from glotforge.catalogue import open_workspace
from glotforge.config.ner import NerExperiment
from glotforge.config.projection import METHODS, Method
from glotforge.spans import LabelledSentence
from glotforge.spans.conll import read_conll
from glotforge.spans.entities import ENTITY_TYPES, Tagged, only_entity_types
from glotforge.spans.scores import mean_f1, span_counts
from glotforge.stats.bootstrap import Floats
from glotforge.tasks.ner.cached_tagger import CachedTagger
from glotforge.tasks.ner.translate_test import ensemble, projected_back
from glotforge.tasks.projection import EUROPARL_TUNING_SENTENCES
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.projector import Projector
from glotforge.util.hashing import seeded_random
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache

TARGETS = ("de", "fr", "ro")
EUROPARL_HELD_OUT = slice(EUROPARL_TUNING_SENTENCES, None)
Sentences = list[LabelledSentence]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--workspace", type=Path, help="keeps projections and predictions between runs")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--encoder", default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    parser.add_argument("--layers", type=int, default=6)
    parser.add_argument("--learning-rate", type=float, default=3e-4)
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--english", type=int, default=900, help="sentences that stay in English")
    parser.add_argument("--projected", type=int, default=200, help="sentences projected into each language")
    parser.add_argument("--tested", type=int, default=600, help="sentences of each test set; 0 for all")
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def sample(path: Path, size: int, seed: int) -> Sentences:
    sentences = list(map(only_entity_types, read_conll(path)))
    return seeded_random("downstream", seed).sample(sentences, len(sentences))[: size or None]


def with_silver(
    models: ModelCache, method: Method, english: Sentences, each: int
) -> tuple[Sentences, Counter[str]]:
    """The sentences, with a different part of them projected into each language; and what failed."""
    training, failures = list(english), Counter[str]()
    for number, code in enumerate(TARGETS):
        part = english[number * each : (number + 1) * each]
        projections = Projector(LanguagePair.of(models, code), method).project(part)
        for position, projection in enumerate(projections, number * each):
            if projection.problem:
                failures[projection.problem] += 1
            else:
                training[position] = projection.sentence
    return training, failures


def tokens_of(sentences: Sentences) -> list[tuple[str, ...]]:
    return [sentence.tokens for sentence in sentences]


def counts_of(gold: Sentences, tagged: list[Tagged]) -> Floats:
    return span_counts(gold, [found.sentence for found in tagged], ENTITY_TYPES)


def cell(test_sets: list[Floats], baselines: list[Floats] | None = None) -> str:
    value, (low, high) = mean_f1(test_sets, baselines)
    return f"{100 * value:{'+' if baselines else ''}.1f} ({100 * low:.1f} to {100 * high:.1f})"


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_head(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))


def compare(options: argparse.Namespace, workspace: Workspace) -> None:
    models, data = ModelCache(workspace), options.data_dir
    schedule = {name: getattr(options, name) for name in ("encoder", "layers", "learning_rate", "epochs")}
    experiment = NerExperiment(
        task="ner", architecture="token-classifier", data=("gold",), dropout=0, **schedule
    )
    english = sample(
        data / "ner/en/train.txt", options.english + len(TARGETS) * options.projected, options.seed
    )
    tests = [sample(data / "ner" / code / "test.txt", options.tested, seed=0) for code in TARGETS]
    source, german = (
        read_conll(data / f"projection/europarl/{code}.conll")[EUROPARL_HELD_OUT] for code in ("en", "de")
    )

    print_head(
        f"{len(english):,} training sentences, seed {options.seed}. The 95% intervals resample tests.",
        "Training",
        *(f"{code} ({len(gold):,})" for code, gold in zip(TARGETS, tests, strict=True)),
        *("Mean", "Gain", "Not projected"),
    )
    baseline = CachedTagger(workspace, "english-only", experiment, english, [])
    base = [counts_of(gold, baseline.predict(tokens_of(gold))) for gold in tests]
    print_row("English only", *(cell([counts]) for counts in base), cell(base), "", "")
    direct = {}
    for method in options.methods:
        training, failures = with_silver(models, method, english, options.projected)
        tagger = CachedTagger(workspace, method, experiment, training, [])
        found = [counts_of(gold, tagger.predict(tokens_of(gold))) for gold in tests]
        print_row(
            method, *(cell([one]) for one in found), cell(found), cell(found, base), str(failures.total())
        )
        direct[method] = tagger.predict(tokens_of(german))

    english_only = cell([counts_of(german, baseline.predict(tokens_of(german)))])
    title = f"Europarl's German, {len(german)} sentences. English only: {english_only}."
    print_head(title, "Method", "Translate-train", "Translate-test", "Ensemble")
    in_english = baseline.predict(tokens_of(source))
    for method, trained in direct.items():
        projector = Projector(LanguagePair.of(models, "de"), method)
        if not projector.reason_unsupported(given=True):
            back = projected_back(projector, in_english, tokens_of(german))
            systems = (trained, back, list(map(ensemble, trained, back)))
            print_row(method, *(cell([counts_of(german, tagged)]) for tagged in systems))


def main() -> None:
    options = arguments()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.workspace or Path(scratch)
        is_made = (folder / "glotforge.toml").exists()
        workspace = open_workspace(folder) if is_made else create_workspace(folder, "cpu", options.data_dir)
        compare(
            options, replace(workspace, settings=workspace.settings.model_copy(update={"seed": options.seed}))
        )


if __name__ == "__main__":
    main()
