from glotforge.languages import get_language, known_languages
from glotforge.languages.codes import wikipedias


def test_nllb_codes_are_those_of_its_tokenizer():
    from transformers.models.nllb.tokenization_nllb import FAIRSEQ_LANGUAGE_CODES

    listed = {code: wiki.nllb for code, wiki in wikipedias().items()} | {"luo": "luo_Latn"}

    assert set(listed.values()) - {None} <= set(FAIRSEQ_LANGUAGE_CODES)
    assert all(get_language(code).nllb == listed[code] for code in known_languages())
