import csv
import datetime
import gzip
import json
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.formats.rows import stream_rows, write_rows
from glotforge.util.errors import InputError

CLEAN = [{"id": "1", "text": "Hello, Jörg."}, {"id": "2", "text": 'She said "no".'}]


@pytest.fixture
def read(tmp_path):
    def save_and_read(name, content, required=("text",)):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(stream_rows(path, required))

    return save_and_read


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


SAVED_FORMS = {
    "plain.csv": 'id,text\n1,"Hello, Jörg."\n2,"She said ""no""."\n',
    "excel.CSV": 'sep=;\r\nid;TEXT;\r\n1;Hello, Jörg.;\r\n;;\r\n2;"She said ""no"".";\r\n'.encode("cp1252"),
    "titled.csv": '"My stories, 2026\n\nid, Text \n1, "Hello, Jörg."\nid,Text\n2,She said "no".\n',
    "unicode-text.txt": 'id\ttext\r\n1\tHello, Jörg.\r\n2\t"She said ""no""."\r\n'.encode("utf-16"),
    "tabs.csv.gz": gzip.compress('id\ttext\n1\tHello, Jörg.\n2\tShe said "no".'.encode()),
    "lines.jsonl": "\ufeff" + "\r\n\r\n".join(map(json.dumps, CLEAN)).replace("text", "Text"),
    "no-suffix": "\n".join(map(json.dumps, CLEAN)),
    "fenced.jsonl": "\n```jsonl\n" + "\n".join(map(json.dumps, CLEAN)) + "\n```\n\n",
    "fenced.json": "```json\n" + json.dumps(CLEAN, indent=2) + "\n```",
    "from-a-chat.csv": 'Here it is:\n```csv\nid,text\n1,"Hello, Jörg."\n2,"She said ""no""."\n```\n',
    "list.json": json.dumps(CLEAN, indent=2),
}


@pytest.mark.parametrize("name", SAVED_FORMS)
def test_every_saved_form_gives_the_clean_rows(read, name):
    assert read(name, SAVED_FORMS[name]) == CLEAN


@pytest.mark.parametrize("first", ["Pictures, text, sound", "{laughs} No.", "[1] A note.", '"No," he said.'])
def test_plain_text_is_one_item_a_line(read, first):
    rows = read("story.txt", f"{first}\n\n1984\n")
    assert rows == [{"text": first}, {"text": "1984"}]
    assert rows[1].place.endswith("story.txt, line 3")


def test_a_fence_that_does_not_enclose_the_file_is_text(read):
    assert [row["text"] for row in read("a.txt", "```\nHi.\n```\nBye.")] == ["```", "Hi.", "```", "Bye."]


@pytest.mark.parametrize(
    ("table", "kind"),
    [
        ("id;text;n\na;One.;1,5\nb;Two.;2\nTotal;;99", "totals"),
        ("id;text;n\na;One.;1,5\nb;Two.;2\nYhteensä;;3,5", "totals"),
        ("text,n\nOne.,0.1\nTwo.,0.2\nSum:,0.3", "totals"),
        ("id,text,n\n,,(kg)\na,One.,1\nb,Two.,2", "units"),
    ],
)
def test_totals_and_units_are_left_out_with_a_notice(read, caplog, table, kind):
    assert [row["text"] for row in read("a.csv", table)] == ["One.", "Two."]
    assert f"is taken for a row of {kind}" in caplog.text


@pytest.mark.parametrize(
    ("table", "last"),
    [
        ("id,text\n1,One.\n2,Two.\n3,", ""),
        ("id,text,n\na,One.,1\nb,Two.,2\nc,,7", ""),
        ("id,text\n1,One.\n2,Two.\n3,Three.", "Three."),
        ("text,n\nOne.,1\nTwo.,2\nTotal,7", "Total"),
        ("id,text\n1,One.\n2,Two.\n3,Total", "Total"),
    ],
)
def test_data_that_resembles_totals_is_kept(read, caplog, table, last):
    assert [row["text"] for row in read("a.csv", table)] == ["One.", "Two.", last]
    assert ("line 4: text is empty" in caplog.text) == (last == "")


def test_a_table_of_one_column_keeps_its_commas(read):
    assert read("one.csv", "text\nWell, well; well.\n") == [{"text": "Well, well; well."}]


def test_tabs_without_quoting_keep_their_quotes(read):
    rows = read("raw.tsv", 'id\ttext\n1\t"No," he said.\n2\t"Unclosed\n')
    assert [row["text"] for row in rows] == ['"No," he said.', '"Unclosed']


def test_places_count_the_lines_inside_cells(read):
    rows = read("a.csv", 'text,"long\nname"\n"one\r\ntwo",x\nthree,y\n')
    assert [(row["text"], row.place[-6:]) for row in rows] == [("one\ntwo", "line 3"), ("three", "line 5")]


def test_unnamed_and_repeated_columns_lose_nothing(read):
    assert read("a.csv", ",text,note,note\n0,Hi.,a,b\n") == [
        {"column 1": "0", "text": "Hi.", "note": "a", "note (column 4)": "b"}
    ]


def test_other_json_fields_pass_through_and_text_is_a_string(read):
    assert read("a.jsonl", '{"text": 1984, "meta": {"a": [null]}}') == [
        {"text": "1984", "meta": {"a": [None]}}
    ]


def test_a_semicolon_file_has_decimal_commas(read):
    assert read("a.csv", "text;rating\nHi.;3,333\n")[0].number("rating") == 3.333


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "Title\nid;body\n1;Hi.\n", "no column named text, only 'id', 'body'"),
        ("a.csv", "id,text\n", "no rows"),
        ("a.csv", "id,text\n1,Hello, you.\n", "line 2: there are 3 cells, but the header names 2"),
        ("a.csv", 'id,text\n1,Fine.\n2,"Open\n3,Lost\n', "line 3: a cell opens with a quote"),
        ("a.csv", "Text,TEXT\na,b\n", "line 1: 'Text', 'TEXT' could each be"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b', "line 2: not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n["b"]', r"line 2: \['b'\] is not a JSON object"),
        ("a.jsonl", '{"body": "a"}', "line 1: there is no text field, only 'body'"),
        ("a.jsonl", '{"text": null}', "line 1: text is empty"),
        ("a.jsonl", '{"text": "\\ud83d"}', "lone surrogate"),
        ("a.jsonl", '{"text": ' + "9" * 5000 + "}", "too many digits"),
        ("a.jsonl", '{"text": "a", "b": ' + "[" * 100 + "]" * 100 + "}", "nested more than 100"),
        ("a.jsonl", '{"text": ' + "[" * 200_000, "nested more than 100"),
        ("a.xlsx", b"PK\x03\x04 cut short", "damaged workbook"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_fault_is_named_with_its_place(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


def test_a_workbook_is_read_from_the_sheet_with_the_header(tmp_path, caplog):
    table = [["Stories"], [], [None, "TEXT", "day"], [None, 1984, datetime.date(2026, 1, 2)]]
    path = save_workbook(tmp_path / "a.xlsx", Notes=[["Read me"]], Data=table, More=table)

    [row] = stream_rows(path)

    assert row == {"text": "1984", "day": "2026-01-02"}
    assert row.place.endswith("a.xlsx, sheet Data, row 4")
    assert "only sheet 'Data' is read, not 'More'" in caplog.text


@pytest.mark.parametrize(
    ("member", "mebibytes", "message"),
    [("content.xml", 0, "not an Excel workbook"), ("xl/sharedStrings.xml", 17, "unpacks to more than")],
)
def test_other_archives_are_refused(tmp_path, member, mebibytes, message):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(member, bytes(mebibytes * 2**20))
    with pytest.raises(InputError, match=message):
        list(stream_rows(tmp_path / "a.xlsx"))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('<row r="999999999999"><c r="A999999999999"><v>1</v></c></row>', "spans more than"),
        ("".join(f'<row r="{n}"><c r="XFD{n}"/></row>' for n in range(2, 1300)), "spans more than"),
        (f'<row r="2"><c r="A2" t="str"><v>{"a" * 10_000_001}</v></c></row>', "row 2: a cell has more than"),
    ],
    ids=["far row", "far column", "long cell"],
)
def test_a_small_workbook_cannot_ask_for_endless_work(tmp_path, rows, message):
    with (
        zipfile.ZipFile(save_workbook(tmp_path / "a.xlsx", Data=[["text"]])) as clean,
        zipfile.ZipFile(tmp_path / "b.xlsx", "w", zipfile.ZIP_DEFLATED) as changed,
    ):
        for name in clean.namelist():
            changed.writestr(name, clean.read(name).replace(b"</sheetData>", f"{rows}</sheetData>".encode()))
    with pytest.raises(InputError, match=message):
        list(stream_rows(tmp_path / "b.xlsx"))


def test_output_is_strict_json_in_plain_utf8(capsys):
    row = {"text": "é\u2028", "n": float("nan"), "day": datetime.date(2026, 1, 2), "order": np.array([1, 0])}
    write_rows([row], None)
    assert (
        capsys.readouterr().out == '{"text": "é\\u2028", "n": null, "day": "2026-01-02", "order": [1, 0]}\n'
    )


def test_a_file_can_be_rewritten_from_itself(tmp_path):
    path = tmp_path / "a.jsonl.gz"
    write_rows(CLEAN, path)
    write_rows((row | {"seen": True} for row in stream_rows(path)), path)
    lines = gzip.decompress(path.read_bytes()).splitlines()
    assert list(map(json.loads, lines)) == [row | {"seen": True} for row in CLEAN]


cells = st.text(st.sampled_from("ab é字,;\t\"'\n|#{"), max_size=12).map(str.strip)


@given(texts=st.lists(cells, min_size=1, max_size=5), delimiter=st.sampled_from(",;\t|"))
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, texts, delimiter):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert [row["text"] for row in stream_rows(path)] == texts


@given(texts=st.lists(st.text(), min_size=1, max_size=5))
def test_written_rows_are_read_back(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "any.jsonl"
    write_rows([{"text": text} for text in texts], path)
    assert [row["text"] for row in stream_rows(path)] == texts


@pytest.mark.parametrize(
    ("name", "column", "count"),
    [
        ("readability/readmepp/ar/readme_ar_test.xlsx", "sentence", 206),
        ("simplification/textcomplexityde/parallel_corpus.csv", "simplification", 250),
        ("simplification/rsse/public_test_sents.csv", "INPUT:source", 3398),
    ],
)
def test_real_tables_have_their_documented_rows(reference_data, name, column, count):
    assert len(list(stream_rows(reference_data / name, [column]))) == count
