"""Puts the harness's replies through the code that reads and scores an LLM's replies in a workspace."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from glotforge.lake.schema import Row
from glotforge.llm.replies import CUT_OFF, Reply, answer_in, looks_finished
from glotforge.stats.results import WHOLE, Trial
from glotforge.tasks.ordering.llm import order_puzzles
from glotforge.tasks.ordering.llm_scores import score_answers
from glotforge.tasks.readability.evaluation import Prediction, agreement, by_domain, mean_agreement
from glotforge.tasks.readability.few_shot import parse_rating
from glotforge.tasks.readability.rated import RatedSentence

_TRIAL = Trial("model", "test", trained_on=False)


class Replay:
    """Takes an LLM's place for one question: it notes what is asked, and gives a reply that is known."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply

    def ask(self, prompts: Sequence[str], *, max_tokens: int) -> list[Reply]:
        (self.prompt,), self.max_tokens = prompts, max_tokens
        return [self.reply]


class Kind(NamedTuple):
    """How a task's replies are read, one by one, and then scored together."""

    metrics: Sequence[str]
    read: Callable[[Row, Reply], Row]
    score: Callable[[list[Row]], Iterable[Row]]


def reply_in(text: str | None, max_tokens: int) -> Reply:
    """The harness does not say whether a reply was cut off, so its length and its last sign must."""
    reply = answer_in(text or "")
    return reply if reply.problem or looks_finished(text or "", max_tokens, 0) else Reply(None, CUT_OFF)


def aggregate(kind: Kind, metric: str, answers: list[Row]) -> float:
    """One figure of a whole test set. It is NaN where it is undefined."""
    values = {"unanswered": 0} | {
        r["metric"]: r["value"] for r in kind.score(answers) if r["subset"] == WHOLE
    }
    return math.nan if values[metric] is None else values[metric]


def _read_order(puzzle: Row, reply: Reply) -> Row:
    llm: Any = Replay(reply)
    [answer] = order_puzzles(llm, [puzzle], puzzle["seed"])
    return answer | {"model": _TRIAL.experiment, "test_set": _TRIAL.test_set}


def _read_rating(sentence: Row, reply: Reply) -> Row:
    return {"gold": sentence["rating"], "domain": sentence["domain"], "score": parse_rating(reply.text or "")}


def _predictions(answers: list[Row]) -> list[Prediction]:
    return [Prediction(RatedSentence("", row["gold"], "", row["domain"]), row["score"]) for row in answers]


KINDS = {
    "ordering": Kind(("tau", "pmr", "parse_error_rate", "unanswered"), _read_order, score_answers),
    "readability": Kind(
        ("pearson", "spearman", "macro_f1", "unanswered"),
        _read_rating,
        lambda answers: agreement(_TRIAL, WHOLE, _predictions(answers)),
    ),
    "medreadme": Kind(
        ("pearson",),
        _read_rating,
        lambda answers: mean_agreement(_TRIAL, WHOLE, by_domain(_predictions(answers)).values()),
    ),
}
