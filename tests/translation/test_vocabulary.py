"""The model is replaced by one that copies what it reads, so that only glotforge can lose a character."""

import string
from types import SimpleNamespace

import pytest
import transformers
from hypothesis import example, given, settings
from hypothesis import strategies as st

from glotforge.languages import get_language
from glotforge.translation.directions import Direction
from glotforge.translation.translator import Translation, Translator
from glotforge.translation.vocabulary import Vocabulary

TOKENS = ["<s>", "<pad>", "</s>", "<unk>", "▁", *string.ascii_letters, *string.digits, *".,:!?\"'-/=é"]
TOKENIZER = transformers.NllbTokenizer({token: n for n, token in enumerate(TOKENS)}, merges=[])
DIRECTION = Direction(get_language("en"), get_language("de"))


def translator_that(write, folder):
    read = []

    def translate_batch(batch, **_):
        texts = [TOKENIZER.convert_tokens_to_string(tokens[:-1]).strip() for tokens in batch]
        read.extend(texts)
        written = [TOKENIZER.encode(write(text), add_special_tokens=False) for text in texts]
        return [SimpleNamespace(hypotheses=[TOKENIZER.convert_ids_to_tokens(ids)]) for ids in written]

    revision = SimpleNamespace(revision="1")
    translator = Translator(SimpleNamespace(model=revision, tokenizer=revision), 1, folder)
    translator.tokenizer, translator.precision = TOKENIZER, []
    translator.engine = SimpleNamespace(translate_batch=translate_batch, num_translators=1)
    return translator, read


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Zoë Dvořák met José Muñoz in Łódź.", "Zoe Dvorak met José Munoz in Lodz."),
        ("The sign read 東京 in red paint.", "The sign read X1 in red paint."),
        ("See https://example.org/a?b=1&c=~2 today.", "See X1 today."),
        ("Muñoz is not Munoz, nor X1.", "X2 is not Munoz, nor X1."),
        ("Dose<20 mg on 4 m².", "Dose X1 20 mg on 4 m2."),
    ],
)
def test_what_the_vocabulary_lacks_comes_through_unchanged(tmp_path, text, shown):
    translator, read = translator_that(str, tmp_path)

    assert translator.translate([text], DIRECTION, check=False) == [Translation(text)]
    assert read == [shown]


@pytest.mark.parametrize("written", ["Das Schild ist rot.", "Auf X1 steht 京."])
def test_a_lost_stand_in_or_an_unknown_token_gives_no_translation(tmp_path, written):
    translator, _ = translator_that(lambda _: written, tmp_path)

    assert translator.translate(["It read 東京."], DIRECTION) == [Translation("", "unknown_characters")]


def test_texts_that_read_alike_share_a_cached_result_but_keep_their_own_characters(tmp_path):
    translator, read = translator_that(lambda _: "Dort stand X1.", tmp_path)

    results = [translator.translate([f"It read {city}."], DIRECTION)[0].text for city in ("東京", "大阪")]

    assert (results, len(read)) == (["Dort stand 東京.", "Dort stand 大阪."], 1)


def test_each_sentence_of_a_quotation_is_translated_alone(tmp_path):
    translator, read = translator_that(str, tmp_path)

    [result] = translator.translate(
        ["He wrote: “I am sorry. I will not come back. Sell the house.”"], DIRECTION, check=False
    )

    assert sorted(read) == ['He wrote: "I am sorry.', "I will not come back.", 'Sell the house."']
    assert result.text == 'He wrote: "I am sorry. I will not come back. Sell the house."'


def test_unknown_punctuation_is_swapped_in_place():
    assert Vocabulary(TOKENIZER).with_known_punctuation("“It’s—‘5–6’”") == "\"It's-'5-6'\""


@settings(deadline=None, derandomize=True, max_examples=300)
@given(st.text("abX12 .éñŁ東<\\²🎂"))
@example("1X²")
@example("ñb2")
def test_restoring_undoes_protecting(text):
    vocabulary = Vocabulary(TOKENIZER)
    protected = vocabulary.protect(text)

    assert vocabulary.can_spell(protected.text)
    assert protected.restore(protected.text) == text
