import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.formats.output import open_output
from glotforge.formats.rows import stream_rows, write_rows
from glotforge.util.errors import InputError


def test_text_stays_text_and_lists_become_json(tmp_path):
    rows = [
        {"text": "=1+1", "=id": "007", "score": 2.5, "sentences": ["Één.", "Two."]},
        {"text": "#N/A", "=id": 12345678901234567, "score": float("nan"), "late": True},
    ]
    write_rows(rows, tmp_path / "a.XLSX")

    sheet = openpyxl.load_workbook(tmp_path / "a.XLSX").active
    assert list(sheet.values) == [
        ("text", "=id", "score", "sentences", "late"),
        ("=1+1", "007", 2.5, '["Één.", "Two."]', None),
        ("#N/A", "12345678901234567", None, None, True),
    ]
    assert {sheet[place].data_type for place in ("A2", "A3", "B1")} == {"s"}
    assert next(stream_rows(tmp_path / "a.XLSX")).texts("sentences") == ["Één.", "Two."]


def test_what_looks_like_an_escape_is_escaped(tmp_path):
    write_rows([{"text": "a_x0041_"}], tmp_path / "a.xlsx")

    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        assert b"a_x005F_x0041_" in archive.read("xl/worksheets/sheet1.xml")  # ECMA-376, 22.9.2.19.
    assert next(stream_rows(tmp_path / "a.xlsx"))["text"] == "a_x0041_"


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("a" * 32_768, "row 3: 'note' is longer than the 32,767"),
        ("😀" * 16_384, "is longer"),
        (["a" * 20_000] * 2, "is longer"),
        ("a\x0bb", r"row 3: 'note' holds the character U\+000B"),
        ("\ud800", r"U\+D800"),
    ],
    ids=["long", "astral", "list", "control", "surrogate"],
)
def test_what_a_cell_cannot_hold_is_refused(tmp_path, value, message):
    (path := tmp_path / "a.xlsx").write_text("old")

    with pytest.raises(InputError, match=message):
        write_rows([{"note": "a" * 32_767}, {"note": value}], path)

    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_other_output_is_not_passed_off_as_a_workbook(tmp_path):
    with pytest.raises(InputError, match="text, not rows"), open_output(tmp_path / "scores.xlsx"):
        pass


cells = st.text(st.sampled_from("a1 é字😀=+@<&'\"\n\t_"), min_size=1, max_size=12).map(str.strip).filter(bool)


@given(texts=st.lists(cells, min_size=1, max_size=3), name=st.sampled_from(["a.xlsx", "a.xlsx.gz"]))
def test_a_workbook_is_read_back(tmp_path_factory, texts, name):
    path = tmp_path_factory.getbasetemp() / name
    write_rows([{"text": text} for text in texts], path)
    assert [row["text"] for row in stream_rows(path)] == texts
