"""Table 7 of MedReadMe (Jiang and Xu 2024): a rater on each source, with and without a term for jargon."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from glotforge.spans import LabelledSentence, Span
from glotforge.spans.scores import entity_scores
from glotforge.stats.results import WHOLE, Results, Trial
from glotforge.tasks.readability.evaluation import (
    MEAN,
    Prediction,
    agreement,
    by_domain,
    columns,
    mean_agreement,
    predict,
)
from glotforge.tasks.readability.jargon import DETECTOR, JargonFinder
from glotforge.tasks.readability.metrics import pearson
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.raters import Rater

PLAIN, WITH_JARGON, SPANS = "medreadme", "medreadme+jargon", "jargon-spans"
ANY_CATEGORY = "any-category"
ALPHAS = np.arange(0, 201) / 100


def fit_alpha(predictions: Sequence[Prediction], jargon_counts: Mapping[str, int]) -> float:
    """The weight of one span that gives the best mean correlation over sources. The least, if several do."""
    groups = [
        (*map(np.array, columns(group)), np.array([jargon_counts[each.sentence.text] for each in group]))
        for group in by_domain(each for each in predictions if not math.isnan(each.score)).values()
    ]

    def quality(alpha: float) -> float:
        return round(fmean(pearson(gold, scores + alpha * spans) or 0 for gold, scores, spans in groups), 9)

    return float(max(ALPHAS, key=quality)) if groups else 0.0


@dataclass(frozen=True)
class MedicalTest:
    """α is fitted on `development`. With none of it, there are no results with the jargon term."""

    development: Sequence[RatedSentence]
    test: Sequence[RatedSentence]
    finder: JargonFinder
    _counts: Counter[str] = field(default_factory=Counter)

    def results(self, name: str, rater: Rater, trained_on: bool) -> Results:
        """One rater's rows."""
        return self.results_of(name, predict(rater, self.test), predict(rater, self.development), trained_on)

    def results_of(
        self, name: str, test: Sequence[Prediction], development: Sequence[Prediction], trained_on: bool
    ) -> Results:
        """The rows of ratings that are already made."""
        yield from _by_source(Trial(name, PLAIN, trained_on), test)
        if development:
            if not self._counts:
                texts = [sentence.text for sentence in (*self.development, *self.test)]
                self._counts.update(dict(zip(texts, map(len, self.finder.find(texts)), strict=True)))
            alpha = fit_alpha(development, self._counts)
            trial = Trial(name, WITH_JARGON, trained_on)
            yield trial.row(f"finder={self.finder.name}", "alpha", alpha, len(development))
            raised = [p._replace(score=p.score + alpha * self._counts[p.sentence.text]) for p in test]
            yield from _by_source(trial, raised)


def span_results(finder: JargonFinder, gold: Sequence[LabelledSentence]) -> Results:
    """F1 of exact spans: whatever their category, and for a tagger also with it."""
    is_tagger = finder.name != DETECTOR
    trial = Trial(finder.name, SPANS, is_tagger)
    found = finder.labeller.tag([sentence.tokens for sentence in gold])
    scores = entity_scores(_unlabelled(gold), _unlabelled(found))
    yield trial.row(ANY_CATEGORY, "f1", scores.f1, scores.count, scores.f1_interval)
    if is_tagger:
        scores = entity_scores(gold, found)
        yield trial.row(WHOLE, "f1", scores.f1, scores.count, scores.f1_interval)
        for label, of_label in scores.by_label.items():
            yield trial.row(f"label={label}", "f1", of_label.f1, of_label.count)


def _by_source(trial: Trial, predictions: Sequence[Prediction]) -> Results:
    sources = by_domain(predictions)
    for source, group in sources.items():
        yield from agreement(trial, f"source={source}", group)
    yield from mean_agreement(trial, MEAN, sources.values())


def _unlabelled(sentences: Sequence[LabelledSentence]) -> list[LabelledSentence]:
    return [
        LabelledSentence(each.tokens, tuple(Span(span.start, span.end, "jargon") for span in each.spans))
        for each in sentences
    ]
