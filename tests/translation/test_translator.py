import json
import shutil

import pytest

from glotforge.checksums import Checksums
from glotforge.errors import ModelError
from glotforge.languages import get_language
from glotforge.models.hub import Hub
from glotforge.translation.directions import TranslationModel
from glotforge.translation.settings import TranslationSettings
from glotforge.translation.translator import Translation, Translator

EN, DE, FR, JA = map(get_language, ("en", "de", "fr", "ja"))


def open_translator(folder, model, tokenizer=None, beam_size=1):
    settings = TranslationSettings(model=str(model), tokenizer=tokenizer and str(tokenizer))
    return Translator(
        TranslationModel.fetch(Hub(folder, Checksums(folder)), settings), beam_size, folder / "cache"
    )


def translate(translator, sentences, target):
    return translator.translate(sentences, translator.files.direction(EN, target))


def test_nllb_translates_in_order_into_the_language_asked_for(tiny_models, tmp_path):
    translator = open_translator(tmp_path, tiny_models.nllb)
    sentences = ["Ann sees the sea.", "Rain falls.", "Ann sees the sea."]

    assert [t.text for t in translate(translator, sentences, DE)] == [
        "Anna sieht das Meer.",
        "Es regnet.",
        "Anna sieht das Meer.",
    ]
    assert translate(translator, ["Rain falls."], FR) == [Translation("Il pleut.")]


def test_the_tokenizer_can_come_from_another_folder(tiny_models, tmp_path):
    bare = shutil.copytree(tiny_models.nllb, tmp_path / "bare", ignore=shutil.ignore_patterns("tokenizer*"))

    assert (
        translate(open_translator(tmp_path, bare, tiny_models.nllb), ["Rain falls."], DE)[0].text
        == "Es regnet."
    )


def test_cached_sentences_need_no_model_and_other_settings_miss_the_cache(tiny_models, tmp_path):
    converted = tmp_path / "cache" / "ctranslate2"
    translate(open_translator(tmp_path, tiny_models.nllb), ["Rain falls."], DE)
    shutil.rmtree(converted)

    assert translate(open_translator(tmp_path, tiny_models.nllb), ["Rain falls."], DE)[0].text == "Es regnet."
    assert not converted.exists()
    translate(open_translator(tmp_path, tiny_models.nllb, beam_size=2), ["Rain falls."], DE)
    assert converted.exists()


def test_an_overlong_sentence_is_reported_and_not_cut(tiny_models, tmp_path):
    results = translate(open_translator(tmp_path, tiny_models.nllb), ["a" * 401, "Rain falls."], DE)

    assert results == [Translation("", "too_long"), Translation("Es regnet.")]


def test_a_language_that_the_tokenizer_lacks_is_refused(tiny_models, tmp_path):
    with pytest.raises(ModelError, match="does not translate en to ja"):
        translate(open_translator(tmp_path, tiny_models.nllb), ["Rain falls."], JA)


def test_t5_covers_the_directions_in_its_configuration(tmp_path):
    tasks = {"summarization": {"prefix": "summarize: "}, "translation_en_to_de": {"prefix": "to German: "}}
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "t5", "task_specific_params": tasks}))
    files = open_translator(tmp_path, tmp_path).files

    assert files.direction(EN, DE).prompt == "to German: "
    with pytest.raises(ModelError, match="does not translate de to en, only en to de"):
        files.direction(DE, EN)


def test_a_model_that_is_no_translator_is_refused(tiny_models, tmp_path):
    with pytest.raises(ModelError, match="not a translator"):
        translate(open_translator(tmp_path, tiny_models.bert), ["Rain falls."], DE)
