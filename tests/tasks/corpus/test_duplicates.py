import random
import string

from glotforge.tasks.corpus.duplicates import Sketch, find_duplicates


def jaccard(first, second):
    a, b = ({text[i : i + 5] for i in range(len(text) - 4)} for text in (first, second))
    return len(a & b) / len(a | b)


def test_sketches_agree_with_the_exact_similarity_away_from_the_threshold():
    draw = random.Random(0)
    for kept in range(100, 300, 2):
        text, other = ("".join(draw.choices(string.ascii_lowercase, k=300)) for _ in range(2))
        edited = text[:kept] + other[kept:]

        found = find_duplicates([Sketch.of(text), Sketch.of(edited)], threshold=0.7)[1]

        if abs(jaccard(text, edited) - 0.7) > 0.12:  # three standard errors
            assert (found == ("near_duplicate", 0)) == (jaccard(text, edited) > 0.7)


def test_texts_shorter_than_a_shingle_are_compared_too():
    assert find_duplicates([Sketch.of(text) for text in ("", "走。", "走！", "跑。")], 0.7) == [
        None,
        None,
        ("duplicate", 1),
        None,
    ]
