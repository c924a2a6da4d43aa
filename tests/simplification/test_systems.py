from collections import Counter

import pytest
import torch
import transformers

from glotforge.errors import ModelError
from glotforge.languages import get_language
from glotforge.models.loading import load_model, load_tokenizer
from glotforge.simplification.baselines import few_shot_prompts, read_answer, truncate
from glotforge.simplification.references import most_typical
from glotforge.simplification.settings import SimplificationExperiment
from glotforge.simplification.simplifier import Candidate, Simplifier, best_of
from glotforge.simplification.training import check_seq2seq, train_into, tune_copy_penalties
from glotforge.simplification.unknowns import restore_unknowns
from glotforge.workspace.folder import Workspace
from tests.support.stand_ins_simplification import t5
from tests.support.tiny_models import one_thread


def pairs_of(texts):
    return [{"corpus": "c", "language": "en", "complex": a, "simple": [b]} for a, b in texts.items()]


@pytest.mark.parametrize(
    ("multilingual", "texts"),
    [
        (False, {"Señor Li departed.": "Señor left.", "Halt.": "Stop."}),
        (True, {"雨。": "あめ。", "Halt.": "Stop."}),
    ],
)
def test_t5_and_mt5_learn_pairs_and_give_them_back_after_saving(tmp_path, multilingual, texts):
    pretrained, drops = t5(tmp_path / "pretrained", multilingual=multilingual), Counter()
    experiment = SimplificationExperiment(
        task="simplification",
        architecture="seq2seq",
        encoder="t",
        data=("c",),
        epochs=150,
        learning_rate=0.02,
        dropout=0,
    )
    training = pairs_of(texts | {"long " * 99: "Long."})
    with one_thread():
        curve = train_into(
            tmp_path / "raw", pretrained, training, pairs_of(texts), experiment, seed=0, drops=drops
        )
    (tmp_path / "glotforge.toml").write_text("wikis = []")
    workspace = Workspace.open(tmp_path)
    Simplifier(tmp_path / "raw", workspace).save(tmp_path / "saved")

    outputs = Simplifier(tmp_path / "saved", workspace).simplify([*texts, "long " * 99], "en")

    assert outputs == [*texts.values(), None]
    assert drops == {"c: too_long": 1}
    assert curve[0]["validation"] < curve[-1]["validation"] < 0
    model = load_model(transformers.AutoModelForSeq2SeqLM, tmp_path / "saved")
    assert torch.equal(model.lm_head.weight, model.shared.weight) != multilingual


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
    assert [simplifier.simplify(["a b c"], "en", short_below=n) for n in (3, 4)] == [["a b"], ["a b c"]]


def test_unknown_characters_come_back_from_the_right_word(tmp_path):
    tokenizer = load_tokenizer(t5(tmp_path))
    output = tokenizer.convert_ids_to_tokens(tokenizer.encode("Łodz and Peña"))
    assert output.count("<unk>") == 2
    assert restore_unknowns(tokenizer, "Peña saw Łodz", output) == "Łodz and Peña"
    assert restore_unknowns(tokenizer, "nothing unknown", output) == "odz and Pea"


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
