"""Each system's ratings of the test sentences."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from glotforge.build import BuildContext
from glotforge.build.answers import Item, Question
from glotforge.build.systems import Adapter, Predict, predictions, predictions_stage
from glotforge.config.experiment import PUBLISHED
from glotforge.config.readability import MEDREADME, NAMED_SOURCES, RATINGS, RSRS, ReadabilityExperiment
from glotforge.formats import row as user
from glotforge.lake.schema import Row
from glotforge.stats.systems import TestSets
from glotforge.tasks.readability.corpora import read_split
from glotforge.tasks.readability.evaluation import Prediction, predict
from glotforge.tasks.readability.rated import RatedSentence, rating_in
from glotforge.tasks.readability.raters import trained_rater, vector_cache
from glotforge.tasks.readability.stages.models import TESTED_SOURCES, fitting_data, held_out_inputs
from glotforge.tasks.readability.tables import MEDREADME_DEV, source_of_test


def readmepp_tests(context: BuildContext) -> dict[str, list[RatedSentence]]:
    """The test sets that are there, by language."""
    codes = [source for source in context.value(TESTED_SOURCES) if source not in NAMED_SOURCES]
    return {
        code: rated for code in codes if (rated := read_split(context.workspace, code, "test", context.note))
    }


def item_of(sentence: RatedSentence) -> Item:
    """A test sentence's columns in a table of predictions."""
    return {key: getattr(sentence, key) for key in ("language", "text", "domain")} | {"gold": sentence.rating}


def sentence_of(item: Item) -> RatedSentence:
    """The reverse of `item_of`."""
    return RatedSentence(item["text"], item["gold"], item["language"], item["domain"])


def predictions_in(rows: Iterable[Row]) -> list[Prediction]:
    """From a table of predictions."""
    return [Prediction(sentence_of(row), row["readability"]) for row in rows]


def _test_sets(context: BuildContext, experiment: ReadabilityExperiment | None) -> TestSets:
    workspace, test_sets = context.workspace, readmepp_tests(context)
    if RATINGS in context.value(TESTED_SOURCES):
        test_sets[RATINGS] = read_split(workspace, RATINGS, "test")
    # RSRS is not in MedReadMe's table, and would cost more than all the others together.
    if (not experiment or experiment.architecture != RSRS) and (
        test := read_split(workspace, MEDREADME, "test")
    ):
        test_sets |= {MEDREADME: test, MEDREADME_DEV: fitting_data(context).rated(MEDREADME, "validation")}
    return {
        name: [item_of(one) for one in sentences if not experiment or experiment.is_tested_on(one.language)]
        for name, sentences in test_sets.items()
    }


def _read_rating(row: user.Row, _item: Item) -> float:
    return rating_in(row, "readability")


def _open_rater(context: BuildContext, experiment: ReadabilityExperiment, folder: Path) -> Predict:
    from glotforge.tasks.readability.checkpoint import CheckpointRater

    rater = trained_rater(context.models, folder, vector_cache(context.workspace.cache_folder))
    if experiment.architecture == PUBLISHED and isinstance(rater, CheckpointRater) and not rater.levels:
        # Someone else's regressor may have another scale, which clipping would flatten.
        return lambda items: rater.unclipped([item["text"] for item in items])
    return lambda items: [each.score for each in predict(rater, list(map(sentence_of, items)))]


READABILITY = Adapter(
    "readability",
    Question(("language", "text"), "readability", _read_rating),
    held_out_inputs,
    _test_sets,
    _open_rater,
    source_of_test,
)


@predictions_stage(READABILITY, version=1, deps=["readability_model", RATINGS])
def readability_predictions(context: BuildContext) -> Iterator[Row]:
    """The level that a system gives each test sentence, beside the gold one."""
    return predictions(context, READABILITY)
