"""What `glotforge doctor` tries of simplification."""

from collections.abc import Iterator
from itertools import product

from glotforge.build.doctor import SENTENCES, Check, context_for, experiment_checks
from glotforge.config.experiment import Experiment
from glotforge.lake.schema import SPLITS, Row
from glotforge.tasks.simplification.sources import corpus_names, corpus_of
from glotforge.tasks.simplification.stages.models import PAIRS, simplification_model, simplification_pairs
from glotforge.tasks.simplification.stages.predictions import SIMPLIFICATION, simplification_predictions
from glotforge.workspace.folder import Workspace


def checks(workspace: Workspace) -> Iterator[Check]:
    """The corpora are read whole."""
    yield Check("simplification corpora", _read_corpora)
    yield from experiment_checks(
        workspace, SIMPLIFICATION, simplification_model, simplification_predictions, _examples
    )


def _read_corpora(workspace: Workspace) -> str:
    rows = simplification_pairs.compute(context_for(workspace, simplification_pairs))
    return f"{sum(1 for _ in rows):,} pairs"


def _examples(workspace: Workspace, _experiment: Experiment, count: int) -> dict[str, list[Row]]:
    pair = {"complex": " ".join(SENTENCES), "simple": SENTENCES[:1], "licence": ""}
    return {
        PAIRS.asset: [
            {"pair_id": f"{corpus}/{split}/{number}", "corpus": corpus, "split": split, **pair}
            | {"language": corpus_of(workspace, corpus).language}
            for corpus, split, number in product(corpus_names(workspace), SPLITS, range(count))
        ]
    }
