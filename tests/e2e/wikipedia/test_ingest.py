"""Page and plot counts of the reference dumps are those of the data's own README."""

import pytest

from glotforge.api.extract import extract
from glotforge.config.spark import SparkSettings
from glotforge.executors import open_engine
from glotforge.util.errors import InputError
from glotforge.wikipedia.drafting import draft_rules
from tests.support.dumps import ingest, mixed_pages, pack, plot, xml
from tests.wikipedia.conftest import small_pieces, write

__all__ = ["small_pieces", "write"]


@pytest.mark.parametrize("form", ["plain", "gzip", "bzip2", "multistream"])
def test_every_form_gives_the_same_rows_on_any_number_of_workers(write, small_pieces, form):
    path = write("a.xml", pack(xml(*mixed_pages(40, 30_000)), form))  # The content tells the form.

    rows, drops = ingest([path])
    with open_engine("local", SparkSettings(workers=2)) as pool:
        assert ingest([path], pool) == (rows, drops)

    assert [row["text"] for row in rows] == [plot(n) for n in range(2, 41, 2)]
    assert drops == {"dump: no_plot_heading": 20}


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


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("itwiki-head.xml.gz", "Trama"),
        ("jawiki-head.xml.bz2", "あらすじ"),
        ("enwiki-films-multistream.xml.bz2", "Plot"),
    ],
)
def test_drafting_finds_the_plot_heading(reference_data, name, heading):
    assert draft_rules(reference_data / "wikipedia" / name).headings[0].name == heading
