from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge import LabelledSentence, Span
from glotforge.config.projection import METHODS
from glotforge.languages import get_language
from glotforge.tasks.projection import easyproject
from glotforge.tasks.projection.pairs import Pair, Placement
from glotforge.tasks.projection.projector import Projector
from glotforge.tasks.projection.whole_words import placed_on_words, whole_words
from glotforge.text.words import Words
from glotforge.translation.protocol import Translation


def pair_of(source, target, *spans):
    sentence = LabelledSentence(tuple(source.split()), tuple(Span(*span, "PER") for span in spans))
    return Pair.of(sentence, Words.of_text(target).tokens if isinstance(target, str) else target)


def words_of(*arguments):
    pair = pair_of(*arguments)
    return whole_words(pair.target, pair).tokens


@pytest.mark.parametrize(
    ("name", "target", "whole"),
    [
        ("Obama", "奥巴马昨天访问了北京。", "奥巴马"),
        ("Beijing", "奥巴马昨天访问了北京。", "北京"),
        ("Tokyo", "微软在东京开设了办事处。", "东京"),
        ("he", "我見到了梅克爾。", "梅克爾"),
        ("he", "メルケルは東京に来た。", "メルケル"),
        ("Tokyo", "メルケルは東京に来た。", "東京"),
        ("Barack Obama", "バラク・オバマが来た。", "バラク・オバマ"),
        ("Donald Trump", "唐纳德·特朗普来了。", "唐纳德·特朗普"),
        ("White House", "白宫表示，特朗普与他会晤。", "特朗普"),
        ("Kavanaugh", "卡瓦诺和其支持者来了。", "卡瓦诺"),
        ("Wang Xiaoming", "王晓明来了。", "王晓明"),
        ("London", "ロンドン・パリ間", "ロンドン"),
        ("Toyota", "โตโยต้าสร้างโรงงาน", "โตโยต้า"),
        ("Obama", "โอบามาเยือนปักกิ่ง", "โอบามา"),
        ("Obama", "អូបាម៉ាបានទៅ", "អូបាម៉ា"),
        ("Obama", "ໂອບາມາຢ້ຽມຢາມ", "ໂອບາມາ"),
        ("Obama", "အိုဘားမားသည်", "အိုဘားမား"),
    ],
)
def test_a_name_is_one_word(name, target, whole):
    assert whole in words_of(name, target, (0, len(name.split())))


def test_a_name_stays_in_parts_if_one_is_a_span_of_its_own():
    assert "オバマ" in words_of("Barack Obama", "バラク・オバマが来た。", (0, 2), (1, 2))


@pytest.mark.parametrize("tokens", [("奥巴", "马", "来", "了"), ("Jean", "·", "Luc"), ("北", "", "京")])
def test_words_that_were_given_stay_as_they_are(tokens):
    assert words_of("Obama", tokens, (0, 1)) == tokens


@given(st.text("奥巴马北京的了オバマーは・โอบามัក្ម😀𠮷 a1.\ud800", min_size=1).filter(str.strip))
def test_every_token_is_in_just_one_word(text):
    pair = pair_of("Obama", text, (0, 1))

    def every_word(pairs, _):
        return [Placement(p.target, tuple((n, n + 1) for n in range(len(p.target.bounds)))) for p in pairs]

    (placement,) = placed_on_words(every_word, [pair], None)

    assert placement.target == pair.target
    assert [n for found in placement.ranges for n in range(*found)] == list(range(len(pair.target.bounds)))


@pytest.mark.parametrize("method", METHODS)
def test_no_method_ends_a_span_inside_a_word(lang_pair, method, monkeypatch):
    seen = []

    def first_word(pairs, _):
        seen.extend(pair.target.tokens for pair in pairs)
        return [Placement(pair.target, ((0, 1),)) for pair in pairs]

    monkeypatch.setattr(f"glotforge.tasks.projection.{method}.place", first_word)
    sentence = LabelledSentence(("Obama", "left"), (Span(0, 1, "answer"),))

    (found,) = Projector(lang_pair, method).project([sentence], [tuple("奥巴马。")])

    assert seen == [("奥巴马", "。")]
    assert found.sentence == LabelledSentence(tuple("奥巴马。"), (Span(0, 3, "answer"),))


def test_markers_that_a_translator_puts_inside_a_name_take_in_the_name():
    lang_pair = SimpleNamespace(
        settings=SimpleNamespace(markers="brackets"),
        source=get_language("en"),
        target=get_language("zh"),
        translate_marked=lambda _: [Translation("[奥巴]马访问了北[京]。")],
        translations_of_spans=lambda _: {"Obama": "奥巴马", "Beijing": "北京"},
    )

    (found,) = placed_on_words(
        easyproject.place, [pair_of("Obama visited Beijing .", "", (0, 1), (2, 3))], lang_pair
    )

    assert (found.target.tokens, found.ranges) == (tuple("奥巴马访问了北京。"), ((0, 3), (6, 8)))
