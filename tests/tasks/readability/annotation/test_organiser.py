import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.tasks.readability.annotation.batches import Refusal
from glotforge.tasks.readability.annotation.organiser import decide
from glotforge.tasks.readability.annotation.roster import Decision, Roster
from tests.support.annotation import connected, rate, saved, submit

NAMES = ["a", "b", "c", "d"]


def counted(store):
    return {row["text"]: {one["rater"]: one["rating"] for one in row["judgements"]} for row in store.rows()}


def test_a_raters_token_opens_nothing_of_the_organisers(serving, store):
    with serving() as (address, own), connected(address) as rater, connected(own) as organiser:
        submit(rater, "Ann", ["1", "2", "3"])
        refused = [
            rater.get(address.replace("/?", "/organiser?")),
            rater.get("/organiser"),
            rater.post("/api/overview", json={}),
            rater.post("/api/decide", json={"action": "withdraw", "rater": "ann"}),
        ]
        assert [answer.status_code for answer in refused] == [403] * 4
        assert organiser.get(own).status_code == 200
        assert not any(own.partition("=")[2] in answer.text for answer in [*refused, rater.get(address)])
    assert store.decisions() == []


def test_the_overview_gives_progress_agreement_and_the_widest_differences(serving, store, tmp_path):
    rate(store, saved(tmp_path / "other.jsonl", "Elsewhere."), ann=[2], cy=[2])
    with serving() as (address, own), connected(address) as rater, connected(own) as organiser:
        submit(rater, "Ann", ["1", "3", "4"])
        submit(rater, "Ann", ["1", "6"], 2)
        submit(rater, "Bo", ["2", "6", "5"])
        study = organiser.post("/api/overview", json={}).json()

    assert [
        (r["name"], r["finished"], r["sentences"], r["elsewhere"], r["mean"]) for r in study["raters"]
    ] == [
        ("ann", 2, 5, 1, 3),
        ("bo", 1, 3, 0, pytest.approx(13 / 3)),
        ("cy", 0, 0, 1, None),
    ]
    # English: observed disagreement 1; expected 2 × 10 / 3. One shared sentence shows only chance.
    assert [(row["language"], row["rated"], row["items"], row["alpha"]) for row in study["languages"]] == [
        ("ar", 1, 1, pytest.approx(0)),
        ("en", 4, 2, pytest.approx(0.85)),
    ]
    assert [row["deviation"] for row in study["disputed"]] == pytest.approx([4.5**0.5, 0.5**0.5, 0.5**0.5])
    assert study["disputed"][0]["ratings"] == [["ann", "3"], ["bo", "6"]]


@pytest.mark.parametrize(("spelling", "name"), [("anne", "ann"), ("ann", "anne")])
def test_where_both_spellings_rated_a_sentence_the_later_rating_counts(store, tmp_path, spelling, name):
    rate(store, saved(tmp_path / "1.jsonl", "A.", "B."), ann=[1, 2])
    rate(store, saved(tmp_path / "2.jsonl", "B.", "C."), anne=[3, 4])
    before = counted(store)

    decide(store, Decision("merge", spelling, name))
    assert counted(store) == {"A.": {name: 1}, "B.": {name: 3}, "C.": {name: 4}}
    decide(store, Decision("withdraw", name))
    assert counted(store) == {}
    decide(store, Decision("restore", name))
    decide(store, Decision("separate", spelling))
    assert counted(store) == before


def test_a_merged_name_goes_on_with_the_work_of_both_and_keeps_its_own_submissions(serving, store):
    with serving() as (address, _), connected(address) as client:
        submit(client, "Anne", ["1", "1", "1"])
        submit(client, "Ann", ["2", "2"], 2)
        decide(store, Decision("merge", "anne", "ann"))
        answer = submit(client, "Anne", ["3", "3"], 2)
    assert (answer["finished"], answer["merged_into"]) == (2, "ann")
    assert counted(store)["Rain falls."] == {"ann": 3}
    decide(store, Decision("separate", "anne"))
    assert counted(store)["Rain falls."] == {"ann": 2, "anne": 3}


def test_a_decision_that_does_not_fit_is_refused_and_not_recorded(store, tmp_path):
    rate(store, saved(tmp_path / "1.jsonl", "A."), a=[1], b=[1], c=[1])
    decide(store, Decision("merge", "a", "b"))
    decide(store, Decision("withdraw", "c"))
    merges = ["merge b a", "merge b b", "merge b c", "merge c b", "merge b x", "merge b"]
    for words in [
        *merges,
        "withdraw a",
        "withdraw c",
        "withdraw x",
        "withdraw b c",
        "restore b",
        "separate b",
    ]:
        with pytest.raises(Refusal):
            decide(store, Decision(*words.split()))
    assert len(store.decisions()) == 2


@given(
    st.lists(
        st.builds(Decision, st.sampled_from(["withdraw", "restore", "separate"]), st.sampled_from(NAMES))
        | st.builds(Decision, st.just("merge"), st.sampled_from(NAMES), st.sampled_from(NAMES))
    )
)
def test_every_decision_that_is_allowed_can_be_undone(wishes):
    made = []
    for decision in wishes:
        if (before := Roster(made)).allows(decision, NAMES):
            made.append(decision)
            if opposite := {"withdraw": "restore", "merge": "separate"}.get(decision.action):
                undoing = Decision(opposite, decision.rater)
                assert Roster(made).allows(undoing, NAMES)
                assert vars(Roster([*made, undoing])) == vars(before)
    assert all(Roster(made).main_name(name) in NAMES for name in NAMES)


def test_a_store_of_an_earlier_release_is_migrated_by_its_first_decision_and_keeps_every_row(store):
    def contents():
        with closing(sqlite3.connect(store.path)) as database:
            return database.execute("PRAGMA user_version").fetchone()[0], set(database.iterdump())

    store.path.parent.mkdir()
    with closing(sqlite3.connect(store.path)) as database:
        database.executescript(Path(__file__).with_name("store-0.1.0.sql").read_text())
    before, (_, entered), untouched = list(store.rows()), contents(), store.path.read_bytes()
    with suppress(Refusal):
        decide(store, Decision("withdraw", "nobody"))
    assert store.path.read_bytes() == untouched

    decide(store, Decision("withdraw", "ann"))
    assert sorted(row["rating"] for row in store.rows()) == [2, 4, 6]
    version, statements = contents()
    assert version == 2 and entered < statements
    decide(store, Decision("restore", "ann"))
    assert list(store.rows()) == before
