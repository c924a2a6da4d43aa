"""Alignment and the translator propose places for each span, and all the evidence scores them together.

A log-linear model gives the odds of each place against there being none. The MT model is slow, so it
rescores the places only when alignment and spelling leave a doubt.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import logsumexp

from glotforge.tasks.projection import codec
from glotforge.tasks.projection.assignment import assign, probabilities
from glotforge.tasks.projection.evidence import features_of, scores_of
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.pairs import Option, Pair, Placement, TokenRange
from glotforge.tasks.projection.scorer import Reading
from glotforge.tasks.projection.search import Candidate, Request, Search, search, shared_length

NOWHERE = 0.0
OPTIONS_KEPT = 12
SURE = 0.9
RIVALS_RESCORED = 4
HYPOTHESES, LOOKAHEAD = 1, 1
TRANSLATOR_WEIGHT = 0.2
# A translator that was not tuned on markers is sometimes wildly wrong, so its say is bounded.
TRANSLATOR_FLOOR = -10.0

Scores = dict[TokenRange, float]


def place(pairs: Sequence[Pair], lang_pair: LanguagePair) -> list[Placement]:
    """Place every pair's spans, each with the probability that its place is right."""
    alone = lang_pair.translations_of_spans(pairs) if lang_pair.is_covered else {}
    scores: dict[tuple[Pair, TokenRange], Scores] = {}
    for pair, links in zip(pairs, lang_pair.aligner.links(pairs), strict=True):
        for span in pair.ranges:
            phrase = pair.source.phrase(*span)
            ranges, features = features_of(pair, span, links, [phrase, alone.get(phrase, phrase)])
            scores[pair, span] = dict(zip(ranges, scores_of(features).tolist(), strict=True))
    if lang_pair.is_covered:
        doubtful = {key: s for key, s in scores.items() if _is_doubtful(s) and codec.fits(key[0], lang_pair)}
        for key, rescored in zip(doubtful, mt_scores(doubtful, alone, lang_pair), strict=True):
            scores[key] = combined(scores[key], rescored)
    return [_placement(pair, [_best(scores[pair, span]) for span in pair.ranges]) for pair in pairs]


def _best(scores: Scores) -> list[Option]:
    return sorted(map(Option._make, scores.items()), key=lambda option: -option.score)[:OPTIONS_KEPT]


def _is_doubtful(scores: Scores) -> bool:
    return bool(np.exp(max(scores.values()) - logsumexp(list(scores.values()))) < SURE)


def mt_scores(
    doubtful: dict[tuple[Pair, TokenRange], Scores], alone: dict[str, str], lang_pair: LanguagePair
) -> list[Scores]:
    """The log-probability of markers round CODEC's choice, and round each of alignment's best few."""
    tasks = [codec.task_for(pair, span, alone, lang_pair) for pair, span in doubtful]

    def rescore(task: codec.SpanTask, reading: Reading, candidates: list[Candidate]) -> Search[Scores]:
        hypotheses = yield from search(reading, candidates, HYPOTHESES, LOOKAHEAD)
        rescored = {task.ranges[hypothesis.candidate]: hypothesis.score for hypothesis in hypotheses}
        known, known_ids = hypotheses[0], candidates[hypotheses[0].candidate].ids
        rivals = sorted(option.range for option in _best(doubtful[task.pair, task.span])[:RIVALS_RESCORED])
        for rival, (ids, _) in zip(rivals, codec.markings(task.read.target, rivals, lang_pair), strict=True):
            if rival not in rescored:
                shared = min(shared_length(known_ids, ids), len(ids) - 1)
                steps = yield Request(reading, ids, list(enumerate(ids))[shared:])
                rescored[rival] = known.prefixes[shared] + float(steps.sum())
        return rescored

    return codec.search_all(tasks, rescore, lang_pair)


def combined(scores: Scores, rescored: Scores, weight: float = TRANSLATOR_WEIGHT) -> Scores:
    """Shift the odds between places. The translator must mark something, so it has no say on whether to."""
    top, weakest = max(rescored.values()), min(scores.values())
    shifted = {
        token_range: scores.get(token_range, weakest)
        + weight * max(rescored.get(token_range, -np.inf) - top, TRANSLATOR_FLOOR)
        for token_range in {**scores, **rescored}
    }
    lost = float(logsumexp(list(scores.values())) - logsumexp(list(shifted.values())))
    return {token_range: score + lost for token_range, score in shifted.items()}


def _placement(pair: Pair, options: list[list[Option]]) -> Placement:
    placement = assign(pair, options, NOWHERE)
    return replace(placement, confidences=probabilities(pair, options, placement, NOWHERE))
