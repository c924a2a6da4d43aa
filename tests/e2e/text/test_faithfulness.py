from collections import Counter

import pytest
from hypothesis import strategies as st

from glotforge.formats.text import read_lines
from glotforge.languages import get_language
from glotforge.text.faithfulness import find_fault

LANGUAGES = {code: get_language(code) for code in ("en", "de", "fa", "fr", "ja", "sw", "uk", "zh")}
MARKET = "She goes to the market with her brother."


def fault(original, translation, target, source="en"):
    return find_fault(original, translation, LANGUAGES[source], LANGUAGES[target])


TEXTS = st.text() | st.lists(st.sampled_from([*"0159.,:-<( 万½٢X", "million", "two", "not"])).map("".join)


@pytest.mark.parametrize(("code", "name"), [("fa", "fas"), ("uk", "ukr"), ("zh", "zho-CN")])
def test_human_translations_are_seldom_flagged_and_copies_nearly_always(reference_data, code, name):
    originals, translations = (
        read_lines(reference_data / f"parallel/ntrex/newstest2019-{part}.txt")[:500]
        for part in ("src.eng", f"ref.{name}")
    )
    faults = Counter(fault(*pair, code) for pair in zip(originals, translations, strict=True))
    assert sum(faults[name] for name in ("empty", "repeats", "copies_source", "wrong_script")) <= 3
    assert sum(fault(text, text, code) == "copies_source" for text in originals) >= 485
