import pytest

from glotforge.stats.systems import System, grouped
from glotforge.tasks.ordering.evaluation import evaluate
from glotforge.tasks.ordering.llm_scores import score_answers
from glotforge.tasks.ordering.puzzles import control_of


def predictions(**taus_by_set):
    return grouped(
        {
            "id": f"{name}/{n}",
            "test_set": name.replace("_", "-"),
            "story_id": str(n),
            "order": [0, 1],
            "tau": tau,
            "unseen_work": n == 3 or None,
        }
        for name, taus in taus_by_set.items()
        for n, tau in enumerate(taus)
    )


def test_the_default_meets_each_rival_on_their_shared_sets_and_switching_meets_its_control():
    best = predictions(sv=[1, 1, 1, -1], code_switched=[1, -1], code_switched_control=[1, 1])
    systems = [System("best", {None: best}, {"en"}), System("rival", {None: predictions(sv=[1, -1, -1, -1])})]

    rows = {row["result_id"]: row for row in evaluate(systems)}

    assert {name: row["value"] for name, row in rows.items() if name.endswith("tau_gain")} == {
        "best/sv/against=rival/tau_gain": 1,
        "best/code-switched/against=test_set:code-switched-control/tau_gain": -1,
    }
    assert (rows["best/sv/all/tau"]["value"], rows["best/sv/unseen works/tau"]["value"]) == (0.5, -1)
    assert (rows["best/sv/unknown works/tau"]["value"], rows["best/sv/unknown works/tau"]["count"]) == (1, 3)
    assert {row["test_set"] for row in rows.values() if row["trained_on"]} == {"code-switched-control"}


@pytest.mark.parametrize(
    ("test_set", "available", "control"),
    [
        ("my-tales-cs", ["my-tales-en"], "my-tales-en"),
        ("books-cs-mt", ["books-en", "books-cs"], "books-cs"),
        ("books-cs-mt", ["books-cs", "books-cs-matched"], "books-cs-matched"),
        ("books-en", ["books-cs"], None),
        ("cs", ["en"], None),
    ],
)
def test_a_set_is_paired_with_the_one_that_differs_least(test_set, available, control):
    assert control_of(test_set, available) == control


def test_a_language_model_meets_the_mean_of_a_systems_seeds_on_the_stories_that_both_have():
    answers = [
        {"model": "m", "test_set": "sv", "question": "order", "story_id": story, "parse_error": False}
        | {"gold": [0, 1], "order": order}
        for story, order in {"0": [0, 1], "1": [0, 1], "9": [1, 0]}.items()
    ]
    system = System("ours", {1: predictions(sv=[1, -1, 1]), 2: predictions(sv=[-1, -1, 1])})

    rows = [row for row in score_answers(answers, [system]) if row["subset"] == "against=experiment:ours"]

    found = {row["metric"]: row["value"] for row in rows}
    assert [found[name] for name in ("tau", "tau_other", "tau_gain", "pmr_gain")] == [1, -0.5, 1.5, 75]
    assert {row["count"] for row in rows} == {2}
