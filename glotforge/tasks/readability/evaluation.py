"""Scores a rater's predictions, as rows of a `*_metrics` table."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from glotforge.lake.schema import Row
from glotforge.stats.results import WHOLE, Results, Trial
from glotforge.tasks.readability.metrics import mean_pearson, pearson, readability_scores
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.raters import Rater

MEAN, POOLED = "mean", "pooled"
# No experiment's name has a colon, so these cannot be taken for one.
FORMULA, UNSEEN_LANGUAGE, UNSEEN_DOMAIN = "formula:", "unseen-language:", "unseen-domain:"


class Prediction(NamedTuple):
    """`score` is NaN where a language model gave no rating."""

    sentence: RatedSentence
    score: float


def predict(rater: Rater, sentences: Sequence[RatedSentence]) -> list[Prediction]:
    """Rate sentences of any languages, and keep their order."""
    scores = {
        code: iter(rater.rate([sentence.text for sentence in sentences if sentence.language == code], code))
        for code in dict.fromkeys(sentence.language for sentence in sentences)
    }
    return [Prediction(sentence, next(scores[sentence.language])) for sentence in sentences]


def columns(predictions: Iterable[Prediction]) -> tuple[list[float], list[float]]:
    """The gold ratings, and the predicted ones, of the sentences that have both."""
    pairs = [(each.sentence.rating, each.score) for each in predictions if not math.isnan(each.score)]
    return [gold for gold, _ in pairs], [score for _, score in pairs]


def by_domain(predictions: Iterable[Prediction]) -> dict[str, list[Prediction]]:
    """Those that have a domain, grouped by it."""
    groups = defaultdict(list)
    for prediction in predictions:
        if prediction.sentence.domain:
            groups[prediction.sentence.domain].append(prediction)
    return dict(sorted(groups.items()))


def agreement(trial: Trial, subset: str, predictions: Sequence[Prediction]) -> Results:
    """Pearson, Spearman and macro F1, and the number of sentences with no answer if there are any."""
    scores = readability_scores(*columns(predictions))
    for metric, value, interval in [
        ("pearson", scores.pearson, scores.pearson_interval),
        ("spearman", scores.spearman, None),
        ("macro_f1", scores.macro_f1, None),
    ]:
        yield _less(
            trial.row(subset, metric, value, len(predictions), interval), _forfeit(value, predictions)
        )
    if unanswered := len(predictions) - scores.count:
        yield trial.row(subset, "unanswered", unanswered, len(predictions))
        yield trial.row(subset, "pearson_of_answered", scores.pearson, scores.count, scores.pearson_interval)


def mean_agreement(trial: Trial, subset: str, groups: Iterable[Sequence[Prediction]]) -> Results:
    """The unweighted mean of the groups' Pearson correlations."""
    groups = list(groups)
    value, interval = mean_pearson([columns(group) for group in groups])
    forfeit = fmean([_forfeit(pearson(*columns(group)), group) for group in groups] or [0])
    yield _less(trial.row(subset, "pearson", value, sum(map(len, groups)), interval), forfeit)


def _forfeit(score: float | None, predictions: Sequence[Prediction]) -> float:
    """Sentences with no rating earn nothing, or a model would gain by passing over the hard ones."""
    return max(score, 0) * fmean(math.isnan(each.score) for each in predictions) if score else 0


def _less(row: Row, forfeit: float) -> Row:
    return row | {key: row[key] - forfeit for key in ("value", "low", "high") if row[key] is not None}


def language_results(
    name: str,
    predictions: Mapping[str, Sequence[Prediction]],
    trained_on: Collection[str],
    *,
    with_mean: bool,
) -> Results:
    """Results for each language and each of its domains. `with_mean` adds those across languages."""
    trials = [(Trial(name, code, code in trained_on), group) for code, group in predictions.items()]
    for trial, group in trials:
        yield from agreement(trial, WHOLE, group)
    knows_all = all(code in trained_on for code in predictions)
    if with_mean and predictions:
        yield from mean_agreement(Trial(name, MEAN, knows_all), WHOLE, predictions.values())
    pooled = [prediction for group in predictions.values() for prediction in group]
    for trial, group in [*trials, *([(Trial(name, POOLED, knows_all), pooled)] if with_mean else [])]:
        for domain, of_domain in by_domain(group).items():
            yield from agreement(trial, f"domain={domain}", of_domain)
