import pytest

from glotforge.wikipedia.sources import find_inputs


def test_a_folder_is_listed_by_kind(write, tmp_path, caplog):
    wanted = [
        ("wikipedia/enwiki-films-multistream.xml.bz2", "dump", None),
        ("wikipedia/enwiki-head.xml.gz", "dump", None),
        ("plots/en.jsonl.bz2", "jsonl", None),
        ("wikipedia/enwiki-20240201-page_props.sql.gz", "page_props", "20240201"),
    ]
    others = [
        "wikipedia/enwiki-films-multistream-index.txt.bz2",
        "wikipedia/enwiki-20240101-page_props.sql.gz",
        "wikipedia/enwiki-new.xml.bz2.part",
        "wikipedia/enwikivoyage-a.xml",
        "wikipedia/dewiki-a.xml",
        "wikipedia/formats/enwiki-a.xml",
        "plots/eng.jsonl",
    ]
    for name in [name for name, _, _ in wanted] + others:
        write(name, "")

    found = find_inputs(tmp_path, "en")

    assert [(file.path, file.kind, file.date) for file in found] == [
        (tmp_path / n, k, d) for n, k, d in wanted
    ]
    assert not caplog.text


@pytest.mark.parametrize(
    ("taken", "left"),
    [
        (["20240201-pages-articles.xml.bz2"], ["20240101-pages-articles-multistream.xml.bz2"]),
        (["20240101-pages-articles-multistream.xml.bz2"], ["20240101-pages-articles.xml.bz2"]),
        (["20240101-pages-articles.xml.bz2"], ["20240101-pages-articles1.xml-p1p9.bz2"]),
        (
            ["20240201-pages-articles2.xml-p1p9.bz2", "20240201-pages-articles10.xml-p10p19.bz2"],
            ["2024-01-01-p1p19.xml.bz2"],
        ),
        (["2024-03-01-p2p9.xml.bz2", "2024-03-01-p10p19.xml.bz2"], ["20240201-pages-articles.xml.bz2"]),
        (["20240101-pages-articles.xml.bz2"], ["20240201-first500.xml.bz2"]),
        (["20240101-first1000.xml.bz2"], ["20240101-first500.xml.bz2"]),
        (["mine.xml"], ["mine.xml.bz2"]),
    ],
)
def test_the_same_pages_are_not_listed_twice(write, tmp_path, caplog, taken, left):
    for name in taken + left:
        write(f"wikipedia/enwiki-{name}", "")

    assert [file.path.name for file in find_inputs(tmp_path, "en")] == [f"enwiki-{name}" for name in taken]
    assert f"and not enwiki-{left[0]}" in caplog.text


def test_a_hyphen_in_a_code_is_an_underscore_in_a_dump(write, tmp_path):
    path = write("wikipedia/zh_yuewiki-a.xml", "")

    assert [file.path for file in find_inputs(tmp_path, "zh-yue")] == [path]


def test_a_missing_folder_has_no_inputs(tmp_path):
    assert find_inputs(tmp_path / "gone", "en") == []
