from collections import Counter
from pathlib import Path

import pytest

import glotforge
from glotforge.api.extract import extract
from glotforge.formats.rows import stream_rows
from glotforge.spans.conll import read_conll
from glotforge.tasks.corpus.splits import split_of, work_id_of

SAMPLE = Path(glotforge.__file__).parent / "sample"


@pytest.mark.parametrize("code", ["de", "en", "es", "fa", "fr", "it", "ja", "pt", "sv", "tr", "uk", "zh"])
def test_each_dump_says_it_is_model_written_and_fills_every_split(code):
    dump = SAMPLE / "wikipedia" / f"{code}wiki-sample.xml"
    stories = [row for row in extract(dump, code) if len(row["sentences"]) > 1]
    splits = Counter(split_of(work_id_of(story["title"], None)) for story in stories)

    assert "model-written" in dump.read_text(encoding="utf-8")
    assert len(stories) == (72 if code == "en" else 12)
    assert splits >= (Counter(test=8, validation=6) if code == "en" else Counter(test=2, validation=1))


def test_each_entity_file_has_all_three_labels():
    paths = sorted(SAMPLE.glob("ner/*/*.txt"))
    labels = [{span.label for sentence in read_conll(path) for span in sentence.spans} for path in paths]
    assert labels == [{"PER", "ORG", "LOC"}] * 6


def test_each_readability_file_has_all_six_levels():
    paths = sorted(SAMPLE.glob("readability/readmepp/*/*.csv"))
    levels = [{row.number("Rating") for row in stream_rows(path, ["Sentence", "Rating"])} for path in paths]
    assert levels == [{1, 2, 3, 4, 5, 6}] * 9
