import pytest
import transformers

from glotforge.languages import get_language
from glotforge.models.loading import load_tokenizer
from glotforge.stats.results import Trial
from glotforge.tasks.simplification.baselines import few_shot_prompts, read_answer, truncate
from glotforge.tasks.simplification.evaluation import score_rows
from glotforge.tasks.simplification.references import most_typical
from glotforge.tasks.simplification.simplifier import Candidate, Simplifier, best_of
from glotforge.tasks.simplification.training import check_seq2seq, tune_copy_penalties
from glotforge.tasks.simplification.unknowns import restore_forms, restore_unknowns
from glotforge.util.errors import ModelError
from tests.support.stand_ins_simplification import t5


def pairs_of(texts):
    return [{"corpus": "c", "language": "en", "complex": a, "simple": [b]} for a, b in texts.items()]


def test_another_kind_of_model_is_refused(tmp_path):
    transformers.BertConfig().save_pretrained(tmp_path)
    with pytest.raises(ModelError, match="bert is not a T5 or an mT5"):
        check_seq2seq("bert", tmp_path)


def test_the_copy_penalty_is_raised_only_where_validation_rewards_edits(tmp_path):
    beam = [Candidate("a b c", -0.1, 1.0), Candidate("a b", -0.4, 0.8)]  # They tie at a penalty of 1.5.

    class Fixed(Simplifier):
        def candidates(self, sentences):
            return [beam] * len(sentences)

    validation = [
        {"language": code, "complex": "a b c", "simple": [text]}
        for code, text in [("en", "a b"), ("de", "a b c")]
    ]
    tune_copy_penalties(simplifier := Fixed(tmp_path, None), validation)

    assert simplifier.copy_penalties == {"de": 0, "en": 2}
    assert [best_of(beam, 1), best_of(beam, 2), best_of([], 0)] == ["a b c", "a b", None]
    chosen = [simplifier.simplify_faithfully(["a b c"], get_language("en"), short_below=n) for n in (3, 4)]
    assert chosen == [[("a b", None)], [("a b c", None)]]


@pytest.mark.parametrize(
    ("sentence", "wrong", "right", "reason"),
    [
        (
            "The dose must not exceed 5 mg.",
            "It must be 5 mg.",
            "It must not exceed 5 mg.",
            "changes_negation",
        ),
        (
            "Children < 20 kg get half.",
            "Children 20 kg get half.",
            "Children under 20 kg get half.",
            "changes_number",
        ),
        (
            "The vessel departed at dawn.",
            "Das Schiff fuhr früh am Morgen ab.",
            "The ship left at dawn.",
            "wrong_language",
        ),
    ],
)
def test_a_user_gets_the_best_faithful_hypothesis_or_the_source(tmp_path, sentence, wrong, right, reason):
    simplifier, english = Simplifier(tmp_path, None), get_language("en")
    beam = [Candidate(wrong, -0.1, 0.5), Candidate(right, -0.9, 0.5)]
    simplifier.candidates = lambda _: [beam]

    assert simplifier.simplify([sentence], "en") == [wrong]
    assert simplifier.simplify_faithfully([sentence], english) == [(right, None)]
    beam.pop()
    assert simplifier.simplify_faithfully([sentence], english) == [(sentence, reason)]


def test_rejected_outputs_are_scored_as_written_and_failures_earn_no_bleu():
    pairs = pairs_of(
        {"It must not exceed 5 mg.": "It must be 5 mg.", "The old ship departed.": "The old ship left."}
    )

    def scores(outputs):
        written = [
            {"text": pair["complex"], "gold": pair["simple"], "simplified": text}
            for pair, text in zip(pairs, outputs, strict=True)
        ]
        rows = score_rows(Trial("system", "c", False), "all", written, get_language("en"))
        return {row["metric"]: row["value"] for row in rows}

    written, silent = scores([pair["simple"][0] for pair in pairs]), scores([None, None])
    assert (written["rejected"], written["bleu"]) == (50, pytest.approx(100))
    assert [silent[name] for name in ("bleu", "unchanged", "rejected", "failed")] == [0, 0, 0, 2]


@pytest.mark.parametrize(
    ("source", "output", "expected"),
    [
        ("本当に１０個ですか？", "10個?本当?", "１０個？本当？"),
        ("The plot has 2 sheds on 40 m².", "It is 40 m2. It has 2 sheds.", "It is 40 m². It has 2 sheds."),
        ("Add ½ cup.", "Add 1 cup.", "Add 1 cup."),
        ("价格，很高，约3,000元。", "价格高,约3,000元。", "价格高，约3,000元。"),
    ],
)
def test_normalised_characters_get_the_form_of_the_source(source, output, expected):
    assert restore_forms(source, output) == expected


def test_unknown_characters_come_back_from_the_right_word(tmp_path):
    tokenizer = load_tokenizer(t5(tmp_path))
    output = tokenizer.convert_ids_to_tokens(tokenizer.encode("Łodz and Peña"))
    assert output.count("<unk>") == 2
    assert restore_unknowns(tokenizer, "Peña saw Łodz", output) == "Łodz and Peña"
    assert restore_unknowns(tokenizer, "nothing unknown", output) == ""


def test_the_most_typical_reference_makes_the_edits_that_others_make():
    references = [
        "he purchased a big hat",
        "he bought a hat",
        "someone got headwear",
        "he bought a cap",
        "he bought one hat",
    ]
    assert most_typical("he purchased a big hat", references, 1) == ["he bought a hat"]
    assert most_typical("he purchased a big hat", references, None) == references


@pytest.mark.parametrize(
    ("code", "sentence", "expected"),
    [
        ("en", "One two three four five.", "One two three four."),
        ("ja", "一二三四五六七八九。", "一二三四五六七八。"),
    ],
)
def test_truncation_keeps_four_fifths(code, sentence, expected):
    assert truncate(sentence, get_language(code)) == expected


def test_a_prompt_ends_with_the_nearest_examples_and_the_sentence():
    pool = pairs_of({"red fox runs": "1", "blue whale": "2", "red hen": "3"})
    [prompt] = few_shot_prompts(["red fox"], pool, 2, get_language("de"))
    assert "simpler German" in prompt and "whale" not in prompt
    assert prompt.endswith(
        "red hen\nSimple: 3\n\nComplex: red fox runs\nSimple: 1\n\nComplex: red fox\nSimple:"
    )


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (" It rains.\nIt is cold. ", "It rains. It is cold."),
        ("**Simple:** It rains.\nComplex: More.\nSimple: No.", "It rains."),
        ("Simple rules help.\n\nI shortened it.", "Simple rules help."),
        ("", None),
    ],
)
def test_answers_lose_labels_and_remarks(answer, expected):
    assert read_answer(answer) == expected
