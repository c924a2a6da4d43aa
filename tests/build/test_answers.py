import json

import numpy as np
import pytest

from glotforge.build.answers import ask_function, read_file
from glotforge.tasks.ner.stages.models import NER
from glotforge.tasks.ordering.stages.evaluation import ORDERING
from glotforge.tasks.readability.stages.predictions import READABILITY
from glotforge.tasks.simplification.stages.predictions import SIMPLIFICATION
from glotforge.util.errors import InputError


def puzzle(test_set, story):
    names = {"id": f"{test_set}/{story}", "input_id": f"{test_set}/x{story}", "story_id": story}
    return names | {"test_set": test_set, "sentences": ["B.", "A."], "gold": [1, 0]}


TESTS = {"en": [puzzle("en", "2"), puzzle("en", "1")], "en-all": [puzzle("en-all", "1")]}
GOOD = [{"id": "en/x1", "order": [0, 1]}, {"id": "en/x2", "order": [1, 0]}]


def read(folder, rows, notes=None):
    (path := folder / "mine.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return read_file(path, ORDERING.question, TESTS, ([] if notes is None else notes).append)


def test_answers_are_matched_by_id_and_what_is_not_scored_is_named(tmp_path):
    notes = []

    assert read(tmp_path, [*GOOD, {"id": "de/9", "order": [0]}], notes) == {"en": [[1, 0], [0, 1]]}
    assert "'de/9'" in notes[0]
    assert "no answers for en-all" in notes[1]


def test_an_exports_ids_do_too_and_a_story_in_two_sets_needs_its_set(tmp_path):
    rows = [{"id": "en/2", "order": [1, 0]}, {"id": 1, "Test set": "en", "order": "0 1"}]

    assert read(tmp_path, rows) == {"en": [[1, 0], [0, 1]]}
    with pytest.raises(InputError, match=r"need `test_set` \('1'\)"):
        read(tmp_path, [rows[0], {"id": 1, "order": [0, 1]}])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (GOOD[:1], r"missing ids \('en/x2'\)"),
        ([*GOOD, {"id": "en/1", "order": [1, 0]}], r"repeated ids \('en/1'\)"),
        (
            [GOOD[0], {"id": "en/x2", "order": [1, 1]}],
            r"impossible answers \('en/x2'\).*line 2: .* 0 to 1 once",
        ),
        ([GOOD[0], {"id": "en/x2", "order": None}], "impossible answers"),
        ([GOOD[0], {"id": "en/x3", "order": [1, 0]}], r"missing ids \('en/x2'\); unknown ids \('en/x3'\)"),
        ([{"id": "x", "order": [1, 0]}], r"unknown ids \('x'\)"),
    ],
)
def test_a_file_with_a_fault_is_not_scored(tmp_path, rows, message):
    with pytest.raises(InputError, match=f"mine.jsonl was not scored.*{message}"):
        read(tmp_path, rows)


def test_a_function_sees_no_answer_and_cannot_alter_the_test():
    seen = []

    def function(inputs):
        seen.extend(map(json.dumps, inputs))
        inputs[0]["sentences"].clear()
        return np.array([[0, 1], [1, 0]])

    assert ask_function(function, "mine.py:f", ORDERING.question, TESTS["en"]) == [[1, 0], [0, 1]]
    assert json.loads(seen[0]) == {"id": "en/x1", "test_set": "en", "sentences": ["B.", "A."]}


@pytest.mark.parametrize(
    ("given", "message"), [([[0, 1]], "1 answers for the 2 inputs"), (None, "returned None")]
)
def test_a_function_answers_every_input(given, message):
    with pytest.raises(InputError, match=f"mine.py:f .*{message}"):
        ask_function(lambda _: given, "mine.py:f", ORDERING.question, TESTS["en"])


@pytest.mark.parametrize(
    ("adapter", "given", "expected", "impossible"),
    [
        (NER, ["S-PER", "O"], ["B-PER", "O"], [["O"], ["PER", "O"], [1, 0]]),
        (NER, "B-PER I-PER", ["B-PER", "I-PER"], [None]),
        (READABILITY, "b2", 4, [7, float("nan"), None, "hard"]),
        (SIMPLIFICATION, "Hi.", "Hi.", ["", " \u200b", None, ["Hi."]]),
    ],
)
def test_each_tasks_answers(adapter, given, expected, impossible):
    item = {
        "input_id": "1",
        "pair_id": "p",
        "test_set": "en",
        "language": "en",
        "tokens": ["A", "b"],
        "text": "A b",
    }

    assert ask_function(lambda _: [given], "f", adapter.question, [item]) == [expected]
    for answer in impossible:
        with pytest.raises(InputError, match="impossible answers"):
            ask_function(lambda _, answer=answer: [answer], "f", adapter.question, [item])
