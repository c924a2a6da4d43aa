import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.spans import LabelledSentence, Span
from glotforge.spans.conll import read_conll, write_conll
from glotforge.spans.files import read_labelled, write_passages
from glotforge.spans.passages import Passage
from glotforge.util.errors import InputError

SENTENCES = [
    LabelledSentence(("Ana", "Voicu", "left"), (Span(0, 2, "PER"),)),
    LabelledSentence(("#", "1", "Oslo"), (Span(2, 3, "LOC"),)),
]
BIO = "Ana B-PER\nVoicu I-PER\nleft O\n\n# O\n1 O\nOslo B-LOC\n\n"
LAYOUTS = {
    "bio": BIO,
    "tabs and CRLF": "\ufeff" + BIO.strip().replace(" ", "\t").replace("\n", " \r\n"),
    "iob1": BIO.replace("B-", "I-"),
    "bioes": BIO.replace("I-", "E-").replace("B-LOC", "S-LOC"),
    "bilou": BIO.replace("I-", "L-").replace("B-LOC", "U-LOC"),
    "lower case": BIO.replace("B-PER", "b-per").replace(" O", " o"),
    "comments": "# newdoc\n# text = grade O\n" + BIO.replace("\n\n", "\n\n\n#\n# id = 2\n"),
    "conll-2003": "-DOCSTART- -X- -X- O\n\n" + BIO.replace(" ", " NNP I-NP "),
    "uner": "# sent_id = 1\n1\tAna\tB-PER\t-\tx\n2\tVoicu\tI-PER\t-\tx\n3\tleft\tO\t-\t-\n\n"
    "1\t#\tO\t-\t-\n2\t1\tO\t-\t-\n3\tOslo\tB-LOC\t-\tx\n",
    "germeval": "#\tsource\t[2009]\n1\tAna\tB-PER\tO\n2\tVoicu\tI-PER\tO\n3\tleft\tO\tO\n\n"
    "1\t#\tO\tO\n2\t1\tO\tO\n3\tOslo\tB-LOC\tO\n",
}


@pytest.fixture
def read(tmp_path):
    def save_and_read(content, labelled=True):
        (tmp_path / "a.conll").write_bytes(content.encode())
        return read_conll(tmp_path / "a.conll", labelled)

    return save_and_read


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_sentences(read, layout):
    assert read(LAYOUTS[layout]) == SENTENCES


@pytest.mark.parametrize("layout", ["bio", "comments", "conll-2003", "uner", "germeval"])
def test_a_file_keeps_its_layout_when_only_its_scheme_changes(tmp_path, capsys, layout):
    (tmp_path / "a").write_text(LAYOUTS[layout])

    write_passages(read_labelled(tmp_path / "a").passages, None, "bioes", keep_layout=True)

    expected = LAYOUTS[layout].replace("I-PER", "E-PER").replace("B-LOC", "S-LOC")
    assert (
        capsys.readouterr().out.replace("\n\n\n", "\n\n").rstrip()
        == expected.replace("\n\n\n", "\n\n").rstrip()
    )


@pytest.mark.parametrize(
    "content",
    [
        *LAYOUTS.values(),
        "# a comment\nAna\nVoicu\nleft\n\n#\n1\nOslo\n",
        "# note\nAna _\nVoicu _\nleft _\n\n# _\n1 _\nOslo PLACE\n",
        "1\tAna\t_\n2-3\tVoiculeft\t_\n2\tVoicu\t_\n3\tleft\t_\n\n1\t#\t_\n2\t1\t_\n3\tOslo\t_\n",
    ],
    ids=[*LAYOUTS, "tokens alone", "placeholders", "conll-u"],
)
def test_labels_can_be_ignored_or_absent(read, content):
    assert read(content, labelled=False) == [LabelledSentence(sentence.tokens) for sentence in SENTENCES]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a O\nb O\nOslo LOC\n", "line 3: 'LOC' is not a tag"),
        ("a O\nb O\nOslo\n", "line 3: 'Oslo' has 1 column where"),
        ("a O\nb O\nNew York B-LOC\n", "line 3: 'New York B-LOC' has 3 columns"),
        ("Just a sentence.\n", "no column of tags"),
    ],
)
def test_a_fault_is_named_with_its_line(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_writing_gives_bio_with_comments_on_one_line(capsys):
    first, second = SENTENCES
    commented = Passage.of_sentence(second, fields={"comments": ["not\nprojected"]})
    write_passages([Passage.of_sentence(first), commented], None, "bio", keep_layout=True)
    assert capsys.readouterr().out == BIO.replace("# O", "# not projected\n# O")


@pytest.mark.parametrize("tokens", [(), ("",), ("a\nb",)])
def test_what_could_not_be_read_back_is_not_written(tmp_path, tokens):
    with pytest.raises(InputError, match="Sentence 1 has"):
        write_conll([LabelledSentence(tokens)], tmp_path / "out.conll")
    assert not list(tmp_path.iterdir())


tagged_tokens = st.tuples(
    st.sampled_from(["a", "#", "#tag", "1", "O", "B-PER", "New York", "10\xa0000", "字", '"']),
    st.sampled_from(["O", "B-PER", "I-PER", "I-LOC"]),
)


@given(
    st.lists(st.lists(tagged_tokens, min_size=1, max_size=5), min_size=1, max_size=4),
    st.sampled_from(["bio", "iob1", "bioes", "bilou"]),
)
def test_written_sentences_are_read_back(tmp_path_factory, tagged, scheme):
    sentences = [LabelledSentence.from_tags(*zip(*pairs, strict=True)) for pairs in tagged]
    path = tmp_path_factory.getbasetemp() / "any.conll"
    write_passages(
        (Passage.of_sentence(s, fields={"comments": ["skipped"]}) for s in sentences), path, scheme, True
    )
    assert read_conll(path) == sentences
