"""Pearson's correlation on the ReadMe++ test sets: the profiles' default raters, beside the formulas.

    python benchmarks/readability.py --data-dir DIR [--profile cpu paper] [--transfer] [--fine-tune]

DIR holds readability/readmepp/. --cache DIR keeps the encoders' vectors, which are nearly all of the work.
--anchors prints the scale of each formula in glotforge/tasks/readability/formulas.toml instead.
"""

import argparse
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import correlation

from glotforge.config.readability import ReadabilityExperiment
from glotforge.tasks.readability.corpora import read_split, readability_experiments
from glotforge.tasks.readability.evaluation import Prediction, columns, predict
from glotforge.tasks.readability.formulas import FORMULAS
from glotforge.tasks.readability.held_out import FittingData, tested_sources
from glotforge.tasks.readability.metrics import mean_pearson, pearson
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.raters import Rater, vector_cache
from glotforge.tasks.readability.scale import Anchors
from glotforge.tasks.readability.training import train_rater
from glotforge.tasks.readability.transfer import Transfer
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.folder import Workspace

LANGUAGES = ("ar", "en", "fr", "hi", "ru")
# The `cpu` default's encoder, on a schedule that one core can afford.
FINE_TUNED = {
    "task": "readability",
    "architecture": "fine-tuned",
    "encoder": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "layers": 6,
    "data": LANGUAGES,
    "epochs": 2,
    "learning_rate": 1e-4,
    "dropout": 0.0,
    "validations": 4,
}


def parser_with_data(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--cache", type=Path)
    return parser


@contextmanager
def scratch_workspace(profile: str, data_dir: Path) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as folder:
        yield create_workspace(Path(folder), profile, data_dir)


def trials(workspace: Workspace, experiment: ReadabilityExperiment, cache: Path | None) -> Transfer:
    """An experiment's way of training, and all of its data."""
    vectors = vector_cache(cache or workspace.cache_folder)

    def train(training: Sequence[RatedSentence], validation: Sequence[RatedSentence]) -> Rater:
        return train_rater(experiment, training, validation, workspace.hub, cache=vectors)[0]

    data = FittingData(workspace, tested_sources(workspace))
    training, validation = (
        [sentence for source in experiment.data for sentence in data.rated(source, split)]
        for split in ("train", "validation")
    )
    tests = {source: read_split(workspace, source, "test") for source in experiment.data}
    return Transfer(train, training, validation, tests)


def print_header(groups: Sequence[str]) -> None:
    print("| Rater |", " | ".join(groups), "| Mean | 95% interval |")
    print("|---|" + "---:|" * (len(groups) + 2))


def print_row(name: str, groups: Sequence[str], predictions: Mapping[str, Sequence[Prediction]]) -> None:
    values = [pearson(*columns(predictions.get(group, ()))) for group in groups]
    mean, interval = mean_pearson([columns(predictions.get(group, ())) for group in groups])
    cells = ["–" if value is None else f"{value:.3f}" for value in (*values, mean)]
    print(
        f"| {name} |", " | ".join(cells), "|", "{:.3f} to {:.3f}".format(*interval) if interval else "–", "|"
    )


def print_anchors(workspace: Workspace) -> None:
    data = FittingData(workspace, tested_sources(workspace))
    training = {code: data.rated(code, "train") for code in LANGUAGES}
    for name, formula in FORMULAS.items():
        pairs = []
        for code in filter(formula.is_defined, LANGUAGES):
            indices = [formula.index(sentence.text, code) for sentence in training[code]]
            ratings = [sentence.rating for sentence in training[code]]
            sign = 1 if correlation(indices, ratings) > 0 else -1
            a1, c2 = Anchors.fit([sign * index for index in indices], ratings) or (0, 0)
            pairs.append(f"{code} = [{sign * a1:.2f}, {sign * c2:.2f}]")
        print(f"{name}: anchors = {{ {', '.join(pairs)} }}")


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--profile", nargs="*", choices=["cpu", "paper"], default=["cpu", "paper"])
    parser.add_argument(
        "--transfer", action="store_true", help="also leave out each language and each domain"
    )
    parser.add_argument("--fine-tune", action="store_true", help="also fine-tune a small encoder")
    parser.add_argument("--anchors", action="store_true")
    options = parser.parse_args()
    with scratch_workspace("cpu", options.data_dir) as workspace:
        if options.anchors:
            print_anchors(workspace)
            return
        tests = {code: read_split(workspace, code, "test") for code in LANGUAGES}
    print_header(LANGUAGES)
    for name, formula in FORMULAS.items():
        defined = filter(formula.is_defined, LANGUAGES)
        print_row(name, LANGUAGES, {code: predict(formula, tests[code]) for code in defined})
    for profile in options.profile:
        with scratch_workspace(profile, options.data_dir) as workspace:
            setup = trials(workspace, readability_experiments(workspace)["readability"], options.cache)
            rater = setup.train(setup.training, setup.validation)
            print_row(profile, LANGUAGES, {code: predict(rater, test) for code, test in tests.items()})
            if options.transfer:
                print_row(f"{profile}, language left out", LANGUAGES, setup.to_languages())
                folds = workspace.settings.readability.domain_folds
                print_row(f"{profile}, domain left out", LANGUAGES, setup.to_domains(folds))
    if options.fine_tune:
        with scratch_workspace("cpu", options.data_dir) as workspace:
            setup = trials(workspace, ReadabilityExperiment.model_validate(FINE_TUNED), None)
            rater = setup.train(setup.training, setup.validation)
            print_row("fine-tuned", LANGUAGES, {code: predict(rater, test) for code, test in tests.items()})


if __name__ == "__main__":
    main()
