import pytest

from glotforge.tasks.readability.annotation.sentences import Sentence, directions_of, read_sentences
from glotforge.util.errors import GlotforgeError


def test_the_layout_of_readmepp_is_read_and_its_language_identified(tmp_path, caplog):
    path = tmp_path / "rows.csv"
    path.write_text(
        "Paragraph;Context;Sentence\nP;;Il pleut beaucoup sur la ville.\n"
        "P;C;Le chat dort.\nP;C;Le chat dort.\nP;;\n"
    )
    assert [sentence[1:] for sentence in read_sentences(path, None)] == [
        ("fr", "Il pleut beaucoup sur la ville.", "P"),
        ("fr", "Le chat dort.", "C"),
    ]
    assert "identified as fr" in caplog.text and "left out (2)" in caplog.text


def test_ratings_outlive_edits_to_the_file_and_a_corrected_language(tmp_path, store):
    path = tmp_path / "lines.txt"
    path.write_text("Eins.\nZwei.\n")
    store.prepare(sentences := read_sentences(path, "en"), path)
    store.submit("ann", [(sentences[1], 2.3)])
    path.write_text("Zwei.\nDrei.\n")
    store.prepare(edited := read_sentences(path, "SLK"), path)
    [row] = store.rows()
    assert (row["sentence_id"], row["language"], row["rating"]) == (edited[0].id, "sk", 2.3)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": " "}', "has no sentences"),
        ('{"text": "a"}\n{"text": "' + "a" * 5_001 + '"}', "line 2: the text has more than 5,000"),
        ('{"title": "a"}', "there is no text field"),
        ('{"text": "a", "language": "e n"}', "line 1: .*'e n'"),
    ],
    ids=["blank", "long", "unnamed", "language"],
)
def test_unusable_files_are_refused(tmp_path, content, message):
    (tmp_path / "rows.jsonl").write_text(content)
    with pytest.raises(GlotforgeError, match=message):
        read_sentences(tmp_path / "rows.jsonl", "en")


def test_direction_follows_the_language_and_not_the_first_letter():
    texts = [
        ("ar", "Microsoft شركة"),
        ("ar", "ذهب الولد إلى المدرسة صباحًا."),
        ("ar", "OK"),
        ("en", "سلام means peace"),
    ]
    sentences = [Sentence(text, code, text, "") for code, text in texts]
    assert list(directions_of(sentences).values()) == ["rtl", "rtl", "ltr", "ltr"]
