import pytest

from glotforge.api.extract import extract
from glotforge.util.errors import ConfigError, InputError
from tests.support.dumps import filler, film, xml


def test_extract_gives_sentences_and_ends_with_a_count(write, caplog):
    rows = list(extract(str(write("a.xml", xml(film(1), filler(2, 10)))), "en"))

    assert rows == [
        {
            "page_id": 1,
            "title": "Film 1",
            "heading": "Plot",
            "text": "A keeper lights lamp number 1. The ship turns back.",
            "sentences": ["A keeper lights lamp number 1.", "The ship turns back."],
        }
    ]
    assert "Read 2 pages and found 1 plot." in caplog.text


def test_json_lines_are_not_a_dump(write):
    with pytest.raises(InputError, match=r"en\.jsonl is not a MediaWiki XML dump"):
        list(extract(write("en.jsonl", '{"title": "A", "text": "It ends."}'), "en"))


def test_an_unknown_engine_is_refused(write):
    with pytest.raises(ConfigError, match="Choose local or spark"):
        list(extract(write("a.xml", xml()), "en", "dask"))
