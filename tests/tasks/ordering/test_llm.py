from dataclasses import replace

import pytest

from glotforge.catalogue import TABLES
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.llm.replies import Reply
from glotforge.stats.leaderboards import paired_tests
from glotforge.stats.tables import text_of
from glotforge.tasks.ordering.llm import memory_sample, order_puzzles, probe_memory
from glotforge.tasks.ordering.llm_scores import score_answers
from glotforge.tasks.ordering.puzzles import puzzle_of
from glotforge.tasks.ordering.report.llm_tables import llm_ordering_table, memory_table
from glotforge.util.hashing import digest
from tests.support.workspaces import configure, lake_of


def story(name, length):
    """Its sentences are unlike each other, and sort into their true order."""
    return {
        "story_id": name,
        "sentences": [f"{chr(65 + n)}x {digest([name, n])[:20]} ends." for n in range(length)],
    }


def puzzle(name, length):
    return {"story_id": name, **puzzle_of(name, story(name, length)["sentences"])._asdict()}


def shown(prompt):
    return prompt.split("\n\n", 1)[1].splitlines()


class Scripted:
    def __init__(self, reply):
        self.ask = lambda prompts, max_tokens: [
            Reply(text, None if text else "content_filter") for text in map(reply, prompts)
        ]


def scored(answers, test_set="en"):
    return list(score_answers(row | {"model": "m", "test_set": test_set} for row in answers))


def values(results):
    return {row["metric"]: row["value"] for row in results if row["subset"] == "all"}


@pytest.mark.parametrize(("reverse", "tau", "pmr"), [(False, 1, 100), (True, -1, 0)])
def test_right_and_reversed_answers_get_the_extreme_scores(reverse, tau, pmr):
    llm = Scripted(lambda prompt: "\n".join(sorted(shown(prompt), reverse=reverse)))
    found = values(scored(order_puzzles(llm, [puzzle(str(n), n) for n in range(2, 21)], 1)))
    assert (found["tau"], found["pmr"], found["parse_error_rate"]) == (tau, pmr, 0)


@pytest.mark.parametrize(
    ("reply", "errors"), [(lambda _: "I cannot.", 100), (lambda p: "\n".join(shown(p)), 0)]
)
def test_neither_refusing_nor_echoing_beats_chance(reply, errors):
    found = values(scored(order_puzzles(Scripted(reply), [puzzle(str(n), 5) for n in range(400)], 1)))
    # A random order of five has a tau with a standard deviation of 0.41, so the mean of 400 has 0.02.
    assert abs(found["tau"]) < 0.07
    assert found["parse_error_rate"] == errors


def test_a_story_with_no_answer_has_no_order_earns_nothing_and_is_counted():
    llm = Scripted(lambda prompt: "\n".join(sorted(shown(prompt))) if len(shown(prompt)) == 3 else None)
    answers = list(order_puzzles(llm, [puzzle(str(n), 2 + n % 2) for n in range(40)], 1))
    assert [answers[0][key] for key in ("answer", "order", "problem")] == ["", None, "content_filter"]
    results = scored(answers)
    found = values(results)
    # Stories of three are all right. A random order would match half of those of two, for a PMR of 75.
    assert (found["tau"], found["pmr"], found["parse_error_rate"], found["unanswered"]) == (0.5, 50, 0, 20)
    assert [row["value"] for row in results if row["subset"] == "reason=content_filter"] == [20]


def test_a_text_with_no_answer_does_not_count_as_forgotten():
    results = scored(probe_memory(Scripted(lambda _: None), [story("a", 10)], 1), "memory/en")
    assert (values(results)["recall_rate"], values(results)["recall_unanswered"]) == (None, 1)
    assert memory_table(results).rows[0][:3] == ["m", "all", 0]


def test_a_table_from_when_every_row_had_an_answer_takes_rows_without_one(tmp_path, monkeypatch):
    (tmp_path / "glotforge.toml").write_text('wikis = ["en"]\n')
    lake, partition, spec = (
        lake_of(configure(tmp_path, {})),
        PartitionId("llm_answers"),
        TABLES["llm_answers"],
    )
    old = spec.schema.remove(spec.schema.get_field_index("problem"))
    row = dict.fromkeys(("id", "model", "test_set", "question", "story_id", "answer"), "a")
    row |= dict.fromkeys(("gold", "order", "parse_error", "recalled"))
    with monkeypatch.context() as patch:
        patch.setitem(TABLES, "llm_answers", replace(spec, schema=old))
        lake.replace(partition, [row], {}, BuildStatistics())
    assert [found["answer"] for found in lake.rows(partition)] == ["a"]
    lake.replace(
        partition, [row | {"answer": "", "gold": [0, 1], "problem": "cut_off"}], {}, BuildStatistics()
    )
    assert [(found["order"], found["problem"]) for found in lake.rows(partition)] == [(None, "cut_off")]


def test_only_stories_recalled_whole_and_in_order_are_ordered():
    stories = memory_sample([story(name, 9 if name == "short" else 12) for name in [*"abcd", "short"]], 50, 1)
    recall = {"a": [5, 6, 7, 8, 9], "b": [5, 6, 8, 7, 9], "c": [5, 6, 7, 8], "d": [0, 1, 2, 3, 4]}

    def reply(prompt):
        for one in stories:
            if shown(prompt) == one["sentences"][:5]:
                return " ".join(one["sentences"][n] for n in recall[one["story_id"]])
        return "\n".join(sorted(shown(prompt), reverse=True))

    answers = list(probe_memory(Scripted(reply), stories, 1))

    assert [(row["story_id"], len(row["gold"])) for row in answers if row["question"] == "order"] == [
        ("a", 12)
    ]
    rows = [list(map(text_of, row)) for row in memory_table(scored(answers, "memory/en")).rows]
    assert ["m", "en", "4", "1", "25.0", "−1.000", "0.0"] in rows


def test_scores_stand_beside_the_published_ones():
    answers = order_puzzles(Scripted(lambda prompt: "\n".join(sorted(shown(prompt)))), [puzzle("a", 3)], 1)
    (row,) = llm_ordering_table(scored(answers, "books-cs-mt")).rows
    assert list(map(text_of, row)) == [
        "m",
        "books-cs-mt",
        "1",
        "1.000",
        "100.0",
        "0.0",
        "0",
        "−0.01",
        "4.35",
        "0.07",
        "6.16",
    ]


def test_machine_switching_is_paired_with_human_switching_on_the_same_stories():
    answers = [
        {"model": "m", "test_set": name, "question": "order", "story_id": str(n), "parse_error": False}
        | {"gold": [0, 1, 2], "order": order}
        for name, order in {"b-cs": [2, 1, 0], "b-cs-matched": [0, 1, 2], "b-cs-mt": [1, 0, 2]}.items()
        for n in range(4)
    ]
    (row,) = paired_tests("", [], score_answers(answers), "tau", "pmr").rows
    # One inversion in three pairs is a tau of 1/3, against 1.
    assert [text_of(row[n]) for n in (1, 2, 4, 6)] == ["b-cs-mt", "b-cs-matched", "−0.667", "−100.0"]
