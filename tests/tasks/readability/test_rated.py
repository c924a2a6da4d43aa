from collections import Counter

import pytest

from glotforge.catalogue import open_workspace
from glotforge.tasks.readability.corpora import read_split
from glotforge.tasks.readability.rated import (
    RatedSentence,
    read_cefr_sp,
    read_compds,
    read_medreadme,
    read_rated,
)
from glotforge.util.errors import InputError
from glotforge.workspace.creation import create_workspace


def written(folder, text, name="rated.csv"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text.encode())
    return folder / name


def test_the_domain_is_optional(tmp_path):
    assert read_rated(written(tmp_path, "sentence;RATING\nOne.;2\n"), "en") == [
        RatedSentence("One.", 2, "en")
    ]
    path = written(tmp_path, "domain,Sentence,Rating\nNews ,One.,2\n,Two.,3\n")
    assert [sentence.domain for sentence in read_rated(path, "en")] == ["News", ""]


def test_cefr_sp_takes_the_mean_and_reads_quotes_as_text(tmp_path):
    path = written(tmp_path, '\ufeff" Hi , he said .\t2\t3\r\n\r\nGo .\t1\t1\r\n', "part.txt")
    assert [(s.text, s.rating) for s in read_cefr_sp(path)] == [('" Hi , he said .', 2.5), ("Go .", 1)]


def test_compds_is_rescaled_and_split_without_overlap(tmp_path):
    workspace = open_workspace(create_workspace(tmp_path, "sample"))
    rows = "".join(f"{n},Sentence {n}.,7,{'1' if n else ''}\n" for n in range(100))
    folder = workspace.data_folder / "readability/compds"
    written(folder, f"ID,SENTENCE,judgement1,judgement2\n{rows}", "complexity_ds_en.csv")

    splits = [read_split(workspace, "compds", split) for split in ("train", "validation", "test")]

    assert Counter(sentence.rating for split in splits for sentence in split) == {3.5: 99, 6: 1}
    assert len(splits[0]) > 65 and all(splits)


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (lambda p: read_rated(p, "en"), "sentence;RATING\nOne.;2\nTwo.;7\n", "line 3: Rating is 7"),
        (
            lambda p: read_medreadme(p, "test"),
            "Sentence,Source,Readability,split\nA.,msd,2,x\n",
            "line 2: split",
        ),
        (read_cefr_sp, "One.\t2\nTwo.\n", "line 2: there is no level"),
        (read_cefr_sp, "One.\tB1\n", "line 1: level is 'B1'"),
        (read_cefr_sp, "\t2\t3\n", "line 1: the sentence is empty"),
        (read_compds, "ID,SENTENCE,judgement1\n1,One.,8\n", "line 2: judgement1 is 8"),
    ],
)
def test_bad_rows_name_their_line(tmp_path, read, text, message):
    with pytest.raises(InputError, match=f"rated.csv, {message}"):
        read(written(tmp_path, text))


def test_the_real_medreadme_falls_into_seven_sources(reference_data):
    test = read_medreadme(reference_data / "readability/medreadme/readability.csv", "test")
    assert len(test) == 1140
    assert {s.domain for s in test} == {"Cochrane", "PNAS", "NIHR", "eLife", "PLOS", "Wiki", "MSD"}
