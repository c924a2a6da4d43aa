"""Alignment and the translator propose places for each span, and all the evidence scores them together.

A log-linear model gives the odds of each place against there being none. The translator is slow, so it is
heard on where it would put markers only when alignment and spelling leave a doubt.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import logsumexp

from glotforge.tasks.projection import codec
from glotforge.tasks.projection.assignment import assign, chances
from glotforge.tasks.projection.evidence import features_of, scores_of
from glotforge.tasks.projection.pairs import Option, Pair, Placement, Stretch
from glotforge.tasks.projection.route import LanguagePair
from glotforge.tasks.projection.scorer import Reading
from glotforge.tasks.projection.search import (
    Candidate,
    Conversation,
    Request,
    run_together,
    search,
    shared_length,
)

NOWHERE = 0.0
OPTIONS_KEPT = 12
SURE = 0.9
RIVALS_HEARD = 4
HYPOTHESES, LOOKAHEAD = 1, 1
TRANSLATOR_WEIGHT = 0.2
# A translator that was not tuned on markers is sometimes wildly wrong, so its say is bounded.
TRANSLATOR_FLOOR = -10.0

Scores = dict[Stretch, float]


def place(pairs: Sequence[Pair], route: LanguagePair) -> list[Placement]:
    """Place every pair's spans, each with the probability that its place is right."""
    alone = route.translations_of_spans(pairs) if route.is_covered else {}
    scores: dict[tuple[Pair, Stretch], Scores] = {}
    for pair, links in zip(pairs, route.aligner.links(pairs), strict=True):
        for span in pair.stretches:
            phrase = pair.source.phrase(*span)
            stretches, features = features_of(pair, span, links, [phrase, alone.get(phrase, phrase)])
            scores[pair, span] = dict(zip(stretches, scores_of(features).tolist(), strict=True))
    if route.is_covered:
        doubtful = {
            key: own for key, own in scores.items() if _is_doubtful(own) and codec.fits(key[0], route)
        }
        for key, heard in zip(doubtful, translators_scores(doubtful, alone, route), strict=True):
            scores[key] = combined(scores[key], heard)
    return [_placement(pair, [_best(scores[pair, span]) for span in pair.stretches]) for pair in pairs]


def _best(scores: Scores) -> list[Option]:
    return sorted(map(Option._make, scores.items()), key=lambda option: -option.score)[:OPTIONS_KEPT]


def _is_doubtful(scores: Scores) -> bool:
    return bool(np.exp(max(scores.values()) - logsumexp(list(scores.values()))) < SURE)


def translators_scores(
    doubtful: dict[tuple[Pair, Stretch], Scores], alone: dict[str, str], route: LanguagePair
) -> list[Scores]:
    """The log-probability of markers round CODEC's choice, and round each of alignment's best few."""
    tasks = [codec.task_for(pair, span, alone, route) for pair, span in doubtful]

    def hear(task: codec.Task, reading: Reading, candidates: list[Candidate]) -> Conversation[Scores]:
        hypotheses = yield from search(reading, candidates, HYPOTHESES, LOOKAHEAD)
        heard = {task.stretches[hypothesis.candidate]: hypothesis.score for hypothesis in hypotheses}
        known, known_ids = hypotheses[0], candidates[hypotheses[0].candidate].ids
        rivals = sorted(stretch for stretch, _ in _best(doubtful[task.pair, task.span])[:RIVALS_HEARD])
        for stretch, (ids, _) in zip(rivals, codec.markings(task.read.target, rivals, route), strict=True):
            if stretch not in heard:
                shared = min(shared_length(known_ids, ids), len(ids) - 1)
                steps = yield Request(reading, ids, list(enumerate(ids))[shared:])
                heard[stretch] = known.prefixes[shared] + float(steps.sum())
        return heard

    trees = zip(tasks, codec.trees(tasks, route), strict=True)
    return run_together((hear(task, *tree) for task, tree in trees), route.scorer.score)


def combined(scores: Scores, heard: Scores, weight: float = TRANSLATOR_WEIGHT) -> Scores:
    """Shift the odds between places. The translator must mark something, so it has no say on whether to."""
    top, weakest = max(heard.values()), min(scores.values())
    shifted = {
        stretch: scores.get(stretch, weakest)
        + weight * max(heard.get(stretch, -np.inf) - top, TRANSLATOR_FLOOR)
        for stretch in {**scores, **heard}
    }
    lost = float(logsumexp(list(scores.values())) - logsumexp(list(shifted.values())))
    return {stretch: score + lost for stretch, score in shifted.items()}


def _placement(pair: Pair, options: list[list[Option]]) -> Placement:
    placement = assign(pair, options, NOWHERE)
    return replace(placement, confidences=chances(pair, options, placement, NOWHERE))
