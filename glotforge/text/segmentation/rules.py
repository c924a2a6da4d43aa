"""Splits at sentence-final punctuation, unless the words or marks around it say that the sentence goes on."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from glotforge.languages import Language
from glotforge.text.segmentation.enclosures import Enclosure, find_enclosures
from glotforge.text.segmentation.splitter import cut_at

# Raise this when a change alters the output, so that stored sentences go stale.
RULES_VERSION = 2

_CONTEXT = 40
_LONG_CRY = 100  # A quotation with only questions and exclamations.
_FULL_WIDTH = regex.compile(r"[。！？｡]")
_STRAIGHT_QUOTE = regex.compile(r' ?"')
_LAST_QUOTE = regex.compile(r' " [^"]*+$')  # It opens nothing, so it closes a quotation of any length.
# «Іди, — каже вона. — Швидше»: one pair of marks holds the narrator's sentence too.
_NARRATION = regex.compile(r"[,!?…] [–—-] \p{Ll}[^.]*\. [–—-] ")
# "¡Fuego! ¡Fuego! grita": the last of the series shows that the sentence goes on.
_SERIES_GOES_ON = regex.compile(r"(?: [¿¡][^?!]{1,80}[?!]+){1,8}(?:,| [–—]?\p{Ll})")
_LAST_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\u200c.&-]*$", regex.REVERSE)
_NEXT_WORD = regex.compile(r"[\s\p{Pi}\p{Pf}\p{Ps}\p{Pd}\"'¿¡]*([\p{L}\p{M}\p{N}\u200c]*)(\.?)")
_GOES_ON = regex.compile(r"\s*[,;:，；：、،؛.)）]")
_LONG_WORD = regex.compile(r"\p{Ll}{6,}")
_INITIAL = regex.compile(r"(?:^|[.-])[\p{Lu}\p{Lo}]$")
_DOTTED = regex.compile(r"(?:\p{L}{1,2}\.-?)+\p{L}")
_ORDINAL = regex.compile(r"(?:\d{1,3}[.-]+)?\d{1,3}|[IVX]{1,6}")
_HAS_WORD = regex.compile(r"[\p{L}\p{N}]")
_CASELESS_LETTER = regex.compile(r"\p{Lo}")
_CASELESS_WORD = regex.compile(r"\p{Lo}{2}")


class RuleSplitter:
    """A splitter that needs no model. It serves scripts without capitals or spaces too."""

    def __init__(self, language: Language) -> None:
        words = language.segmentation
        self._has_spaces = language.spaces
        self._ordinal_stop = words.ordinal_stop
        self._prefixes = _with_capitals(words.prefixes)
        self._number_prefixes = _with_capitals(words.number_prefixes)
        self._abbreviations = frozenset(word.lower() for word in words.abbreviations)
        self._starters = words.starters
        self._continuations = words.continuations
        self._long_quotation = words.long_quotation
        self._subordinators = words.subordinators
        self._final_word = regex.compile("|".join(words.final_words) or "(?!)")
        verbs = "|".join(map(regex.escape, words.speech_verbs)) or "(?!)"
        speaker = r"(?: \w+){1,2} " if language.spaces else r"\w{1,6}"
        self._attribution = regex.compile(rf"{speaker}(?:{verbs})[.。]")
        marks = rf"[\p{{Sentence_Terminal}}…{regex.escape(words.extra_terminators)}]"
        # Which way a quotation mark faces depends on the language; what follows it tells.
        closers = r"[\p{Pe}\p{Pi}\p{Pf}\"']|\s[»›”](?!\w)" if language.spaces else r"[\p{Pe}\p{Pf}]"
        self._ending = regex.compile(rf"({marks}++(?:\s\.(?!\w))*+)((?:{closers})*+)")

    def split(self, texts: Sequence[str]) -> list[list[str]]:
        """The sentences of each text."""
        return [cut_at(text, self._boundaries(text)) for text in texts]

    def _full_stop_ends(self, word: str, following: str) -> bool:
        """After an abbreviation or an initial, only a word that usually opens sentences shows an end."""
        if word.lower() in self._abbreviations or _INITIAL.search(word):
            return following in self._starters
        return True

    def _boundaries(self, text: str) -> list[int]:
        enclosures = find_enclosures(text, self._has_spaces)
        closing_at = {enclosure.closing: enclosure for enclosure in enclosures}
        ends = set(self._ends(text, closing_at))
        for enclosure in enclosures:
            # A cut inside brackets or a short quotation would leave two fragments with half a pair each.
            if not enclosure.is_quotation or self._stays_whole(enclosure, text):
                ends.difference_update(range(enclosure.opening + 1, enclosure.closing + 1))
        return list(_between_words(text, sorted(ends)))

    def _stays_whole(self, quotation: Enclosure, text: str) -> bool:
        inside = text[quotation.opening : quotation.closing]
        limit = self._long_quotation if ". " in inside else _LONG_CRY
        return len(inside) < limit and not _NARRATION.search(inside)

    def _ends(self, text: str, closing_at: dict[int, Enclosure]) -> Iterator[int]:
        start = 0
        for ending in self._ending.finditer(text):
            end = ending.end()
            quote = _STRAIGHT_QUOTE.match(text, end)
            if quote and (quote.end() - 1 in closing_at or _LAST_QUOTE.match(text, end)):
                end = quote.end()
            before = text[max(ending.start() - _CONTEXT, 0) : ending.start()]
            marks, closers, after = ending[1], text[ending.end(1) : end], text[end : end + _CONTEXT]
            enclosure = closing_at.get(end - 1)
            if enclosure and self._is_inside_sentence(enclosure, marks, text):
                continue
            cry = closing_at.get(ending.end(1) - 1)
            if cry and (_SERIES_GOES_ON.match(text, end) or self._goes_on(text[start : cry.opening], after)):
                continue
            if self._is_end(before, marks, closers, after):
                start = end
                yield end

    def _goes_on(self, lead_in: str, after: str) -> bool:
        """True of ¿…? or ¡…! before brackets, or before the main clause: "Al oír ¡Fuego! Ana huye"."""
        words = lead_in.split()
        if not words or ":" in lead_in:
            return False
        is_fronted = words[0] in self._subordinators and "," not in lead_in
        following = _NEXT_WORD.match(after)[1]
        return after.startswith(" (") or (
            is_fronted and following.istitle() and following not in self._starters
        )

    def _is_inside_sentence(self, enclosure: Enclosure, marks: str, text: str) -> bool:
        """True of a title or a cry in mid-sentence, where no capital letter can show what follows."""
        if self._has_spaces:
            return False
        follows_word = text[enclosure.opening - 1 : enclosure.opening].isalnum()
        return text[enclosure.opening] in "《〈" or (follows_word and not marks.endswith("。"))

    def _is_end(self, before: str, marks: str, closers: str, after: str) -> bool:
        if _GOES_ON.match(after):
            return False
        following, stop = _NEXT_WORD.match(after).groups()
        if self._continues(marks, closers, after, following):
            return False
        if _FULL_WIDTH.search(marks):
            return True
        if not after[:1].isspace() and not (self._has_spaces and after.startswith("— ")):
            return self._ends_without_space(before, marks, after)
        word = _LAST_WORD.search(before)[0].lstrip(".-")
        if following.islower() and following[0].islower():
            return not closers and self._ends_before_lower_case(word, marks, after, following)
        if marks not in (".", "．"):
            if marks.endswith(("…", "..")) and _CASELESS_LETTER.match(following):
                return bool(self._final_word.fullmatch(word)) and following not in self._continuations
            return True
        if closers and word not in self._prefixes and not word.isupper():
            return True
        return self._word_and_stop_end(word, following + stop if len(following) == 1 else following)

    def _continues(self, marks: str, closers: str, after: str, following: str) -> bool:
        """True when a quotation or a question is followed by words that cannot open a sentence."""
        if closers and marks[-1] not in ".。" and self._attribution.match(after):
            return True
        if self._has_spaces:
            return bool(closers) and following in self._continuations
        if not closers and marks.endswith("。"):
            return False
        after = after.lstrip()
        return after.startswith(self._continuations) and not after.startswith(self._starters)

    def _ends_before_lower_case(self, word: str, marks: str, after: str, following: str) -> bool:
        """Only after a word that is no abbreviation, by its length or its form."""
        is_listed = word in self._prefixes or word in self._number_prefixes or word in self._abbreviations
        if is_listed or following in self._continuations:
            return False
        if self._final_word.fullmatch(word) and after.lstrip().startswith(following):
            return not marks.endswith(("…", ".."))
        return marks == "." and bool(_LONG_WORD.fullmatch(word))

    def _ends_without_space(self, before: str, marks: str, after: str) -> bool:
        if not (_CASELESS_WORD.fullmatch(before[-2:]) and _CASELESS_WORD.match(after)):
            return False
        # Between Chinese characters a dot joins the parts of a name.
        return marks[-1] not in "….．" or (self._has_spaces and marks == ".")

    def _word_and_stop_end(self, word: str, following: str) -> bool:
        last_part = word.rpartition("-")[2]
        if word in self._prefixes or last_part in self._prefixes:
            return False
        if word in self._number_prefixes and following[:1].isdigit():
            return False
        if _DOTTED.fullmatch(word) or (self._ordinal_stop and _ORDINAL.fullmatch(word)):
            return following in self._starters
        if len(word) == 1 and not word.isdigit() and following.endswith("."):
            return False  # a spaced abbreviation: "d. C.", "т. д."
        return self._full_stop_ends(word, following)


def _with_capitals(words: Sequence[str]) -> frozenset[str]:
    return frozenset(words) | {word[0].upper() + word[1:] for word in words if len(word) > 1}


def _between_words(text: str, ends: list[int]) -> Iterator[int]:
    """Leave out the ends that would make a sentence of bare punctuation."""
    start = 0
    for end, next_end in pairwise([*ends, len(text)]):
        if _HAS_WORD.search(text, start, end) and _HAS_WORD.search(text, end, next_end):
            start = end
            yield end
