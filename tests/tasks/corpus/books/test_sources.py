import gzip
import random

import pytest

from glotforge.tasks.corpus.books.sources import read_collection
from glotforge.util.errors import ConfigError, InputError
from tests.support.opus import archive, book_xml
from tests.support.workspaces import configure

RAIN = {"en": "Rain falls.", "de": "Es regnet."}
SUN = {"en": "The sun shines.", "de": "Die Sonne scheint."}


@pytest.fixture
def read(tmp_path):
    """Writes files into a collection, and gives its rows by text. `read.notes` has what was noted."""
    (tmp_path / "glotforge.toml").write_text('wikis = ["en"]\n')

    def write_and_read(files, **keys):
        for name, content in files.items():
            path = tmp_path / "data" / "mine" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        table = {"path": "mine", "languages": ["en", "de"]} | keys
        workspace = configure(tmp_path, {"books.collections.mine": table})
        return {
            text.name: text.rows for text in read_collection(workspace, "mine", write_and_read.notes.append)
        }

    write_and_read.notes = []
    return write_and_read


@pytest.mark.parametrize(
    ("english", "german", "name"),
    [
        ("a_en.txt", "a_de.txt", "a"),
        ("a/a_en.txt", "a/a_de.txt", "a"),
        ("a.de-en.en", "a.de-en.de", "a.de-en"),
        ("EN.TXT", "de.txt", "mine"),
        ("a-eng.txt", "a-de-DE.txt.gz", "a"),
    ],
)
def test_files_are_paired_by_their_names(read, english, german, name):
    packed = gzip.compress("\ufeffEs regnet.\r\nDie Sonne scheint.".encode())
    assert read({english: "Rain  falls.\nThe sun shines.\n\n", german: packed}) == {name: [RAIN, SUN]}


def test_known_markup_goes_and_other_brackets_stay(read):
    files = {"a_en.txt": "<h1>I</h1>\n<i>If</i> a <x> b.<delimiter>Go.\n* * *", "a_de.txt": "I\n<img1>\nEnde"}
    assert read(files | {"b_en.txt": "Rain falls.", "b_de.txt": "Es regnet."}) == {"b": [RAIN]}
    assert read({"a_de.txt": "I\nScho\u0308n.\n\n"})["a"] == [
        {},
        {"en": "If a <x> b. Go.", "de": "Schön."},
        {},
    ]


def test_a_table_has_a_column_a_language_and_may_name_documents(read):
    table = "Document;EN;de;note\n1;Rain falls.;Es regnet.;x\n2;The sun shines.;;y\n"
    assert read({"t.csv": table}) == {"t.csv": [{}, RAIN, {}, {"en": SUN["en"]}]}


def test_files_of_unequal_length_are_refused(read):
    with pytest.raises(InputError, match=r"a_de\.txt has 1 lines, and .*a_en\.txt has 2"):
        read({"a_en.txt": "One.\nTwo.", "a_de.txt": "Eins."})


def test_what_is_missing_is_named(read):
    assert read({}) == {}
    read(
        {"a_en.txt": "One.", "a_de.txt": "Eins.", "b_de.txt": "Eins.", "notes.txt": "x"},
        languages=["en", "de", "fr"],
    )
    assert [note.split(": ", 1)[1].split(".")[0] for note in read.notes] == [
        "there is nothing at mine",
        "'notes",
        "a has no text in fr",
        "b has no English text, so it is left out",
    ]


def test_a_translation_that_has_slipped_by_a_line_is_left_out(read):
    lines = ["x" * length for length in random.Random(0).choices(range(5, 300), k=60)]
    files = {"a_en.txt": lines, "a_de.txt": lines, "a_fr.txt": [*lines[1:], "x"]}

    rows = read({name: "\n".join(text) for name, text in files.items()}, languages=["en", "de", "fr"])["a"]

    assert set(rows[0]) == {"en", "de"}
    assert "a in fr is out of step" in read.notes[0]


def test_an_unknown_language_is_named_with_its_key(read):
    with pytest.raises(ConfigError, match=r"books\.collections\.mine\.languages: .*'zzz'"):
        read({}, languages=["en", "zzz"])


def test_ntrex_breaks_between_documents(read):
    files = {
        "DOCUMENT_IDS.tsv": "bbc.1\nbbc.1\nrt.2\n",
        "newstest2019-src.eng.txt": "Rain falls.\r\nThe sun shines.\r\nRain falls.\r\n",
        "newstest2019-ref.eng-GB.txt": "a\nb\nc\n",
        "newstest2019-ref.deu.txt": "Es regnet.\r\nDie Sonne scheint.\r\nEs regnet.\r\n",
    }
    assert read(files, format="ntrex") == {"news": [{}, RAIN, SUN, {}, RAIN]}


def test_opus_rows_are_joined_by_their_ids_in_the_books_that_all_languages_have(read):
    english = {
        "A": book_xml({2: ["Salt & rain.", "Go."], 10: ["The sun shines."]}),
        "B": book_xml({1: ["x"]}),
    }
    german = {"A": book_xml({1: ["Vorwort"], 2: ["Salz und Regen, los."], 10: ["Die Sonne scheint."]})}

    assert read({"en.zip": archive("en", english), "de.zip": archive("de", german)}, format="opus") == {
        "A": [{"de": "Vorwort"}, {"en": "Salt & rain. Go.", "de": "Salz und Regen, los."}, SUN]
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"not a zip", "cannot be read"),
        (archive("de", {"A": "<text><s id='s1'>cut"}), r"A\.xml cannot be read"),
        (archive("de", {"A": "<text><s id='s1'><w>Ja</w></s></text>"}), "is tokenised"),
        (archive("de", {"A": "<!DOCTYPE t [<!ENTITY a 'b'>]><t/>"}), "declares XML entities"),
    ],
)
def test_a_bad_opus_archive_is_named(read, content, cause):
    with pytest.raises(InputError, match=rf"de\.zip.*{cause}"):
        read({"en.zip": archive("en", {"A": book_xml({1: ["x"]})}), "de.zip": content}, format="opus")
