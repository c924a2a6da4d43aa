"""Scores a rater's predictions, as rows of a `*_metrics` table."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from glotforge.metrics.readability import mean_pearson, readability_scores
from glotforge.metrics.results import WHOLE, Results, Trial
from glotforge.readability.rated import RatedSentence
from glotforge.readability.raters import Rater
from glotforge.readability.scale import MIDDLE

MEAN, POOLED = "mean", "pooled"
# No experiment's name has a colon, so these cannot be taken for one.
FORMULA, UNSEEN_LANGUAGE, UNSEEN_DOMAIN = "formula:", "unseen-language:", "unseen-domain:"


class Prediction(NamedTuple):
    """`is_answered` is False where a language model gave no rating, and the middle of the scale stands in."""

    sentence: RatedSentence
    score: float
    is_answered: bool = True


def predict(rater: Rater, sentences: Sequence[RatedSentence]) -> list[Prediction]:
    """Rate sentences of any languages, and keep their order."""
    scores = {
        code: iter(rater.rate([sentence.text for sentence in sentences if sentence.language == code], code))
        for code in dict.fromkeys(sentence.language for sentence in sentences)
    }
    pairs = ((sentence, next(scores[sentence.language])) for sentence in sentences)
    return [Prediction(s, MIDDLE, False) if math.isnan(score) else Prediction(s, score) for s, score in pairs]


def columns(predictions: Iterable[Prediction]) -> tuple[list[float], list[float]]:
    """The gold ratings, and the predicted ones."""
    pairs = [(each.sentence.rating, each.score) for each in predictions]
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
    yield trial.row(subset, "pearson", scores.pearson, scores.count, scores.pearson_interval)
    yield trial.row(subset, "spearman", scores.spearman, scores.count)
    yield trial.row(subset, "macro_f1", scores.macro_f1, scores.count)
    if unanswered := sum(not prediction.is_answered for prediction in predictions):
        yield trial.row(subset, "unanswered", unanswered, scores.count)


def mean_agreement(trial: Trial, subset: str, groups: Iterable[Sequence[Prediction]]) -> Results:
    """The unweighted mean of the groups' Pearson correlations."""
    pairs = [columns(group) for group in groups]
    value, interval = mean_pearson(pairs)
    yield trial.row(subset, "pearson", value, sum(len(gold) for gold, _ in pairs), interval)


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
