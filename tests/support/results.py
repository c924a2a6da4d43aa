"""Made-up results, so that the report can be tested at any size without training anything."""

import random
from functools import cache
from tempfile import TemporaryDirectory

from glotforge.catalogue import open_workspace
from glotforge.config.corpora import CORPORA
from glotforge.config.projection import METHODS
from glotforge.report.page import leaderboards
from glotforge.report.summary import summarise
from glotforge.stats.results import Trial
from glotforge.stats.tables import text_of
from glotforge.tasks.ner.masakhaner import NAMES
from glotforge.tasks.readability.published import SOURCES
from glotforge.workspace.creation import create_workspace

LONG_NAME = "an_experiment_with_the_longest_name_that_the_settings_will_allow"


@cache
def _paper():
    with TemporaryDirectory() as folder:
        workspace = open_workspace(create_workspace(folder, "paper"))
        return workspace.settings, summarise(workspace, [], stale=[])


def summary_with(**keys):
    """What an empty workspace reports, but for these keys."""
    return _paper()[1] | keys


def results(system, test_set, subset="all", count=100, seeds=None, **values):
    """One row for each metric. With `seeds`, its deviation is a tenth of it."""
    trial = Trial(system, test_set, trained_on=False)
    return [
        trial.row(subset, metric, value, count, (value * 0.9, value * 1.1))
        | {"seeds": seeds, "deviation": seeds and abs(value) / 10}
        for metric, value in values.items()
    ]


def model(task, name, data=(), architecture="any", encoder="bert", default=False):
    examples = [{"source": source, "count": 10} for source in data]
    about = {"architecture": architecture, "encoder": encoder, "examples": examples, "curve": []}
    return {"task": task, "experiment": name, "run": name, "default": default, **about}


def board(summary, name):
    return next(table for table in leaderboards(summary) if table.name == name)


def cells(table, block=None):
    """By system and then by heading. Without `block`, a system's first row."""
    rows = [row for of, row in zip(table.blocks, table.rows, strict=True) if block in (None, of)]
    found = {}
    for name, *rest in rows:
        found.setdefault(name, dict(zip(table.headings[1:], rest, strict=True)))
    return found


def texts(row):
    return [text_of(cell) for cell in row.values()]


def crowded_summary():
    """The `paper` profile with every experiment run on three seeds, two LLMs and ten systems of a user's."""
    settings, generator = _paper()[0], random.Random(0)
    own = [LONG_NAME, *(f"system_{number}" for number in range(9))]

    def made_up(system, test_set, metrics, subset="all"):
        values = {name: generator.random() * (100 if name[:3] in ("pmr", "sar") else 1) for name in metrics}
        return results(system, test_set, subset, 12_300, None if system in own else 3, **values)

    models = [
        model(one.task, name, one.data, one.architecture, one.encoder, name == one.task)
        for name, one in settings.experiments.items()
    ]
    models += [
        model(task, name, encoder="") for task in ("ordering", "ner", "simplification") for name in own
    ]

    def systems(task):
        return [row["experiment"] for row in models if row["task"] == task]

    def tested(name, key, every):
        chosen = getattr(settings.experiments.get(name), key, None)
        return every if not chosen or "*" in chosen else chosen

    books = [f"books-{form}" for form in ("en", "cs", "cs-matched", "cs-mt")]
    sets = [*settings.wikis, "code-switched", "code-switched-control", *books]
    stories = [(name, one) for name in systems("ordering") for one in tested(name, "test_sets", sets)]
    gains = ["tau_gain", "tau_p", "pmr_gain", "pmr_p"]
    paired = ["tau", "pmr", "tau_other", "pmr_other", *gains]
    transfer = ["english-only", "llm/gpt", "translate-train/given"]
    transfer += [
        f"{way}/{how}" for way in ("translate-train", "translate-test", "ensemble") for how in METHODS
    ]
    raters = [*systems("readability"), *own]
    rows = {
        "ordering": [made_up(name, one, ["tau", "pmr", "tau_plain", "pmr_plain"]) for name, one in stories]
        + [made_up("ordering", one, ["tau", "pmr"], f"length={n}") for one in sets for n in range(2, 8)]
        + [made_up("ordering", one, gains, f"against={name}") for name, one in stories[18:60]],
        "llm_ordering": [made_up(llm, one, ["tau", "pmr"]) for llm in ("gpt", "llama") for one in sets]
        + [
            made_up(llm, one, paired, f"against=experiment:{name}")
            for llm in ("gpt", "llama")
            for name, one in stories[:64]
        ],
        "ner": [made_up(name, code, ["f1"]) for name in systems("ner") for code in settings.wikis],
        "ner_transfer": [made_up(name, code, ["f1"]) for name in transfer for code in (*NAMES, "de", "fr")],
        "projection": [made_up(how, f"europarl/{code}", ["f1"]) for how in METHODS for code in ("de", "it")],
        "readability": [
            made_up(name, code, ["pearson"])
            for name in raters
            for code in (*tested(name, "test_languages", ["ar", "en", "fr", "hi", "ru"]), "mean")
        ],
        "medreadme": [
            made_up(name, variant, ["pearson"], subset)
            for name in raters
            for variant in ("medreadme", "medreadme+jargon")
            for subset in (
                "mean",
                *(f"source={source}" for source in (*SOURCES, "Ärzte & 医師 $100% _#^~\\{")),
            )
        ],
        "simplification": [
            made_up(name, corpus, ["sari", "failed"])
            for name in ("identity", "truncation", *systems("simplification"))
            for corpus in tested(name, "test", list(CORPORA)[:12])
        ],
    }
    corpora = {name: corpus.model_dump(include={"language", "licence"}) for name, corpus in CORPORA.items()}
    lacking = {state: [f"ordering_predictions[{name}]" for name in own] for state in ("failed", "stale")}
    caveats = {"models": [LONG_NAME] * 2, "caps": {f"experiments.{LONG_NAME}.layers": 4}, "missing": []}
    return summary_with(
        **{key: [row for group in groups for row in group] for key, groups in rows.items()},
        experiments=models,
        simplification_corpora=corpora,
        caveats=dict.fromkeys(("ordering_metrics", "ner_transfer", "medreadme_metrics"), caveats | lacking),
    )
