"""Removes the differences between two spellings of a text that no reader would see, or care about."""

import unicodedata

import regex

# Arabic, Indic and Mongolian letters take their shape from a joiner or a selector, so those stay.
_INVISIBLE = regex.compile(
    r"""(?V1x)
      [\p{Default_Ignorable_Code_Point}\p{Cc}--\s--\p{Join_Control}--\p{Mongolian}]
    | \p{Join_Control}(?<![\p{Lo}--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]][\p{M}\p{Join_Control}]+)
    """
)
# Spaces, ligatures, Arabic presentation forms, and wide, narrow or mathematical letters and digits.
# Not all of NFKC, which would also turn 10² into 102, and rob Chinese of its own punctuation.
_VARIANT = regex.compile(
    r"[\p{Zs}Ĳĳ\u01c4-\u01cc\ufb00-\ufdff\ufe70-\ufefc０-９Ａ-Ｚａ-ｚ\uff66-\uffdc\U0001d400-\U0001d7ff]+"
)
_HYPHEN = regex.compile("[\u2010\u2011]")
_NO_LETTER_OR_DIGIT = regex.compile(r"[^\p{Ll}\p{Lu}\p{Lo}\p{N}]+")


def visible(text: str) -> str:
    """The text as it is seen: composed, with no invisible characters, and with plain letters and spaces."""
    text = _VARIANT.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", _HYPHEN.sub("-", text))


def visible_line(text: str) -> str:
    """The same, with single spaces between its words."""
    return " ".join(visible(text).split())


def visible_with_bounds(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The visible text, and where in `text` each of its characters starts and ends."""
    pieces = [(visible(cluster[0]), cluster.span()) for cluster in regex.finditer(r"\X", text)]
    return "".join(piece for piece, _ in pieces), [bounds for piece, bounds in pieces for _ in piece]


def sentence_key(text: str) -> str:
    """What copies of a sentence share, whatever their case, accents, punctuation and tokenisation."""
    return _NO_LETTER_OR_DIGIT.sub("", unicodedata.normalize("NFKD", text).casefold()) or visible_line(text)
