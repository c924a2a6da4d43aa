import json

import pytest

from glotforge import score_ordering
from glotforge.util.errors import InputError
from tests.support.workspaces import glotforge


def write(path, orders):
    path.write_text("".join(json.dumps({"id": n, "order": order}) + "\n" for n, order in orders))
    return path


@pytest.fixture
def gold(tmp_path):
    return write(tmp_path / "gold.jsonl", enumerate([[0, 1]] * 5))


def test_the_command_tests_one_system_against_another(gold, tmp_path):
    wrong = write(tmp_path / "wrong.jsonl", enumerate([[1, 0]] * 5))

    lines = glotforge("score", "ordering", gold, gold, "--against", wrong).stdout.splitlines()

    figures = {line.split()[0]: line.split()[1] for line in lines}
    assert (figures["tau_gain"], figures["pmr_gain"]) == ("2.0000", "100.00")
    # Of the 32 ways to swap five pairs, two give a gap this wide.
    assert float(figures["tau_p"]) == pytest.approx(2 / 32, abs=0.01)


def test_the_other_system_is_checked_too(gold, tmp_path):
    with pytest.raises(InputError, match=r"short.jsonl is missing ids .*'4'"):
        score_ordering(gold, gold, against=write(tmp_path / "short.jsonl", enumerate([[1, 0]] * 4)))


def test_the_signature_follows_the_puzzles_and_not_the_predictions_or_the_rows_order(gold, tmp_path):
    backwards = write(tmp_path / "backwards.jsonl", list(enumerate([[0, 1]] * 5))[::-1])
    other = write(tmp_path / "other.jsonl", enumerate([[1, 0]] * 5))

    signature = score_ordering(gold, gold)["signature"]

    assert signature.startswith("strata:length,2-2|stories:5|")
    assert (
        score_ordering(backwards, other)["signature"]
        == signature
        != score_ordering(other, other)["signature"]
    )


def test_a_story_over_the_limit_is_refused_by_its_line(tmp_path):
    rows = [{"sentences": ["One."] * count} for count in (2, 101)]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))

    result = glotforge("order", tmp_path / "in.jsonl")

    assert result.returncode == 1
    assert "in.jsonl, line 2: the story has 101 sentences" in result.stderr
