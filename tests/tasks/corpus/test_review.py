import openpyxl
import pytest

from glotforge.stats.bootstrap import percent
from glotforge.tasks.corpus.review_sheets import version_of, write_sheet
from glotforge.tasks.corpus.review_verdicts import count_verdicts, read_verdicts, verdict_files
from glotforge.util.errors import InputError
from tests.support.sheets import fill_in

STORIES = [
    {"story_id": "en:1", "title": "=1+1", "sentences": ["Rain\x0b falls.", "It stops."]},
    {"story_id": "en:2", "title": "#N/A", "sentences": ["雨。", "晴れ。"]},
]


@pytest.fixture
def sheet(tmp_path):
    write_sheet(tmp_path / "en.xlsx", STORIES)
    return tmp_path / "en.xlsx"


def test_what_looks_like_a_formula_stays_text(sheet):
    stories = openpyxl.load_workbook(sheet)["Stories"]
    assert [(cell.value, cell.data_type) for cell in stories["A"][1:]] == [("=1+1", "s"), ("#N/A", "s")]
    assert stories["B2"].value == "1. Rain  falls.\n2. It stops."


def test_an_untouched_sheet_has_no_verdicts_and_follows_the_sample(sheet):
    assert read_verdicts(sheet) == []
    assert write_sheet(sheet, STORIES[1:])
    assert openpyxl.load_workbook(sheet)["Stories"].max_row == 2


@pytest.mark.parametrize("cells", [{"C2": "valid"}, {"H9": "a note of my own"}])
def test_an_edited_sheet_is_never_replaced(sheet, cells):
    fill_in(sheet, cells)
    edited = sheet.read_bytes()

    assert write_sheet(sheet, STORIES)
    assert not write_sheet(sheet, STORIES[1:])
    for hidden in sheet.parent.glob(".*"):
        hidden.unlink()
    assert not write_sheet(sheet, STORIES[1:])
    assert sheet.read_bytes() == edited


@pytest.mark.parametrize(
    ("written", "verdict"), [(" Ｖalid ", "valid"), (True, "valid"), (0, "invalid"), ("?", "unsure")]
)
def test_verdicts_come_back_however_they_are_spelt(sheet, written, verdict):
    fill_in(sheet, {"C3": written, "D3": "fine"})
    assert read_verdicts(sheet) == [
        {"story_id": "en:2", "version": version_of(["雨。", "晴れ。"]), "comment": "fine", "verdict": verdict}
    ]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"C3": "maybe"}, "the verdict is 'maybe'"),
        ({"C3": "valid", "F3": None}, "a verdict lacks its story_id or version"),
        ({"C2": "yes", "C3": "no", "E3": "en:1"}, "this story has another verdict"),
    ],
)
def test_a_mistake_is_named_with_its_row(sheet, cells, cause):
    fill_in(sheet, cells)
    with pytest.raises(InputError, match=f"en.xlsx, sheet Stories, row 3: {cause}"):
        read_verdicts(sheet)


def test_the_lock_file_of_an_open_sheet_is_not_read(sheet):
    sheet.with_name("~$en.xlsx").write_bytes(b"\0")
    assert verdict_files(sheet.parent) == [sheet]


def test_a_story_is_valid_by_majority():
    votes = {"a": "valid valid invalid", "b": "valid invalid", "c": "unsure", "d": "valid unsure"}
    rows = [
        {"story_id": name, "verdict": verdict} for name, text in votes.items() for verdict in text.split()
    ]
    assert count_verdicts(rows) == {"judged": 3, "valid": 2, "disputed": 2}


def test_the_interval_of_a_share_is_wilsons():
    # With none in n, its upper end is z² / (n + z²) = 3.8415 / 13.8415.
    assert percent(0, 10) == (0, (pytest.approx(0, abs=1e-9), pytest.approx(27.753, abs=1e-3)))
