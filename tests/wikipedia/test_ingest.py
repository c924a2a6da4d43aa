import bz2
import gzip
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from glotforge.util.errors import InputError
from glotforge.wikipedia import page_props, pieces
from glotforge.wikipedia.page_splitter import MAX_PAGE_BYTES
from tests.support.dumps import film, film_text, ingest, mixed_pages, pack, page, plot, revision, xml
from tests.support.mirror import page_props_sql

FORMS = ["plain", "gzip", "bzip2", "multistream"]
MIXED = xml(*mixed_pages(40, 30_000))
EVEN_IDS = list(range(2, 41, 2))
with_fixtures = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])


def ids(rows):
    return [row["page_id"] for row in rows]


def json_lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def test_a_row_holds_the_plot_and_its_origin(write):
    props = write("enwiki-page_props.sql.gz", gzip.compress(page_props_sql({4: "Q4", 5: "Q55"})))

    rows, drops = ingest([write("enwiki-a.xml", xml(film(5)))], page_props=props)

    assert rows == [
        {
            "story_id": "en-5",
            "language": "en",
            "title": "Film 5",
            "heading": "Plot",
            "text": "A keeper lights lamp number 5. The ship turns back.",
            "source": "dump",
            "file": "enwiki-a.xml",
            "page_id": 5,
            "revision": 1005,
            "licence": "CC BY-SA",
            "wikidata_id": "Q55",
            "kind": "film",
            "rule": "infobox",
            "dropped_templates": [],
        }
    ]
    assert not drops


def test_every_other_page_is_counted_by_reason(write):
    text = film_text(plot(0))
    content = xml(
        film(1),
        film(1),
        page(2, "Talk:Film", text, fields="<ns>1</ns>"),
        page(3, "Old name", text, fields='<ns>0</ns><redirect title="Film 1" />'),
        page(4, "A town", "== History ==\nOld."),
        page(5, "Deep", film_text("{{a|" * 5_000 + "}}" * 5_000)),
    )

    rows, drops = ingest([write("a.xml", content)])

    assert ids(rows) == [1]
    assert drops.total() == 5
    for reason in ("duplicate_page", "not_an_article", "redirect", "no_plot_heading"):
        assert drops[f"dump: {reason}"] == 1


@with_fixtures
@given(st.integers(1, 150))
def test_pieces_may_end_inside_any_tag(write, monkeypatch, size):
    monkeypatch.setattr(pieces, "GZIP_PIECE_BYTES", size + 20)

    rows, drops = ingest([write("a.xml.gz", pack(xml(*mixed_pages(4, 10)), "gzip"))])

    assert (ids(rows), drops.total()) == ([2, 4], 2)


def test_the_newest_revision_is_read_wherever_it_stands(write):
    newest = revision(film_text(plot(77)), 5, "2025-01-01T00:00:00Z")
    imported = revision(film_text(plot(0)), 9999, "2001-01-01T00:00:00Z")

    [row], _ = ingest([write("a.xml", xml(page(1, "Film", "A stub.", more_revisions=newest + imported)))])

    assert (row["text"], row["revision"]) == (plot(77), 5)


def test_without_ns_the_title_tells_the_namespace(write):
    titles = ["Draft:Film", "User talk:Film", "Atlas: Part Two"]
    pages = [page(n, title, film_text(plot(n)), fields="") for n, title in enumerate(titles)]

    rows, drops = ingest([write("a.xml", xml(*pages))])

    assert [row["title"] for row in rows] == ["Atlas: Part Two"]
    assert drops == {"dump: not_an_article": 2}


@pytest.mark.parametrize(
    "header", ["<mediawiki>", '\ufeff<?xml version="1.0"?>\r\n<!-- a note -->\r\n<mediawiki>']
)
def test_siteinfo_is_optional(write, header):
    [row], _ = ingest([write("a.xml", xml(film(1), header=header))])

    assert (row["page_id"], row["licence"]) == (1, None)


@pytest.mark.parametrize("content", [xml(), b'<mediawiki version="0.11" />\n'])
def test_a_dump_with_no_pages_is_valid(write, content):
    assert ingest([write("a.xml", content)]) == ([], {})


def test_another_wikis_header_gets_a_notice(write, caplog):
    ingest([write("dewiki-a.xml", xml(film(1)))], code="de")

    assert "dewiki-a.xml says that it is from enwiki" in caplog.text


@pytest.mark.parametrize(("form", "place"), [("plain", 0), ("plain", 1), ("gzip", 2), ("bzip2", 1)])
def test_a_huge_page_is_skipped_and_counted(write, small_pieces, monkeypatch, form, place):
    monkeypatch.setattr(pieces, "GZIP_PIECE_BYTES", 2**22)
    pages = [film(1), film(2)]
    pages.insert(place, page(3, "Huge", film_text("a" * (MAX_PAGE_BYTES + 2**20))))

    rows, drops = ingest([write("a.xml", pack(xml(*pages), form))])

    assert (ids(rows), drops) == ([1, 2], {"dump: page_too_large": 1})


def test_a_page_limit_counts_pages_across_files(write):
    files = [write("1.xml", xml(*mixed_pages(3, 10))), write("2.xml", xml(film(4), film(6), film(8)))]

    rows, drops = ingest(files, page_limit=5)

    assert (ids(rows), drops.total()) == ([2, 4, 6], 2)


@pytest.mark.parametrize("form", FORMS)
def test_a_cut_off_file_is_refused_unless_the_page_limit_comes_first(write, small_pieces, form):
    packed = pack(MIXED, form)
    path = write("cut.xml", packed[: len(packed) * 3 // 4])

    assert ids(ingest([path], page_limit=4)[0]) == [2, 4]
    for limit in (None, 1_000):
        with pytest.raises(InputError, match=r"cut\.xml is truncated"):
            ingest([path], page_limit=limit)


def test_a_multistream_dump_cut_between_streams_is_truncated(write):
    with pytest.raises(InputError, match="is truncated"):
        ingest([write("a.xml.bz2", bz2.compress(xml(film(1)).removesuffix(b"</mediawiki>\n")))])


PACKED = {form: pack(MIXED, form) for form in FORMS[1:]}


@with_fixtures
@given(st.sampled_from(FORMS[1:]), st.floats(0.001, 0.999))
def test_a_changed_byte_is_refused_or_harmless(write, small_pieces, form, place):
    packed = bytearray(PACKED[form])
    packed[int(place * len(packed))] ^= 0x10
    try:
        rows, drops = ingest([write("bad.xml", bytes(packed))])
    except InputError as error:
        assert "bad.xml is damaged" in str(error)
    else:
        assert (ids(rows), drops.total()) == (EVEN_IDS, 20)


def test_a_block_whose_marker_is_lost_is_not_skipped_in_silence(write, small_pieces):
    packed = PACKED["multistream"]
    second = packed.index(b"BZh11AY&SY", len(packed) // 2)

    with pytest.raises(InputError, match="is damaged: the bzip2 data near byte"):
        ingest([write("a.xml.bz2", packed[: second + 5] + b"?" + packed[second + 6 :])])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (bz2.compress(b""), "is empty"),
        (gzip.compress(b"\n"), "is empty"),
        (b"<!DOCTYPE html><html>404</html>", "is not a MediaWiki XML dump"),
        (b"<rss></rss>", "starts with <rss>"),
        (bytes(range(256)), "is not a MediaWiki XML dump"),
        (bz2.compress(b"617:10:A title\n"), "the index of a multistream dump"),
        (b"7z\xbc\xaf\x27\x1c", "is a 7z file"),
        (b'<!DOCTYPE mediawiki [<!ENTITY a "b">]><mediawiki></mediawiki>', "is not a MediaWiki XML dump"),
        (xml(film(1).replace("</page>", ""), film(2)), "'Film 1' has lost a <page> or </page>"),
        (xml(film(1), film(2).replace("<page>", "")), "'Film 2' has lost a <page> or </page>"),
        (xml(film(1), film(2).replace("</page>", "")), "last page has lost"),
        (xml(film(1), film(2).replace("</text>", ""), film(3)), "'Film 2' is not well-formed XML"),
        (xml(film(1)).replace(b"keeper", b"\xff\xfe"), "'Film 1' is not well-formed XML"),
        (xml(page(1, "Zeros", "\0" * 9)), "holds zero bytes"),
        (xml(film(1)) + b"more", "something follows </mediawiki>"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_in_one_line_with_its_name(write, content, cause):
    with pytest.raises(InputError) as error:
        ingest([write("bad.xml", content)])

    assert "bad.xml" in str(error.value)
    assert cause in str(error.value)
    assert "\n" not in str(error.value)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"gone\.xml cannot be read"):
        ingest([tmp_path / "gone.xml"])
    with pytest.raises(InputError, match="is a folder"):
        ingest([tmp_path])


def test_a_dump_wins_over_json_lines_and_each_page_is_taken_once(write):
    plots = json_lines(
        {"page_id": 1, "title": "Renamed", "text": plot(91)},
        {"page_id": None, "title": "Film 2", "text": plot(92)},
        {"page_id": "3", "title": "Film 3", "text": f"{plot(3)}\nA second paragraph."},
        {"title": "No id", "text": plot(4)},
        {"title": "No id", "text": plot(5)},
        {"title": "Blank", "text": ""},
    )

    rows, drops = ingest([write("en.jsonl", plots), write("a.xml", xml(film(1), film(2)))])

    assert [(row["source"], row["heading"], row["text"]) for row in rows] == [
        ("dump", "Plot", plot(1)),
        ("dump", "Plot", plot(2)),
        ("jsonl", None, plot(3)),
        ("jsonl", None, plot(4)),
    ]
    assert len({row["story_id"] for row in rows}) == 4
    assert drops == {"jsonl: duplicate_page": 3, "jsonl: no_prose": 1}


@pytest.mark.parametrize("page_id", ["abc", -1, 2**63, True])
def test_a_wrong_page_id_names_its_row(write, page_id):
    path = write("en.jsonl", json_lines({"title": "A", "text": plot(1), "page_id": page_id}))

    with pytest.raises(InputError, match=r"en\.jsonl.* 1: page_id is"):
        ingest([path])


@given(st.dictionaries(st.integers(1, 10**9), st.integers(1, 10**9).map("Q{}".format)), st.integers(1, 99))
def test_wikidata_ids_do_not_depend_on_where_chunks_end(items, size):
    sql = page_props_sql(items)

    found = page_props.wikidata_ids_in(sql[at : at + size] for at in range(0, len(sql), size))

    assert list(found) == sorted(items.items())


def test_page_props_may_have_a_row_a_line_and_values_that_imitate_rows(write):
    sql = "INSERT INTO `page_props` VALUES\n"
    sql += "(1,'title','(9,\\'wikibase_item\\',\\'Q9\\',',NULL),\n(2,'wikibase_item','q2');"

    assert list(page_props.read_wikidata_ids(write("p.sql", sql))) == [(2, "Q2")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(b"CREATE TABLE page"), "is not an SQL dump"),
        (gzip.compress(page_props_sql({}))[:-9], "truncated"),
    ],
)
def test_bad_page_props_are_refused(write, content, cause):
    with pytest.raises(InputError, match=cause):
        ingest([write("a.xml", xml())], page_props=write("p.sql.gz", content))


@pytest.mark.parametrize("line_end", [b"\r", b"\r\n"], ids=["CR", "CRLF"])
def test_a_dump_saved_with_other_line_ends_gives_the_same_plots(tmp_path, line_end):
    (tmp_path / "a.xml").write_bytes(xml(film(1), film(2)).replace(b"\n", line_end))

    rows, _ = ingest([tmp_path / "a.xml"])

    assert [row["text"] for row in rows] == [plot(1), plot(2)]


@pytest.mark.parametrize("form", ["gzip", "bzip2"])
def test_a_dump_that_grows_beyond_reason_is_refused(tmp_path, monkeypatch, form):
    monkeypatch.setattr(pieces, "UNPACKED_FLOOR_BYTES", 2**19)
    (tmp_path / "real").write_bytes(pack(MIXED, form))
    (tmp_path / "bomb").write_bytes(pack(xml(page(1, "A", "a" * 2**22)), form))

    assert len(MIXED) > 2**19 and ids(ingest([tmp_path / "real"])[0]) == EVEN_IDS
    with pytest.raises(InputError, match="over 100 times its size"):
        ingest([tmp_path / "bomb"])
