"""Keeps spans from ending inside a word, in scripts that put no spaces between words.

There each character is a token. The methods are given words instead: those of ICU's dictionaries, and the
foreign names that the dictionaries lack. Their answers are then turned back into tokens.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np
import regex
from icu4py.breakers import WordBreaker

from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.pairs import Pair, Placement, TokenRange, contains
from glotforge.tasks.projection.spelling import sound_similarities
from glotforge.text.words import UNSPACED, Words

MOST_PIECES = 8
SHORTEST_NAME = 3
SOUNDS_ALIKE, SOUNDS_THE_SAME = 0.7, 0.85

# The characters with which Chinese spells foreign names, simplified and then traditional.
_PHONETIC_HAN = (
    "阿埃艾爱安昂奥澳巴芭白拜班邦保堡鲍贝本比彼毕宾波玻伯勃博卜布采策查察柴彻茨慈达戴黛丹道德登邓迪狄蒂帝"
    "丁杜都敦顿多厄俄鄂恩尔耳法凡范菲斐费芬丰冯佛夫弗福辅富盖甘冈戈哥格葛根贡古瓜圭哈海罕汉翰豪赫黑亨洪侯"
    "胡华怀惠霍基吉季加伽嘉贾简杰捷金津京卡喀凯坎康考柯科克肯孔库夸奎昆拉腊莱赖兰朗劳勒乐雷蕾黎里理利莉丽"
    "历连廉良列烈林琳霖留刘柳隆龙卢鲁露路吕略伦罗萝洛马玛麦迈曼芒茅梅美门蒙孟米密敏明缪摩莫墨默姆穆拿纳娜"
    "乃奈南瑙内嫩尼妮涅宁纽农努诺欧帕派潘庞培佩彭蓬皮匹珀泊普浦齐奇契恰钱乔切钦琴琼丘屈冉热日荣茹瑞若撒萨"
    "塞赛桑瑟森沙莎珊尚绍舍申圣施诗什史士舒斯丝思松苏索塔泰坦汤唐陶特滕提廷汀通图土吐托陀脱瓦娃万旺威韦维"
    "薇魏温文翁沃乌伍武西希锡席夏谢辛欣兴休修雪逊雅亚延扬杨耶叶伊易依因英尤约泽曾扎詹珍芝朱兹卓佐祖愛奧鮑貝"
    "畢賓徹達鄧頓爾費豐馮蓋岡貢漢華懷賈簡傑凱庫誇臘萊賴蘭勞樂麗歷連劉龍盧魯呂倫羅蘿馬瑪麥邁門繆納內寧紐農"
    "諾歐龐齊錢喬欽瓊熱榮薩賽紹聖詩絲蘇湯圖脫萬韋維溫烏錫謝興遜亞揚楊葉約澤茲"
)
_LETTER = regex.compile(f"[{UNSPACED}]")
_RUN = regex.compile(rf"(?:[{UNSPACED}ー·・]\p{{M}}*)+")
_WORD = regex.compile(rf"(?=[{UNSPACED}])(?>\X)\X")
_ONE_SCRIPT = regex.compile(
    r"[\p{Han}·・]+|[\p{Katakana}ー·・]+|\p{Hiragana}+|\p{Line_Break=Complex_Context}+"
)
_OTHER_HAN = regex.compile(rf"[\p{{Han}}--[{_PHONETIC_HAN}]]", regex.V1)
# A dictionary cuts a name that it lacks into short pieces. The letters of such names, and a piece's length:
_FOREIGN = [(regex.compile(rf"[{_PHONETIC_HAN}·・]+"), 1), (regex.compile(r"[\p{Katakana}ー·・]+"), 2)]

Offsets = tuple[int, int]
Method = Callable[[list[Pair], LanguagePair], list[Placement]]


def placed_on_words(place: Method, pairs: Sequence[Pair], lang_pair: LanguagePair) -> list[Placement]:
    """What `place` makes of the pairs when it sees whole words, in the targets' own tokens."""
    placements = place([replace(pair, target=whole_words(pair.target, pair)) for pair in pairs], lang_pair)
    in_tokens = []
    for pair, found in zip(pairs, placements, strict=True):
        tokens = pair.target if pair.target.bounds else Words.of_text(found.target.text, lang_pair.target)
        ranges = tuple(each and covering(each, found.target, tokens) for each in found.ranges)
        in_tokens.append(replace(found, target=tokens, ranges=ranges))
    return in_tokens


def covering(token_range: TokenRange, words: Words, others: Words) -> TokenRange:
    """The fewest of `others` that cover a range of `words`, which cut the same text differently."""
    if words == others:
        return token_range
    start, end = words.bounds[token_range[0]][0], words.bounds[token_range[1] - 1][1]
    starts = [first for first, _ in others.bounds]
    return bisect_right(starts, start) - 1, bisect_left(starts, end)


def whole_words(tokens: Words, pair: Pair) -> Words:
    """Characters joined into words and into the pair's names. A text that is in words stays as it is."""
    text = tokens.text
    if not _LETTER.search(text) or any(not token or _WORD.match(token) for token in tokens.tokens):
        return tokens
    pieces = [
        piece
        for run in _RUN.finditer(text)
        for piece in pairwise(accumulate(map(len, WordBreaker(run[0], "und")), initial=run.start()))
    ]
    joints = set(_fragment_joints(text, pieces))
    inside = {place for start, end in pieces for place in range(start + 1, end)}
    names = {pair.source.phrase(*span) for span in pair.ranges}
    for name, (start, end), alike in _borrowed(text, pieces, pair):
        inside.update(range(start + 1, end))
        if name in names and alike >= SOUNDS_THE_SAME:
            joints -= {start, end}
    inside |= joints
    bounds: list[Offsets] = []
    for start, end in tokens.bounds:
        bounds.append((bounds.pop()[0] if start in inside else start, end))
    return Words(text, tuple(bounds))


def _fragment_joints(text: str, pieces: Sequence[Offsets]) -> Iterator[int]:
    """Where two pieces meet that are both spelt as foreign names are, if one is too short to be a name."""
    for (start, cut), (_, end) in pairwise(pieces):
        shorter = min(cut - start, end - cut)
        if any(shorter <= longest and letters.fullmatch(text, start, end) for letters, longest in _FOREIGN):
            yield cut


def _borrowed(text: str, pieces: Sequence[Offsets], pair: Pair) -> Iterator[tuple[str, Offsets, float]]:
    """For each name in the source's spans, the runs of pieces that sound most like it, and how alike."""
    tokens = pair.source.tokens
    words = {word for start, end in pair.ranges for word in tokens[start:end]}
    # A name that holds no other span is looked for whole as well, with the dots between its parts.
    innermost = (span for span in pair.ranges if sum(contains(span, other) for other in pair.ranges) == 1)
    words |= {pair.source.phrase(*span) for span in innermost if span in pair.names}
    names = [word for word in words if len(word) >= SHORTEST_NAME and not word.islower()]
    windows = [
        (start, end)
        for first, (start, _) in enumerate(pieces)
        for _, end in pieces[first : first + MOST_PIECES]
        if _ONE_SCRIPT.fullmatch(text, start, end)
    ]
    texts = [text[start:end] for start, end in windows]
    # Chinese has few syllables, so ordinary characters often sound a little like a name by chance.
    least = np.array([SOUNDS_THE_SAME if _OTHER_HAN.search(each) else SOUNDS_ALIKE for each in texts])
    for name, row in zip(names, sound_similarities(names, texts), strict=True):
        best = row.max(initial=0, where=row >= least)
        yield from ((name, windows[n], best) for n in np.flatnonzero((row == best) & (row >= least)))
