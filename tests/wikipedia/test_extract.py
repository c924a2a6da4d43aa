"""Page and plot counts of the reference dumps are those of the data's own README."""

import pytest

from glotforge.api.extract import extract
from glotforge.util.errors import ConfigError, InputError
from tests.support.dumps import filler, film, ingest, xml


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


def test_the_film_dump_yields_its_plots(reference_data):
    rows = list(extract([reference_data / "wikipedia/enwiki-films-multistream.xml.bz2"], "en"))

    assert 53 <= len(rows) <= 56


@pytest.mark.parametrize(
    ("name", "code", "pages"),
    [
        ("enwiki-films-multistream.xml.bz2", "en", 78),
        ("enwiki-head.xml.bz2", "en", 206),
        ("itwiki-head.xml.gz", "it", 747),
        ("jawiki-head.xml.bz2", "ja", 262),
        ("one-page/frwiki.xml.bz2", "fr", 3),
        ("formats/elwikivoyage-multistream.xml.bz2", "en", 17),
        ("formats/simplewiki-content-file-export.xml", "en", 2),
        ("formats/frwiki-schema-0.3.xml", "fr", 6),
    ],
)
def test_every_page_of_a_real_dump_is_a_row_or_a_drop(reference_data, small_pieces, name, code, pages):
    rows, drops = ingest([reference_data / "wikipedia" / name], code=code)

    assert len(rows) + drops.total() == pages


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("formats/jawiki-truncated.xml.bz2", "is truncated"),
        ("formats/elwikivoyage-multistream-index.txt.bz2", "the index of a multistream dump"),
        ("siteinfo/jawiki-siteinfo.xml.bz2", "is not a MediaWiki XML dump"),
    ],
)
def test_real_files_that_are_not_whole_dumps_are_refused(reference_data, name, cause):
    with pytest.raises(InputError, match=f"{name} .*{cause}"):
        list(extract(reference_data / "wikipedia" / name, "ja"))
