import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.spans import Span
from glotforge.tasks.readability.jargon import DETECTOR, FrequencyDetector, JargonFinder
from glotforge.tasks.readability.jargon_file import read_jargon
from glotforge.tasks.readability.medical import MedicalTest
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.util.errors import InputError

FINDER = JargonFinder(DETECTOR, FrequencyDetector("en"))


def test_the_detector_marks_runs_of_rare_words_and_abbreviations():
    texts = [
        "An oro-antral fistula (OAC) is an opening, US doctors say of mRNA.",
        "THE CAT SAT DOWN HERE.",
        "",
    ]
    found, shouted, blank = FINDER.find(texts)
    assert [(span.text, span.label) for span in found] == [
        ("oro-antral fistula", "rare-word"),
        ("OAC", "abbreviation"),
        ("mRNA", "abbreviation"),
    ]
    assert shouted == blank == []


@given(st.text(max_size=40))
def test_spans_are_slices_of_the_text_in_order(text):
    [spans] = FINDER.find([text])
    assert [text[span.start : span.end] for span in spans] == [span.text for span in spans]
    assert sorted(spans) == spans


def jargon_file(folder, *entities):
    record = {
        "tokens": ["a", "b", "c"],
        "entities": entities,
        "belongings": ["msd", "simple"],
        "split": "dev",
    }
    (folder / "jargon.json").write_text(json.dumps([record]))
    return folder / "jargon.json"


def test_of_overlapping_spans_the_first_and_longest_stays(tmp_path):
    path = jargon_file(tmp_path, [0, 1, "abbr-medical", ["a"]], [0, 2, "general-complex", ["a", "b"]])
    [(sentence, split, overlaps)] = read_jargon(path)
    assert (sentence.spans, split, overlaps) == ((Span(0, 2, "general-complex"),), "validation", 1)


@pytest.mark.parametrize(
    "entity", [[0, 4, "abbr-medical"], [0, 1, "abbr-medical", ["b"]], [0, 1, "PER"], "a", []]
)
def test_a_bad_span_names_its_record(tmp_path, entity):
    with pytest.raises(InputError, match=r"jargon\.json, item 1: "):
        read_jargon(jargon_file(tmp_path, entity))


def test_alpha_comes_from_the_development_sentences_alone():
    class WordCount:
        def rate(self, sentences, language):
            return [float(sentence.count("go")) for sentence in sentences]

    def rated(weight):
        return [
            RatedSentence("go " * words + "OAC " * spans, words + weight * spans, "en", source)
            for source in ("MSD", "Wiki")
            for words in (1, 2)
            for spans in (0, 1)
        ]

    rows = MedicalTest(rated(0.5), rated(1), FINDER).results("rater", WordCount(), trained_on=False)
    found = {row["result_id"]: row["value"] for row in rows}

    # Words and spans are independent and vary alike, so r is the cosine between (1, 1) and (1, α).
    assert found["rater/medreadme+jargon/finder=word-frequency detector/alpha"] == 0.5
    assert found["rater/medreadme/mean/pearson"] == pytest.approx(1 / 2**0.5)
    assert found["rater/medreadme+jargon/mean/pearson"] == pytest.approx(1.5 / 2.5**0.5)
