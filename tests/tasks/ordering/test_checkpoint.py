from glotforge.tasks.ordering.checkpoint import CheckpointOrderer


class Alphabetical(CheckpointOrderer):
    def __init__(self):
        pass

    def _chances(self, pairs):
        return [0.9 if first < second else 0.2 for first, second in pairs]


def test_a_sentence_that_is_said_to_come_before_the_others_comes_first():
    assert Alphabetical().order([["c", "a", "d", "b"], ["z"]]) == [[1, 3, 0, 2], [0]]
