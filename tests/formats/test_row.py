import pytest

from glotforge.formats.row import Row
from glotforge.util.errors import InputError


def holding(value):
    return Row({"Value": value}, "a.csv, line 7")


@pytest.mark.parametrize("value", [2.5, "2.5", " 2,5 ", "２．５", "۲٫۵", "25e-1"])
def test_numbers_as_people_write_them(value):
    assert holding(value).number("value") == 2.5


@pytest.mark.parametrize("value", ["", None, True, "n/a", "nan", "1e999", "1_0", "1.234,5", "1,234", [1]])
def test_a_doubtful_number_is_refused_with_its_place(value):
    with pytest.raises(InputError, match=r"a\.csv, line 7: value is"):
        holding(value).number("value")


@pytest.mark.parametrize("value", [["It's.", "B."], '["It\'s.", "B."]', "[\"It's.\", 'B.']"])
def test_a_list_of_texts_may_sit_in_a_cell(value):
    assert holding(value).texts("value") == ["It's.", "B."]


@pytest.mark.parametrize("value", ["One. Two.", '"One."', [1], [["a"]], None, "['a' 'b']", "[" * 5000])
def test_other_values_are_not_lists_of_texts(value):
    with pytest.raises(InputError, match="Write a list of texts"):
        holding(value).texts("value")


@pytest.mark.parametrize("value", [[2, 0, 1], [2.0, 0.0, 1.0], "[2, 0, 1]", "2 0 1", "2,0,1", "[2 0 1]"])
def test_lists_of_integers(value):
    assert holding(value).integers("value") == [2, 0, 1]


@pytest.mark.parametrize("value", [[0.5, 1], [True, False], "first", None, 201])
def test_other_values_are_not_lists_of_integers(value):
    with pytest.raises(InputError, match="whole numbers"):
        holding(value).integers("value")


def test_a_missing_field_lists_those_present():
    with pytest.raises(InputError, match="no title field, only 'Value'"):
        holding(1).text("title")
