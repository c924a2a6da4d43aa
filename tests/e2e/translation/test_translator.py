import shutil
from functools import partial
from types import SimpleNamespace

import pytest
import torch

from glotforge.config.translation import TranslationSettings
from glotforge.languages import get_language
from glotforge.models.hub import Hub
from glotforge.translation.directions import TranslationModel
from glotforge.translation.translator import Translation, Translator
from glotforge.util.checksums import Checksums
from glotforge.util.errors import ModelError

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


def test_translating_leaves_pytorch_its_threads(tiny_models, tmp_path, request):
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(2)

    translate(open_translator(tmp_path, tiny_models.nllb), ["Rain falls."], DE)

    assert torch.get_num_threads() == 2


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


def test_a_gpus_precision_misses_the_cache_and_a_batch_that_does_not_fit_is_halved(tiny_models, tmp_path):
    sentences, sizes = ["Rain falls.", "Ann sees the sea."], []
    on_cpu, on_gpu = (open_translator(tmp_path, tiny_models.nllb) for _ in range(2))
    expected = translate(on_cpu, sentences, DE)

    def translate_batch(batch, **options):
        sizes.append(len(batch))
        if len(batch) > 1:
            raise RuntimeError("CUDA failed with error out of memory")
        return on_cpu.engine.translate_batch(batch, **options)

    on_gpu.precision = ["float16"]
    on_gpu.engine = SimpleNamespace(translate_batch=translate_batch, num_translators=1)

    assert (translate(on_gpu, sentences, DE), sizes) == (expected, [2, 1, 1])


def test_an_overlong_sentence_is_reported_and_not_cut(tiny_models, tmp_path):
    results = translate(open_translator(tmp_path, tiny_models.nllb), ["a" * 401, "Rain falls."], DE)

    assert results == [Translation("", "too_long"), Translation("Es regnet.")]


def test_a_language_that_the_tokenizer_lacks_is_refused(tiny_models, tmp_path):
    with pytest.raises(ModelError, match="does not translate en to ja"):
        translate(open_translator(tmp_path, tiny_models.nllb), ["Rain falls."], JA)


def test_a_model_that_is_no_translator_is_refused(tiny_models, tmp_path):
    with pytest.raises(ModelError, match="not a translator"):
        translate(open_translator(tmp_path, tiny_models.bert), ["Rain falls."], DE)


def test_faults_are_found_in_cached_results_too_unless_checks_are_off(tiny_models, tmp_path):
    translator = open_translator(tmp_path, tiny_models.nllb)
    cyrillic = translator.files.direction(EN, DE.model_copy(update={"script": "Cyrillic"}))

    assert translator.translate(["Rain falls."], cyrillic, check=False) == [Translation("Es regnet.")]
    assert translator.translate(["Rain falls."], cyrillic) == [Translation("", "wrong_script")]


def test_a_stopped_run_resumes_where_it_stopped(tiny_models, tmp_path, monkeypatch):
    monkeypatch.setattr("glotforge.translation.translator.TOKENS_A_BATCH", 40)
    sentences = [f"{name} {verb}." for name in ("Ann", "Rain", "The sea") for verb in ("falls", "sees Ann")]
    undisturbed = translate(open_translator(tmp_path / "a", tiny_models.nllb), sentences, DE)

    def run(writes_allowed):
        translator, written = open_translator(tmp_path / "b", tiny_models.nllb), []
        put = translator.cache.put

        def counted(results):
            if len(written) == writes_allowed:
                raise KeyboardInterrupt
            written.append(len(results))
            put(results)

        translator.cache.put = counted
        return translate(translator, sentences, DE), sum(written)

    with pytest.raises(KeyboardInterrupt):
        run(1)
    # The longest sentence has 19 tokens, so the first batch held two.
    assert run(None) == (undisturbed, 4)


@pytest.mark.parametrize("name", ["model.bin", "shared_vocabulary.json"])
def test_a_damaged_cache_is_made_again(tiny_models, tmp_path, caplog, name):
    translate(open_translator(tmp_path, tiny_models.nllb), ["Rain falls."], DE)
    for path in [
        *tmp_path.glob(f"cache/ctranslate2/*/{name}"),
        *tmp_path.glob("cache/translations/*.results"),
    ]:
        path.write_bytes(path.read_bytes()[:50])

    assert translate(open_translator(tmp_path, tiny_models.nllb), ["Rain falls."], DE)[0].text == "Es regnet."
    assert "was damaged" in caplog.text
    assert "converted again" in caplog.text
