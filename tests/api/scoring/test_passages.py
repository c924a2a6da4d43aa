import json
import unicodedata

import pytest

from glotforge.api.scoring.events import score_events
from glotforge.api.scoring.ner import score_ner
from glotforge.util.errors import InputError

TEXT = "Ann shot Bob and fled"


@pytest.fixture
def files(tmp_path):
    def save(*contents):
        for number, rows in enumerate(contents):
            (tmp_path / str(number)).write_text(
                rows if isinstance(rows, str) else "\n".join(map(json.dumps, rows))
            )
        return tmp_path / "0", tmp_path / "1"

    return save


def event(kind, trigger, **roles):
    def at(word):
        return {"start": TEXT.index(word), "end": TEXT.index(word) + len(word)}

    return {
        "type": kind,
        "trigger": at(trigger),
        "arguments": [{**at(word), "role": role} for role, word in roles.items()],
    }


def test_event_scores_match_a_count_by_hand(files):
    gold = [event("Attack", "shot", Attacker="Ann", Target="Bob"), event("Move", "fled", Agent="Ann")]
    found = [
        event("Attack", "shot Bob", Attacker="Ann", Victim="Bob"),
        event("Die", "fled", Agent="Ann"),
        event("Attack", "shot"),
    ]

    scores = score_events(*files([{"text": TEXT, "events": gold}], [{"text": TEXT, "events": found}]))

    # Of 3 triggers against 2: "shot" and "fled" are in place, and only "shot" has its type.
    assert (scores["trigger_f1"], scores["trigger_identification_f1"]) == pytest.approx((2 / 5, 4 / 5))
    # Of 3 arguments against 3: both of the attack are in place despite its trigger, and one has its role.
    assert (scores["argument_f1"], scores["argument_identification_f1"]) == pytest.approx((1 / 3, 2 / 3))
    with pytest.raises(InputError, match="has no events"):
        score_events(*files("Ann B-PER\n", "Ann B-PER\n"))


def test_nested_spans_are_scored_whatever_the_order_spacing_and_accents(files):
    gold = [
        {"id": 1, "text": "Café de Paris", "spans": [[0, 13, "ORG"], [8, 13, "LOC"]]},
        {"id": 2, "text": "No", "spans": []},
    ]
    spaced = unicodedata.normalize("NFD", "Café  de Paris")
    found = [gold[1], {"id": 1, "text": spaced, "spans": [[10, 15, "LOC"]]}]

    for predicted in (found, "Café O\nde O\nParis B-LOC\n\nNo O\n"):
        scores = score_ner(*files(gold, predicted))
        assert (scores["precision"], scores["recall"]) == (1, 0.5)
    with pytest.raises(InputError, match=r"sentence 2 does not line up with .*line 2"):
        score_ner(*files(gold, "Café O\nde O\nParis B-LOC\n\nYes O\n"))
