"""Carries past a translator what its vocabulary cannot spell, and addresses, which it would garble."""

import unicodedata
from itertools import count
from typing import Any, NamedTuple

import regex
from anyascii import anyascii

# NLLB's vocabulary was built after Moses had normalised these away. Each swap keeps every character's place.
_PLAIN_PUNCTUATION = dict(zip("“”„«»‘’‚—–‑", '"""""\'\'\'---', strict=True))
_ADDRESS = r"(?:https?://|www\.)[!-~]*[\w/=#]|(?<![\w.+-])[\w.+-]+@\w[\w-]*(?:\.\w+)+"
_CASED_WORD = r"\p{LC}[\p{LC}\p{M}\p{No}]*"
_UNITS = regex.compile(rf"(?P<address>{_ADDRESS})|{_CASED_WORD}|\d+\p{{No}}|(?!\s)\X")
_LATIN_WORD = regex.compile(r"\p{Latin}[\p{Latin}\p{M}\p{No}]+")
_GAP = regex.compile(r" ?| (?:(?!\p{Latin})\p{LC}){1,3} ")  # A foreign title stays in one piece.
_FLATTENED = regex.compile(r"[\p{No}™]")  # Tokenizers read m² as m2.
_CODE = regex.compile(r"X\d")
_INVISIBLE = regex.compile("[\xad\u200b\u2060\ufeff]")


class StandIn(NamedTuple):
    """What the model reads in the place of `original`. One that is not `required` may be translated."""

    text: str
    original: str
    required: bool = True
    padding: tuple[bool, bool] = (False, False)


class Protected(NamedTuple):
    """A text that the model can spell, and how to undo that in its translation."""

    text: str
    stand_ins: tuple[StandIn, ...]

    def restore(self, translation: str) -> str | None:
        """The translation with the originals back in place, or None if the model lost one."""
        for stand_in in sorted(self.stand_ins, key=lambda one: -len(one.text)):
            before, after = (" ?" if padded else "" for padded in stand_in.padding)
            # A name may gain an ending. A word with one may be another word.
            end = r"(?!\d)" if stand_in.required else r"(?!\w)"
            pattern = rf"{before}(?<![\p{{Latin}}\d]){regex.escape(stand_in.text)}{end}{after}"
            translation, found = regex.subn(pattern, stand_in.original.replace("\\", r"\\"), translation)
            if stand_in.required and not found:
                return None
        return translation


class Vocabulary:
    """What one tokenizer can spell."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self._known: dict[str, bool] = {}
        self._swaps = {ord(mark): plain for mark, plain in _PLAIN_PUNCTUATION.items() if not self._has(mark)}

    def with_known_punctuation(self, text: str) -> str:
        """The text with plain quotation marks and dashes for those that are unknown. Offsets stay."""
        return text.translate(self._swaps)

    def can_spell(self, text: str) -> bool:
        """Whether the model reads and can write all of a text, once its punctuation is swapped."""
        return all(map(self._has, regex.findall(r"\X", self.with_known_punctuation(text))))

    def protect(self, text: str) -> Protected:
        """Dvořák becomes Dvorak, which the model takes for a name. 東京 or an address becomes a code."""
        text = self.with_known_punctuation(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)))
        spans: list[tuple[int, int]] = []
        for unit in _UNITS.finditer(text):
            if unit["address"] or _FLATTENED.search(unit[0]) or not self.can_spell(unit[0]):
                is_joined = spans and _GAP.fullmatch(text, spans[-1][1], unit.start())
                if is_joined and not any(map(_LATIN_WORD.match, (unit[0], text[slice(*spans[-1])]))):
                    spans[-1] = (spans[-1][0], unit.end())
                else:
                    spans.append(unit.span())
        codes = (code for number in count(1) if (code := f"X{number}") not in text)
        stand_ins: list[StandIn] = []
        pieces, done = [], 0
        for start, end in spans:
            original = text[start:end]
            plain = anyascii(original)
            is_free = plain not in text and all(
                one.original == original for one in stand_ins if one.text == plain
            )
            padding = (text[start - 1 : start].isalnum(), text[end : end + 1].isalnum())
            if _LATIN_WORD.fullmatch(original) and plain.isalnum() and is_free and not _CODE.match(plain):
                stand_in = StandIn(plain, original, not (original.isalpha() and original.islower()), padding)
            else:
                stand_in = StandIn(next(codes), original, padding=padding)
            stand_ins.append(stand_in)
            pieces += [text[done:start], " " * stand_in.padding[0], stand_in.text, " " * stand_in.padding[1]]
            done = end
        return Protected("".join([*pieces, text[done:]]), tuple(dict.fromkeys(stand_ins)))

    def _has(self, character: str) -> bool:
        if character not in self._known:
            ids = self._tokenizer.encode(character, add_special_tokens=False)
            self._known[character] = self._tokenizer.unk_token_id not in ids
        return self._known[character]
