import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.config.translation import TranslationSettings
from glotforge.languages import get_language
from glotforge.models.hub import Hub
from glotforge.translation.directions import TranslationModel
from glotforge.translation.translator import Translator, batches_of
from glotforge.util.checksums import Checksums
from glotforge.util.errors import ModelError

EN, DE, FR, JA = map(get_language, ("en", "de", "fr", "ja"))


def open_translator(folder, model, tokenizer=None, beam_size=1):
    settings = TranslationSettings(model=str(model), tokenizer=tokenizer and str(tokenizer))
    return Translator(
        TranslationModel.fetch(Hub(folder, Checksums(folder)), settings), beam_size, folder / "cache"
    )


def test_t5_covers_the_directions_in_its_configuration(tmp_path):
    tasks = {"summarization": {"prefix": "summarize: "}, "translation_en_to_de": {"prefix": "to German: "}}
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "t5", "task_specific_params": tasks}))
    files = open_translator(tmp_path, tmp_path).files

    assert files.direction(EN, DE).prompt == "to German: "
    with pytest.raises(ModelError, match="does not translate de to en, only en to de"):
        files.direction(DE, EN)


@given(st.lists(st.integers(1, 400), max_size=80), st.integers(0, 5))
def test_the_sentences_left_by_a_killed_run_form_the_same_batches(lengths, done):
    tokens = {str(n): ["x"] * length for n, length in enumerate(lengths)}
    whole = list(batches_of(tokens))
    left = {text: tokens[text] for batch in whole[done:] for text in reversed(batch)}

    assert sorted(text for batch in whole for text in batch) == sorted(tokens)
    assert list(batches_of(left)) == whole[done:]
