"""What a study's organiser sees, and decides."""

from collections import defaultdict
from statistics import fmean, stdev
from typing import Any

from glotforge.stats.agreement import agreement
from glotforge.tasks.readability.annotation.batches import LABELS, Batches, Refusal
from glotforge.tasks.readability.annotation.roster import Decision, Roster
from glotforge.tasks.readability.annotation.sentences import Sentence
from glotforge.tasks.readability.annotation.store import Judgements, RatingStore

DISPUTED_SHOWN = 20
_Rated = dict[Sentence, dict[str, float]]
"""The ratings that count, by rater."""


def overview(batches: Batches) -> dict[str, Any]:
    """Progress and agreement on the file being served. Raters and decisions are the whole workspace's."""
    decisions, judgements = batches.store.decisions(), batches.store.judgements(with_withdrawn=True)
    roster = Roster(decisions)
    rated = {
        sentence: {
            rater: judgement.rating
            for rater, judgement in sorted(judgements.get(sentence.id, {}).items())
            if rater not in roster.withdrawn
        }
        for batch in batches.batches
        for sentence in batch
    }
    return {
        "sentences": len(rated),
        "batches": len(batches.batches),
        "raters": _progress(batches, judgements, roster),
        "languages": _languages(rated),
        "disputed": _disputed(rated, batches.directions),
        "decisions": [decision._asdict() for decision in reversed(decisions)],
    }


def decide(store: RatingStore, decision: Decision) -> None:
    """Record a decision, unless the raters are no longer as it supposes."""

    def check() -> None:
        if decision.rater == decision.into:
            raise Refusal("Choose two different names.")
        if not Roster(store.decisions()).allows(decision, store.last_submissions()):
            raise Refusal("The raters have changed, so nothing was done. Look at the list again.", 409)

    store.decide(decision, check)


def _progress(batches: Batches, judgements: Judgements, roster: Roster) -> list[dict[str, Any]]:
    ratings: dict[str, dict[str, float]] = defaultdict(dict)
    for key, by_rater in judgements.items():
        for rater, judgement in by_rater.items():
            ratings[rater][key] = judgement.rating
    times: dict[str, dict[str, str]] = defaultdict(dict)
    for name, time in batches.store.last_submissions().items():
        times[roster.main_name(name)][name] = time
    rows = []
    for rater, by_spelling in sorted(times.items()):
        here = [rating for key, rating in ratings[rater].items() if key in batches.ids]
        rows.append(
            {
                "name": rater,
                "spellings": sorted(by_spelling.keys() - {rater}),
                "withdrawn": rater in roster.withdrawn,
                "finished": len(batches.batches) - len(batches.unfinished(ratings[rater])),
                "sentences": len(here),
                "elsewhere": len(ratings[rater]) - len(here),
                "mean": fmean(here) if here else None,
                "last": max(by_spelling.values()),
            }
        )
    return rows


def _languages(rated: _Rated) -> list[dict[str, Any]]:
    by_language = defaultdict(list)
    for sentence, ratings in rated.items():
        by_language[sentence.language].append(list(ratings.values()))
    return [
        {"language": code, "sentences": len(each), "rated": sum(map(bool, each)), **agreement(each)._asdict()}
        for code, each in sorted(by_language.items())
    ]


def _disputed(rated: _Rated, directions: dict[str, str]) -> list[dict[str, Any]]:
    spread = {s: stdev(ratings.values()) for s, ratings in rated.items() if len(set(ratings.values())) > 1}
    return [
        {
            "text": sentence.text,
            "language": sentence.language,
            "direction": directions[sentence.id],
            "deviation": spread[sentence],
            "ratings": [(rater, LABELS.get(one, f"{one:g}")) for rater, one in rated[sentence].items()],
        }
        for sentence in sorted(spread, key=lambda sentence: -spread[sentence])[:DISPUTED_SHOWN]
    ]
