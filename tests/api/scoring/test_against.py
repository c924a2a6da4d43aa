"""Every scorer's paired test, and the scorer of readability."""

import pytest
from scipy.stats import pearsonr
from typer.testing import CliRunner

import glotforge
from glotforge.util.errors import InputError
from pipelines.cli import app

N = 8
GOLD, OURS, THEIRS = [1, 2, 3, 4, 5, 6], [1.5, 2, 2.5, 4, 5.5, 5], [3, 1, 4, 2, 6, 3]


def event(label):
    return {
        "text": "Ann left.",
        "events": [{"type": label, "trigger": {"start": 4, "end": 8}, "arguments": []}],
    }


@pytest.mark.parametrize(
    ("score", "right", "wrong", "metric", "gain"),
    [
        (glotforge.score_ner, ["B-PER", "O"], ["O", "B-PER"], "f1", 1),
        (glotforge.score_qa, "Paris", "Rome", "exact_match", 100),
        (glotforge.score_events, event("Leave"), event("Die"), "trigger_f1", 1),
        (glotforge.score_ordering, [1, 0], [0, 1], "tau", 2),
    ],
)
def test_winning_every_item_is_as_rare_as_a_run_of_heads_or_tails(score, right, wrong, metric, gain):
    scores = score(iter([right] * N), [right] * N, against=[wrong] * N)

    assert scores[f"{metric}_gain"] == gain
    assert scores[f"{metric}_p"] == pytest.approx(2 / 2**N, abs=0.003)


def test_simplifications_gain_is_the_difference_of_the_two_scores():
    sources = ["The old ship departed from the port.", "He purchased a very large house there."]
    references = [["The old ship left the port.", "He bought a very big house there."]]
    ours = ["The old ship left the port.", "He bought a very large house there."]

    scores = glotforge.score_simplification(sources, ours, references, against=sources)

    theirs = glotforge.score_simplification(sources, sources, references)
    for metric in ("sari", "bleu"):
        assert scores[f"{metric}_gain"] == pytest.approx(scores[metric] - theirs[metric])
        assert scores[f"{metric}_p"] == pytest.approx(0.5, abs=0.02)


def test_readability_from_files_in_any_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, column, ratings in (
        ("gold", "Rating", GOLD),
        ("a", "readability", OURS),
        ("b", "cefr", THEIRS),
    ):
        rows = [f"s{n},{rating}" for n, rating in enumerate(ratings)]
        (tmp_path / f"{name}.csv").write_text(
            "\n".join([f"id,{column}", *rows[:: 1 if name == "gold" else -1]])
        )

    arguments = ["score", "readability", "gold.csv", "a.csv", "--against", "b.csv"]
    lines = CliRunner().invoke(app, arguments, catch_exceptions=False).stdout.splitlines()

    shown, ours = dict(line.split()[:2] for line in lines), pearsonr(GOLD, OURS).statistic
    assert float(shown["pearson"]) == pytest.approx(ours, abs=1e-4)
    assert float(shown["pearson_gain"]) == pytest.approx(ours - pearsonr(GOLD, THEIRS).statistic, abs=1e-4)
    assert "pearson_p" in shown


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        (OURS[1:], "5 ratings, not 6"),
        ([*OURS[1:], 9], "item 6: readability is 9"),
        ([3] * 6, "no correlation"),
    ],
)
def test_ratings_that_cannot_be_scored(predicted, message):
    with pytest.raises(InputError, match=message):
        glotforge.score_readability(GOLD, predicted)
