"""Pearson's correlation on MedReadMe's seven sources: the profiles' raters, beside the published ones.

    python benchmarks/readability_medical.py --data-dir DIR [--experiment PROFILE/NAME...] [--cache DIR]

DIR holds readability/. --cache keeps the encoders' vectors, which are nearly all of the work.
"""

from dataclasses import replace

from readability import parser_with_data, print_header, scratch_workspace, trials

from glotforge.config.readability import MEDREADME
from glotforge.tasks.readability.corpora import read_split, readability_experiments
from glotforge.tasks.readability.evaluation import MEAN
from glotforge.tasks.readability.formulas import FORMULAS
from glotforge.tasks.readability.held_out import FittingData, tested_sources
from glotforge.tasks.readability.jargon import DETECTOR, FrequencyDetector, JargonFinder
from glotforge.tasks.readability.medical import PLAIN, WITH_JARGON, MedicalTest
from glotforge.tasks.readability.published import SOURCES, TABLE_7
from glotforge.tasks.readability.raters import Rater

EXPERIMENTS = ("paper/medreadme-frozen", "cpu/medreadme", "cpu/readability")


def print_rater(name: str, rater: Rater, test: MedicalTest) -> None:
    rows = list(test.results(name, rater, trained_on=False))
    terms = [(WITH_JARGON, f"{name} + {r['value']:.2f} × spans") for r in rows if r["metric"] == "alpha"]
    for variant, title in [(PLAIN, name), *terms]:
        found = {r["subset"]: r for r in rows if (r["test_set"], r["metric"]) == (variant, "pearson")}
        cells = [f"{found[subset]['value']:.3f}" for subset in (*(f"source={s}" for s in SOURCES), MEAN)]
        print(f"| {title} |", " | ".join(cells), "| {low:.3f} to {high:.3f} |".format(**found[MEAN]))


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--experiment", nargs="*", default=EXPERIMENTS)
    options = parser.parse_args()
    print_header(SOURCES)
    with scratch_workspace("cpu", options.data_dir) as workspace:
        development = FittingData(workspace, tested_sources(workspace)).rated(MEDREADME, "validation")
        test = read_split(workspace, MEDREADME, "test")
        medical = MedicalTest(development, test, JargonFinder(DETECTOR, FrequencyDetector("en")))
    for title in options.experiment:
        profile, _, name = title.partition("/")
        with scratch_workspace(profile, options.data_dir) as workspace:
            setup = trials(workspace, readability_experiments(workspace)[name], options.cache)
            print_rater(title, setup.train(setup.training, setup.validation), medical)
            if MEDREADME in setup.tests:  # This leaves nothing to fit α on.
                rater = setup.train([*setup.training, *development], [])
                print_rater(f"{title}, also trained on dev", rater, replace(medical, development=[]))
    for name in ("length", "flesch-kincaid"):
        print_rater(name, FORMULAS[name], medical)
    for (system, has_term), values in TABLE_7.items():
        cells = " | ".join(f"{value:.3f}" for value in values)
        print(f"| published: {system}{' + jargon' if has_term else ''} | {cells} | – |")


if __name__ == "__main__":
    main()
