import pytest

import glotforge
from docs import generate
from glotforge.config.corpus import Collection
from glotforge.languages import schema
from tests.docs.pages import PAGES


def test_the_reference_is_up_to_date():
    stale = [page.name for page, text in generate.pages().items() if page.read_text(encoding="utf-8") != text]

    assert stale == [], "run `make docs`"


def test_a_setting_has_its_default_its_docstring_and_its_choices():
    rows = {key: rest for key, *rest in generate.keys(Collection)}

    assert rows["`path`"] == ["required", "A folder or one table, relative to the data folder."]
    assert rows["`format`"] == ['`"texts"`', "`texts`, `opus`, `ntrex`"]
    assert rows["`max_passages`"] == ["`240`", ""]


def test_every_public_name_is_documented():
    assert [name for name in glotforge.__all__ if f"`{name}" not in PAGES["docs/reference/python.md"]] == []


@pytest.mark.parametrize(
    "section",
    [schema.Language, schema.Wikipedia, schema.Segmentation, schema.Tokenisation, schema.Faithfulness],
)
def test_every_key_of_a_language_file_is_documented(section):
    page = PAGES["docs/reference/languages.md"]

    assert [key for key in section.model_fields if f"`{key}`" not in page and f"[{key}]" not in page] == []
