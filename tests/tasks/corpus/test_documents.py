import pytest

from glotforge.languages import get_language
from glotforge.tasks.corpus.documents import read_documents
from glotforge.util.drops import Drops
from glotforge.util.errors import InputError


def read(place, code="en"):
    drops = Drops()
    return list(read_documents(place, "en-x-mine", get_language(code), drops)), drops


def test_each_paragraph_of_a_text_file_is_a_narrative_under_the_file_s_name(tmp_path, caplog):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "Cafe\u0301.TXT").write_bytes(
        "It rains.\r\nAnn  runs.\r\n \r\nShe waits.".encode("utf-16")
    )
    for name in ("empty.txt", ".hidden.txt", "scan.pdf"):
        (tmp_path / name).write_text("")

    rows, drops = read(tmp_path)

    assert [(row["title"], row["text"]) for row in rows] == [
        ("old/Café", "It rains. Ann runs."),
        ("old/Café", "She waits."),
    ]
    assert drops == {"documents: no_prose": 1}
    assert "without 'scan.pdf'" in caplog.text


def test_wrapped_lines_gain_no_space_in_a_language_without_spaces(tmp_path):
    (tmp_path / "a.txt").write_text("雨が\n降る。", encoding="utf-8")

    assert read(tmp_path, "ja")[0][0]["text"] == "雨が降る。"


def test_rows_keep_their_ids_in_any_order_and_a_repeated_one_is_dropped(tmp_path):
    lines = ["1,Rain,It rains.,CC0", "2,Rain,It stops.,", ",,No name here.,"]
    path = tmp_path / "rows.csv"
    path.write_text("\n".join(["ID,Title,Text,License", *lines, "1,Again,It pours.,"]))
    rows, drops = read(path)
    path.write_text("\n".join(["ID,Title,Text,License", *reversed(lines)]))

    assert [(row["title"], row["licence"]) for row in rows] == [
        ("Rain", "CC0"),
        ("Rain", None),
        ("No name here.", None),
    ]
    assert drops == {"documents: duplicate_document": 1}
    assert read(path)[0] == rows[::-1]


def test_one_text_file_alone_has_a_document_on_each_line(tmp_path):
    (tmp_path / "all.txt").write_text("It rains. Ann runs.\nBo waits. It stops.\n")

    assert [row["title"] for row in read(tmp_path / "all.txt")[0]] == [
        "It rains. Ann runs.",
        "Bo waits. It stops.",
    ]


def test_a_place_without_documents_is_named(tmp_path):
    with pytest.raises(InputError, match="holds no documents"):
        read(tmp_path)
    with pytest.raises(InputError, match=r"corpora\.en-x-mine\.path is .*gone, which is not there"):
        read(tmp_path / "gone")
