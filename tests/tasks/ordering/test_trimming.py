from glotforge.tasks.ordering.trimming import trimmed


def test_only_the_longest_sentences_are_cut():
    assert trimmed([[1], [2, 3, 4, 5], [6, 7, 8]], 5) == [[1], [2, 3], [6, 7]]
