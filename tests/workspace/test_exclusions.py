import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glotforge.util.errors import InputError
from glotforge.workspace.exclusions import Exclusions, add_exclusions, exclusion_files, name_key

STORY = {"story_id": "fr-12", "work_id": "Q7", "title": "L'Été, à Paris (film)"}


def listed(folder, content, name="excluded.txt", encoding="utf-8"):
    (folder / name).write_bytes(content.encode(encoding))
    return Exclusions(exclusion_files(folder))


@pytest.mark.parametrize(
    "line",
    [
        "fr-12",
        " FR-12  # a cast list",
        "- fr-12",
        "fr-12\tno story",
        "q7",
        "l’été,\u00a0à  Paris (film)",
        "L'E\u0301te\u0301,_a\u0300_Paris_(film)\u200e",
        "“L'Été, à Paris (film)”",
        "https://fr.m.wikipedia.org/wiki/L%27%C3%89t%C3%A9,_%C3%A0_Paris_(film)#Synopsis",
    ],
)
def test_a_story_is_named_as_people_write_it(tmp_path, line):
    assert [found.place for found in listed(tmp_path, f"# Mine\n\n{line}").naming(STORY, "fr")] == [
        "excluded.txt, line 3"
    ]


@pytest.mark.parametrize(
    "line",
    ["12", "fr-1", "L'Été", "# fr-12", "https://de.wikipedia.org/wiki/L'Été,_à_Paris_(film)", "", "\ufeff"],
)
def test_a_near_miss_names_no_story(tmp_path, line):
    assert listed(tmp_path, line).naming(STORY, "fr") == []


@pytest.mark.parametrize(
    ("name", "encoding", "content"),
    [
        ("excluded.txt.txt", "utf-16", "L'Été, à Paris (film)\r\n"),
        ("Excluded.csv", "utf-8-sig", 'Title;Why\r\n"L\'Été, à Paris (film)";dull\r\n'),
        ("excluded.csv", "utf-8", 'My list\n\nwhy,id,title\ndull,1,"L\'Été, à Paris (film)"\n'),
        ("excluded.csv", "utf-8", "story_id,comment\nfr-12,dull\n"),
        ("excluded.csv", "utf-8", "L'Été, à Paris (film)\n"),
    ],
)
def test_the_list_is_read_as_editors_and_spreadsheets_save_it(tmp_path, name, encoding, content):
    exclusions = listed(tmp_path, content, name, encoding)

    assert exclusions.naming(STORY, "fr") == exclusions.lines != []


def test_a_word_document_is_refused_and_not_overlooked(tmp_path):
    with pytest.raises(InputError, match=r"excluded\.docx is a zip archive or an Office document"):
        listed(tmp_path, "PK\x03\x04", "excluded.docx")


def test_adding_keeps_what_is_there_and_repeats_nothing(tmp_path):
    listed(tmp_path, "# Mine\r\nÉté\r\nFR-1", encoding="utf-16")

    assert add_exclusions(tmp_path, ["fr-1  # why", "fr-2  # why"]) == ["fr-2  # why"]
    assert (tmp_path / "excluded.txt").read_text(encoding="utf-8") == "# Mine\nÉté\nFR-1\nfr-2  # why\n"


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.text("abéßЖ語1", min_size=1), min_size=1))
def test_case_and_the_kind_of_space_make_no_difference(words):
    assert name_key(" ".join(words)) == name_key(f" {'_'.join(words).upper()} ")
