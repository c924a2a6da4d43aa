import pytest

from glotforge.spans.conll import read_conll
from glotforge.spans.files import read_labelled
from glotforge.spans.scores import entity_scores


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("ner/fr/test.txt", 2047),
        ("ner/masakhaner2/luo/test.txt.bz2", 1474),
        ("projection/europarl/de.conll", 400),
        ("projection/uner/pt_pud-ud-test.iob2", 1000),
    ],
)
def test_real_files_have_their_documented_sentences(reference_data, name, count):
    assert len(read_conll(reference_data / name)) == count


def test_real_predictions_score_as_seqeval_scores_them(reference_data):
    gold = read_conll(reference_data / "ner/masakhaner2/bam/test.txt.bz2")
    predicted = read_conll(reference_data / "ner/scorer-check/bam-predictions.txt")
    pairs = [pair for pair in zip(gold, predicted, strict=True) if pair[0].tokens == pair[1].tokens]

    scores = entity_scores(*zip(*pairs, strict=True))

    assert (scores.count, round(scores.f1, 6)) == (1259, 0.812525)


def test_xquad_has_its_documented_questions(reference_data):
    passages = read_labelled(reference_data / "projection/xquad/xquad.de.json").passages

    assert (len(passages), sum(len(passage.questions) for passage in passages)) == (240, 1190)
