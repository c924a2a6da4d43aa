"""How common a word is, from the wordfreq library."""

from functools import cache


@cache
def has_frequencies(language: str) -> bool:
    """Whether there is a word list for this very language, and its words can be found without a segmenter."""
    # Left to itself, wordfreq would answer from the list of a related language.
    from wordfreq import available_languages
    from wordfreq.language_info import get_language_info

    return language in available_languages() and get_language_info(language)["tokenizer"] == "regex"


def zipf(word: str, language: str) -> float:
    """log10 of a word's uses in a billion words: about 7 for "the", 3 for "sinus", and 0 if unlisted."""
    from wordfreq import zipf_frequency

    return zipf_frequency(word, language) if has_frequencies(language) else 0.0
