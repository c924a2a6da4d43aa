import random

from hypothesis import given
from hypothesis import strategies as st

from glotforge.formats.text import read_lines
from glotforge.languages import get_language
from glotforge.tasks.corpus.books.passages import Book
from glotforge.tasks.corpus.books.sentence_alignment import SentenceAligner
from glotforge.tasks.corpus.books.texts import AlignedText
from glotforge.tasks.corpus.books.variants import draw_among, draw_passages, variant_rows
from glotforge.util.drops import Drops

LANGUAGES = {code: get_language(code) for code in ("en", "de", "fr")}


def numbered(count, codes=tuple(LANGUAGES)):
    rows = [{code: f"{code} {n}" for code in codes} for n in range(count)]
    return Book(AlignedText("t", rows), LANGUAGES, "sentence")


def test_a_split_sentence_is_joined_and_merged_ones_are_left_out():
    english = [
        "In 1887 Marta left the village of Lindau and walked for many weeks until she reached Hamburg.",
        "Peter stayed at home.",
        "Johanna wrote to Peter.",
        "Why did the captain of the Albatross refuse to take her across the sea to Boston?",
    ]
    german = [
        "1887 verließ Marta das Dorf Lindau.",
        "Sie wanderte viele Wochen lang, bis sie Hamburg erreichte.",
        "Peter blieb daheim, und Johanna schrieb an Peter.",
        "Warum weigerte sich der Kapitän der Albatross, sie über das Meer nach Boston zu bringen?",
    ]
    assert SentenceAligner([]).align(english, german) == [german[:2], None, None, german[3:]]


@given(*[st.lists(st.integers(1, 200), max_size=6)] * 2)
def test_links_keep_their_order_and_use_no_sentence_twice(ours, theirs):
    translated = [f"{n}" + "y" * length for n, length in enumerate(theirs)]
    found = SentenceAligner([]).align(["x" * length for length in ours], translated)
    used = [translated.index(text) for parts in found for text in parts or ()]
    assert len(found) == len(ours)
    assert used == sorted(set(used))


def test_alignment_recovers_known_links_in_news(reference_data):
    files = (reference_data / f"parallel/ntrex/newstest2019-{name}.txt" for name in ("src.eng", "ref.ukr"))
    pairs, lot = list(zip(*map(read_lines, files), strict=True))[1000:1300], random.Random(0)
    paragraphs = []
    for start in range(0, len(pairs), 5):
        english, translated = map(list, zip(*pairs[start : start + 5], strict=True))
        gold, n = [[text] for text in translated], lot.randrange(4)
        # Two English sentences become one, which the two translations then share.
        english[n : n + 2], gold[n : n + 2] = [" ".join(english[n : n + 2])], [translated[n : n + 2]]
        paragraphs.append((english, translated, gold))
    aligner = SentenceAligner([(" ".join(ours), " ".join(theirs)) for ours, theirs, _ in paragraphs])

    links = [pair for *sides, gold in paragraphs for pair in zip(aligner.align(*sides), gold, strict=True)]
    found = [link == gold for link, gold in links if link]

    assert sum(found) / len(found) > 0.95
    assert len(found) / len(links) > 0.7


@given(st.lists(st.integers(0, 45), max_size=12), st.integers(0, 9))
def test_passages_cover_the_text_in_order_and_never_span_a_break(sizes, seed):
    rows = [{"en": " ".join(["Rain falls here."] * size)} if size else {} for size in sizes]
    drops = Drops()
    passages = list(Book(AlignedText("t", rows), LANGUAGES, "paragraph").passages(seed, drops))

    places = [place for passage in passages for place in passage.places]
    assert places == sorted(set(places))
    assert len(places) + drops["single_sentence"] == sum(sizes)
    for passage in passages:
        assert 2 <= len(passage.places) <= 20
        assert all(sizes[passage.places[0][0] : passage.places[-1][0]])


def test_lengths_are_near_those_of_the_papers_books():
    lengths = [len(passage.places) for passage in numbered(6000).passages(1, Drops())]
    assert 6 < sum(lengths) / len(lengths) < 7.2  # Published: 6.5.


def test_a_sentence_draws_only_a_language_that_it_has():
    sentences = [{"en": "a", "de": "b"}, {"en": "c"}, {"en": "d", "fr": "e"}]
    draws = {tuple(draw_among(str(n), sentences, ["en", "de", "fr"], 1)) for n in range(200)}

    assert draws == {("de", "en", "fr"), ("de", "en", "en"), ("en", "en", "fr")}
    assert draw_among("x", sentences, ["en", "it"], 1) is None


def variants(covered, limit=99, faulty=()):
    drops = Drops()
    drawn = draw_passages("c", numbered(90).passages(1, drops), list(LANGUAGES), covered, limit, 1, drops)

    def translate(texts, code):
        return [(f"mt-{code}{text[2:]}", "repeats" if text in faulty else None) for text in texts]

    found = {}
    for row in variant_rows("c", drawn, translate, drops):
        found.setdefault(row["passage_id"], {})[row["test_set"]] = row
    return found, drops


def test_human_and_machine_forms_have_the_same_sentences_in_the_same_languages():
    for forms in variants(["de", "fr"])[0].values():
        assert list(forms) == ["c-en", "c-cs", "c-cs-mt"]
        english, human, machine = forms.values()
        expected = [
            code + text[2:] for code, text in zip(human["languages"], english["sentences"], strict=True)
        ]
        assert human["sentences"] == expected
        assert machine["sentences"] == [text if text.startswith("en") else f"mt-{text}" for text in expected]


def test_a_translator_with_fewer_languages_is_compared_on_those():
    found = variants(["de"])[0].values()
    assert {code for forms in found for code in forms["c-cs"]["languages"]} == {"en", "de", "fr"}
    for forms in found:
        assert forms["c-cs-matched"]["languages"] == forms["c-cs-mt"]["languages"]
        assert set(forms["c-cs-matched"]["languages"]) == {"en", "de"}
        assert not any(text.startswith("mt") for text in forms["c-cs-matched"]["sentences"])
    assert all(list(forms) == ["c-en", "c-cs"] for forms in variants([])[0].values())


def test_a_faulty_translation_takes_its_passage_out_of_every_form_and_a_higher_cap_only_adds():
    everything = variants(["de"])[0]
    passage_id, forms = next(iter(everything.items()))

    found, drops = variants(["de"], faulty=forms["c-en"]["sentences"])

    assert found == {key: value for key, value in everything.items() if key != passage_id}
    assert drops["translation_repeats"] == 1
    assert variants(["de"], limit=3)[0] == dict(list(everything.items())[:3])
