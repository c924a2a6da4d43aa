"""CODEC (Le et al., ICLR 2024): translate without markers, then find where the translator would put them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from glotforge.models.batching import Halving
from glotforge.tasks.projection.assignment import assign
from glotforge.tasks.projection.candidates import opening_words, ranges_for
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.markers import mark
from glotforge.tasks.projection.pairs import Option, Pair, Placement, TokenRange
from glotforge.tasks.projection.reranking import Found, reranked
from glotforge.tasks.projection.scorer import Reading
from glotforge.tasks.projection.search import (
    Candidate,
    Result,
    Search,
    run_together,
    search,
    searches_at_once,
)
from glotforge.tasks.projection.spelling import CLOSE_SPELLING, similarities
from glotforge.text.words import Words
from glotforge.util.iteration import chunks

MAX_WORDS = 250
READ_SHARE = 3 / 8  # Of the searches that run at once, so many are made ready together.
# A span that is spelt alike in the target wins any dispute with one that is not.
SPELT_ALIKE_BONUS = 100.0


@dataclass
class SpanTask:
    """One span on its way. `ranges` narrows from all that are plausible to those that are searched.

    `read` is the pair as the translator can spell it.
    """

    pair: Pair
    read: Pair
    span: TokenRange
    ranges: list[TokenRange]
    similarity: dict[TokenRange, float]
    is_spelt_alike: bool
    found: list[Found] = field(default_factory=list)


def place(pairs: Sequence[Pair], lang_pair: LanguagePair) -> list[Placement]:
    """Place every pair's spans, one at a time, batched across spans and sentences."""
    fitting = [pair for pair in pairs if fits(pair, lang_pair)]
    alone = lang_pair.translations_of_spans(fitting)
    tasks = {pair: [task_for(pair, span, alone, lang_pair) for span in pair.ranges] for pair in fitting}
    undecided = [task for task in chain(*tasks.values()) if len(task.ranges) > 1]
    k, lookahead = lang_pair.settings.hypotheses, lang_pair.settings.lookahead
    results = search_all(undecided, lambda _, read, tree: search(read, tree, k, lookahead), lang_pair)
    for task, best in zip(undecided, results, strict=True):
        for hypothesis in best:
            found = task.ranges[hypothesis.candidate]
            task.found.append(Found(found, hypothesis.score - best[0].score, task.similarity[found]))
    _translate_back([task for task in undecided if not task.is_spelt_alike], lang_pair)
    return [
        assign(pair, [_options(task) for task in tasks[pair]])
        if pair in tasks
        else Placement(pair.target, (), "too_long")
        for pair in pairs
    ]


def fits(pair: Pair, lang_pair: LanguagePair) -> bool:
    """Whether the pair is short enough for the translator."""
    if max(len(pair.source.bounds), len(pair.target.bounds)) > MAX_WORDS:
        return False
    read = _spellable(pair, lang_pair)
    return lang_pair.scorer.fits(read.source.text, read.target.text, lang_pair.direction)


def _spellable(pair: Pair, lang_pair: LanguagePair) -> Pair:
    spellable = lang_pair.scorer.spellable
    return replace(pair, source=spellable(pair.source), target=spellable(pair.target))


def task_for(pair: Pair, span: TokenRange, alone: dict[str, str], lang_pair: LanguagePair) -> SpanTask:
    """List a span's ranges. Any spelt like it or its translation would win, so they rule out the rest."""
    phrase = pair.source.phrase(*span)
    ranges = ranges_for(pair.source, span, pair.target)
    similarity = dict(zip(ranges, similarities([phrase, alone[phrase]], pair.target, ranges), strict=True))
    best = max(similarity.values())
    alike = [token_range for token_range in ranges if similarity[token_range] == best >= CLOSE_SPELLING]
    return SpanTask(pair, _spellable(pair, lang_pair), span, alike or ranges, similarity, bool(alike))


def search_all(
    tasks: Sequence[SpanTask],
    search_of: Callable[[SpanTask, Reading, list[Candidate]], Search[Result]],
    lang_pair: LanguagePair,
) -> list[Result]:
    """The result of each task's search. If their caches do not fit the GPU together, half go at a time."""

    def run(part: list[SpanTask]) -> list[Result]:
        searches = (search_of(task, *tree) for task, tree in zip(part, trees(part, lang_pair), strict=True))
        return run_together(searches, lang_pair.scorer.score)

    return Halving().map(run, tasks)


def trees(tasks: Sequence[SpanTask], lang_pair: LanguagePair) -> Iterator[tuple[Reading, list[Candidate]]]:
    """Prune each task's openings, and give what its search needs. Lazy, since readings are large."""
    for group in chunks(tasks, math.ceil(READ_SHARE * searches_at_once())):
        sources = [mark(task.read.source, [task.span]) for task in group]
        read = list(zip(group, lang_pair.scorer.read(sources, lang_pair.direction), strict=True))
        _prune_openings([(task, reading) for task, reading in read if not task.is_spelt_alike], lang_pair)
        for task, reading in read:
            yield reading, markings(task.read.target, task.ranges, lang_pair)


def markings(template: Words, ranges: Sequence[TokenRange], lang_pair: LanguagePair) -> list[Candidate]:
    """The template with each range marked. Each is tokenised whole: a marker changes how words split."""
    texts = [mark(template, [token_range]) for token_range in ranges]
    return [
        Candidate(target.ids, closed_at=target.ids_before(target.text.index("]")) + 1)
        for target in lang_pair.scorer.targets(texts, lang_pair.direction)
    ]


def _prune_openings(tasks: list[tuple[SpanTask, Reading]], lang_pair: LanguagePair) -> None:
    if not tasks:
        return
    scorer, pairs = lang_pair.scorer, list(dict.fromkeys(task.read for task, _ in tasks))
    targets = scorer.targets([mark(pair.target, []) for pair in pairs], lang_pair.direction)
    plain = scorer.read([mark(pair.source, []) for pair in pairs], lang_pair.direction)
    templates = dict(zip(pairs, targets, strict=True))
    unmarked = dict(zip(pairs, scorer.score_whole(plain, targets), strict=True))
    marked = scorer.score_whole([reading for _, reading in tasks], [templates[t.read] for t, _ in tasks])
    for (task, _), steps in zip(tasks, marked, strict=True):
        contrast = np.abs(unmarked[task.read] - steps)
        openings = opening_words(contrast, templates[task.read].ends, task.read.target)
        task.ranges = [(start, end) for start, end in task.ranges if start in openings] or task.ranges


def _translate_back(tasks: Sequence[SpanTask], lang_pair: LanguagePair) -> None:
    """Give each hypothesis the mean loss of the source span as its translation, if the model can tell."""
    if not lang_pair.back.is_covered:
        return
    scorer, direction = lang_pair.scorer, lang_pair.back.direction

    def losses(group: list[tuple[SpanTask, Found]]) -> list[float]:
        readings = scorer.read([task.read.target.phrase(*found.range) for task, found in group], direction)
        spans = scorer.targets([task.read.source.phrase(*task.span) for task, _ in group], direction)
        # The language's token is forced in translating, so it is no evidence.
        forced = len(direction.target_tokens)
        return [-float(steps[forced:].mean()) for steps in scorer.score_whole(readings, spans)]

    halving = Halving()
    for group in chunks([(task, found) for task in tasks for found in task.found], 4 * searches_at_once()):
        for (_, found), loss in zip(group, halving.map(losses, group), strict=True):
            found.back_loss = loss


def _options(task: SpanTask) -> list[Option]:
    if not task.is_spelt_alike:
        return reranked(task.found) if task.found else [Option(task.ranges[0], 0.0)]
    # A name may recur more often than there are hypotheses, so the rest of its places follow them.
    scores = {found.range: found.score for found in task.found}
    last = min(scores.values(), default=1.0) - 1
    return [Option(alike, SPELT_ALIKE_BONUS + scores.get(alike, last)) for alike in task.ranges]
