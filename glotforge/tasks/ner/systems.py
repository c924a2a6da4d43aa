"""The names of the systems that are compared, and their scores as rows of a table."""

from collections.abc import Iterator, Sequence

from glotforge.lake.schema import Row
from glotforge.spans import LabelledSentence
from glotforge.spans.entities import ENTITY_TYPES, Tagged
from glotforge.spans.scores import Estimate, entity_rows, entity_scores, mean_f1, span_counts
from glotforge.stats.bootstrap import Floats
from glotforge.stats.results import WHOLE, Trial
from glotforge.tasks.ner.masakhaner import FOLDERS, MEAN

# All but the baseline are followed by a slash, and a method or a language model's name.
BASELINE, LLM = "english-only", "llm"
TRANSLATE_TRAIN, TRANSLATE_TEST, ENSEMBLE = "translate-train", "translate-test", "ensemble"
MEAN_OF_TESTED = "mean"


class Scoreboard:
    """Scores each system as it comes, and at the end compares each with the baseline."""

    def __init__(self, types: Sequence[str] = ENTITY_TYPES) -> None:
        self._types = types
        self._counts: dict[str, dict[str, Floats]] = {}

    def add(
        self, system: str, code: str, gold: Sequence[LabelledSentence], tagged: Sequence[Tagged]
    ) -> list[Row]:
        """Precision, recall and F1, and how many sentences the system could not finish."""
        predicted = [found.sentence for found in tagged]
        self._counts.setdefault(system, {})[code] = span_counts(gold, predicted, self._types)
        rows = list(entity_rows(_trial(system, code), entity_scores(gold, predicted, self._types)))
        unfinished = sum(found.problem is not None for found in tagged)
        return [*rows, _row(system, code, "unfinished", unfinished, len(gold))]

    def comparisons(self) -> Iterator[Row]:
        """Each gain over the baseline, and each system's mean over MasakhaNER, or all that were tested."""
        tested = list(self._counts.get(BASELINE, ()))
        means = {MEAN: list(FOLDERS)}
        if len(self._counts) > 1 and len(tested) > 1 and set(tested) != set(FOLDERS):
            means[MEAN_OF_TESTED] = tested
        for system, by_code in self._counts.items():
            groups = {code: [code] for code in by_code}
            groups |= {name: codes for name, codes in means.items() if set(codes) <= set(by_code)}
            for name, codes in groups.items():
                counts = [by_code[code] for code in codes]
                size = sum(map(len, counts))
                if name in means:
                    yield _row(system, name, "f1", mean_f1(counts), size)
                if system != BASELINE:
                    baselines = [self._counts[BASELINE][code] for code in codes]
                    yield _row(system, name, "f1_gain", mean_f1(counts, baselines), size)


def _trial(system: str, code: str) -> Trial:
    return Trial(system, code, trained_on=system.startswith((TRANSLATE_TRAIN, ENSEMBLE)))


def _row(system: str, code: str, metric: str, figure: Estimate | int, count: int) -> Row:
    value, interval = figure if isinstance(figure, Estimate) else (figure, None)
    return _trial(system, code).row(WHOLE, metric, value, count, interval)
