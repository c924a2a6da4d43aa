import pytest
import torch

from glotforge.tasks.ordering.quotations import Quotations


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("He said: “Stop!", "Come back,” and left."),
        ('He said: "Stop!', 'Come back."'),
        ("He said—“Stop!", "Come back—”"),
        ("Er rief: „Halt!", "Komm zurück“, und ging."),
        ("Er rief: »Halt!", "Komm zurück!«"),
        ("Il dit : « Halte !", "Reviens. »"),
        ("他说：“站住！", "回来。”他走了。"),
        ("彼は「止まれ。", "戻れ」と言った。"),
        ("“No,” he said, “stop!", "Come back.” She said, “Why?”"),
    ],
)
def test_a_speech_opens_before_it_closes(opening, closing):
    signs = Quotations([closing, "It's the dogs' day.", opening, "He saw “Jaws”."]).precedes.sign()

    assert signs.tolist() == [[0, 0, -1, 0], [0, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]]


def test_only_an_open_speech_closes_and_none_opens_within_it():
    quotations = Quotations(["“Stop!", "Wait.", "Come back.”", "“No.”"])
    # Nothing placed; the opening; the opening and the middle; the whole speech.
    ages = torch.tensor([[0, 0, 0, 0], [1, 0, 0, 0], [2, 1, 0, 0], [3, 2, 1, 0]])

    breaches = (quotations.next_sentence(ages) < 0) & (ages == 0)

    assert [row.nonzero().flatten().tolist() for row in breaches] == [[2], [3], [3], []]


def test_a_passage_may_start_within_a_speech():
    assert not Quotations(["Come back.”", "She left."]).next_sentence(torch.tensor([[0, 0]])).any()
