"""The tiny translator knows a few sentences by heart, so its results are known."""

import json

import pytest
from typer.testing import CliRunner

import glotforge
from glotforge.api.ner import tag
from glotforge.util.errors import ConfigError, InputError, ModelError
from pipelines.cli import app
from tests.support.llm_server import LlmServer
from tests.support.workspaces import tiny_workspace

SOURCE = "-DOCSTART- O\n\n# id = 1\n# text = Ann sees the sea.\nAnn B-PER\nsees O\nthe O\nsea O\n. O\n\n"
GERMAN = "Anna B-PER\nsieht O\ndas O\nMeer O\n. O\n\n"
TOO_LONG = "Ann B-PER\n" + "sea O\n" * 2100 + "\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, tiny_models):
    return tiny_workspace(tmp_path_factory.mktemp("w"), tiny_models).root


@pytest.fixture
def command(tmp_path, folder):
    def run(name, *arguments, where=folder):
        """An argument of several lines, or a dict, is the content of a file."""
        words = []
        for number, argument in enumerate(arguments):
            if isinstance(argument, dict) or "\n" in argument:
                (tmp_path / str(number)).write_text(
                    argument if isinstance(argument, str) else json.dumps(argument)
                )
                argument = str(tmp_path / str(number))
            words.append(argument)
        languages = ["--from", "en", "--to", "de"] if name == "project" else ["--language", "de"]
        result = CliRunner().invoke(app, [name, *words, *languages, "-w", str(where)], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def test_conll_comes_out_bare_unless_its_layout_is_asked_for(command):
    assert command("project", SOURCE) == GERMAN
    assert (
        command("project", SOURCE, "--keep-layout")
        == "-DOCSTART- O\n\n# id = 1\n# text = Anna sieht das Meer.\n" + GERMAN
    )


def test_a_targets_own_columns_are_kept_and_its_labels_replaced(command):
    target = "# sent_id = 9\n1\tAnna\tO\tx\n2\tsieht\tO\tx\n3\tdas\tO\tx\n4\tMeer\tB-LOC\tx\n5\t.\tO\tx\n\n"

    output = command("project", SOURCE, "--target", target, "--keep-layout", "--format", "bioes")

    assert output == target.replace("B-LOC", "O").replace("Anna\tO", "Anna\tS-PER")


def test_a_sentence_that_fails_is_named_and_counted_and_is_no_training_data(command, caplog):
    arguments = ("project", TOO_LONG + SOURCE, "--target", "Meer O\n\n" + GERMAN)
    marked = '# projection_problem = too_long\n# partial = ["Meer O"]\n\n'

    assert command(*arguments) == command(*arguments, "--keep-layout") == marked + GERMAN
    assert "Not projected: 1 of 2 (too_long 1)" in caplog.text
    caplog.clear()
    assert command(*arguments, "--drop-failed") == GERMAN
    assert "Sentence 1 lacks some of its spans (too_long)" in caplog.text
    problem, partial = command("project", TOO_LONG).strip().split("\n")
    assert problem == "# projection_problem = untranslated: translation_too_long"
    assert partial.startswith('# partial = ["Ann B-PER", "sea O", ')
    assert "Sentence 1 has no translation (translation_too_long)" in caplog.text


def test_the_spans_of_a_failed_sentence_are_scored_as_misses(command, tmp_path):
    gold, predicted = tmp_path / "gold.conll", tmp_path / "predicted.conll"
    gold.write_text("Meer B-PER\n\n" + GERMAN)

    command("project", TOO_LONG + SOURCE, "--target", str(gold), "-o", str(predicted))

    scores = glotforge.score_ner(gold, predicted)
    assert (scores["precision"], scores["recall"], scores["count"]) == (1, 0.5, 2)


def test_a_blank_line_in_the_target_is_no_training_data(command):
    target = "Anna sieht das Meer.\n\nAnna sieht das Meer.\n"

    output = command("project", SOURCE * 3, "--target", target, "--format", "hf-ner")

    assert [json.loads(line)["ner_tags"] for line in output.splitlines()] == [["B-PER", *"OOOO"]] * 2


def test_the_default_method_is_the_workspaces(command, tmp_path, tiny_models):
    where = tiny_workspace(tmp_path / "w", tiny_models, **{"projection.method": "fused"}).root
    tokens = ["Ann", "sees", "the", "sea"]
    sentence = glotforge.LabelledSentence.from_tags(tokens, ["B-PER", "O", "O", "O"])

    row = json.loads(command("project", SOURCE, "--target", GERMAN, "--format", "jsonl", where=where))
    (projection,) = glotforge.project([sentence], "en", "de", onto=[tokens], workspace=where)

    # Only fused gives confidences.
    assert "confidence" in row["spans"][0]
    assert len(projection.confidences) == 1


def test_events_come_out_with_character_offsets(command):
    event = {
        "type": "See",
        "trigger": {"start": 12, "end": 15},
        "arguments": [{"start": 12, "end": 15, "role": "Seer"}],
    }

    row = json.loads(
        command("project", {"id": 4, "text": "Rain falls. Ann sees the sea.", "events": [event]})
    )

    anna = {"start": 11, "end": 15, "text": "Anna"}
    assert (row["id"], row["text"]) == (4, "Es regnet. Anna sieht das Meer.")
    assert row["events"] == [{"type": "See", "trigger": anna, "arguments": [{**anna, "role": "Seer"}]}]


def test_squad_gets_translated_questions_and_projected_answers(command):
    def squad(context, question, answer):
        asked = {"id": "q", "question": question, "answers": [{"answer_start": 0, "text": answer}]}
        return {
            "version": "1.1",
            "data": [{"title": "T", "paragraphs": [{"context": context, "qas": [asked]}]}],
        }

    output = command("project", squad("Ann sees the sea.", "Rain falls.", "Ann"))

    assert json.loads(output) == squad("Anna sieht das Meer.", "Es regnet.", "Anna")


def test_fused_gives_confidences_that_can_filter(command):
    arguments = ("project", SOURCE, "--target", GERMAN, "--method", "fused", "--format", "jsonl")

    (span,) = json.loads(command(*arguments))["spans"]

    assert 0 < span["confidence"] < 1
    filtered = json.loads(command(*arguments, "--min-confidence", str(span["confidence"] + 0.0005)))
    assert (filtered["spans"], filtered["problem"]) == (None, "low_confidence")


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (("project", SOURCE, "--target", GERMAN * 2), InputError, "has 1 sentences or texts, and .* has 2"),
        (("project", SOURCE, "--min-confidence", "0.5"), ConfigError, "codec gives no confidence"),
        (("project", SOURCE, "--min-confidence", "nan"), ConfigError, "from 0 to 1"),
        (("tag", GERMAN, "--ensemble"), ConfigError, "for translate-test"),
        (("tag", GERMAN), ModelError, "has not been trained yet"),
    ],
)
def test_mistakes_are_explained(command, arguments, error, message):
    with pytest.raises(error, match=message):
        command(*arguments)


def test_translate_test_projects_english_entities_onto_the_given_tokens(command, tmp_path, tiny_models):
    def reply(prompt):
        sentence = prompt.rpartition("Sentence: ")[2]
        return (
            '[{"text": "Ann", "type": "PER"}]'
            if "Ann sees" in sentence
            else '[{"text": "Meer", "type": "LOC"}]'
        )

    with LlmServer(reply) as server:
        where = tiny_workspace(tmp_path / "w", tiny_models, **server.settings("big", ["ner"])).root
        arguments = (
            "tag",
            GERMAN,
            "--llm",
            "big",
            "--translate-test",
            "codec",
            "--english",
            "Ann sees the sea.\n",
        )

        assert command(*arguments, where=where) == GERMAN
        assert command(*arguments, "--ensemble", where=where) == GERMAN.replace("Meer O", "Meer B-LOC")
        row = json.loads(command("tag", "Das Meer ruht. Das Meer tobt.\n", "--llm", "big", where=where))
        assert [(span["start"], span["label"]) for span in row["spans"]] == [(4, "LOC"), (19, "LOC")]
        with pytest.raises(InputError, match="one string"):
            tag(["Das Meer"], "de", llm="big", workspace=where)
