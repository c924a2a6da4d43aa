"""The last steps on a paragraph: variants, entities, and what dropped markup leaves behind."""

import html
import html.entities
import re
import unicodedata

import regex

from glotforge.languages import Language, Wikipedia
from glotforge.wikipedia.plots.limits import MAX_NESTING, UnusableMarkup
from glotforge.wikipedia.plots.names import fold
from glotforge.wikipedia.plots.tags import GAP

_VARIANT_BLOCK = re.compile(r"-\{([^{}]*+)\}-")
_VARIANT = re.compile(r"(?:^|;)\s*+(?:[^;:=]*+=>)?[a-z]{2,3}(?:-[A-Za-z]{2,4}){0,2}\s*+:")
_VARIANT_FLAGS = re.compile(r"([A-Za-z;\s-]*+)\|")
_HIDDEN_RULE_FLAGS = {"H", "T", "-"}

# "[[a|b]" keeps its b; an opening or closing pair on its own goes.
_HALF_LINK = re.compile(
    r"\[\[([^\[\]|]{0,200}+\|)?([^\[\]]{0,200}+)\](?!\])|\[\[(?:[^\[\]|.,]{0,80}+\|)?|\]\]|\}\}"
)
_ENTITY = re.compile(r"&#?\w{1,32};")
# The joiner, U+200C, is spelling in Persian; U+200D is in Indic scripts.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x80-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_STRAY_JOINERS = re.compile(
    r"(?<![^\x00-\u052f\u2010-\u206f])[\u200c\u200d]++(?![^\x00-\u052f\u2010-\u206f])"
)

# What can be left between brackets once their templates are gone.
_FILLER = rf"[ ,;:，；：、،؛/{GAP}]"
# A quick look that spares most paragraphs the slower patterns below.
_NEEDS_MENDING = re.compile(rf"[{GAP}(（)）](?:(?<={GAP})|(?<=[(（])(?:{_FILLER}|[)）])|(?<={_FILLER}[)）]))")
_EMPTY_BRACKETS = re.compile(
    rf" ?(?:[(（]{_FILLER}*+[)）]|\[ ?{GAP}{_FILLER}*+\]|[「『《“«] ?{GAP} ?[」』》”»])"
)
_AFTER_OPENING = re.compile(rf"([(（])(?: ?[,;，；、،؛{GAP}]){_FILLER}*+")
_BEFORE_CLOSING = re.compile(rf"(?<!{_FILLER})(?: ?[,;，；、،؛{GAP}]){_FILLER}*+(?=[)）])")
_GAP_RUN = re.compile(rf"{GAP}[ {GAP}]*{GAP}")
_GAP_BEFORE_PUNCTUATION = re.compile(rf"(?:, ?{GAP} ?(?=[,.])| {GAP} ?(?=[,.،，。、])| {GAP}(?=[;:!?]))")
_GAP_BETWEEN_SENTENCES = regex.compile(rf"(?<=[.!?,;][\"”»)]?){GAP}(?=[\p{{Lu}}\p{{Ll}}\p{{Arabic}}])")

# Faults of text that was copied from a rendered page.
_GLUED_SENTENCES = regex.compile(r"[.!?](?<=[\p{Ll})]{2}.)[\"”»)]?(?=\p{Lu} ?\p{Ll})")
_SPACE_BEFORE_PUNCTUATION = re.compile(r" (?<=[^\s.] )(?=[,.](?: (?!\.)|$))")
_BEFORE_COLON = re.compile(r"\W{0,3}([^:：]{1,40})[:：]")
_NOTICE = re.compile(r"‹ ?The template [^‹›]{0,200}+›")


class Tidier:
    """Turns rendered lines into clean text for one language."""

    def __init__(self, language: Language, wikipedia: Wikipedia) -> None:
        self._has_variants = wikipedia.variant_markup
        self._has_spaces = language.spaces
        self._hatnotes = frozenset(map(fold, wikipedia.hatnotes))
        marks = "".join("|" + re.escape(mark) for mark in wikipedia.note_marks)
        self._note_mark = re.compile(
            rf"\[(?:\d{{1,3}}|(?:[^\W\d]{{1,5}} |[注註])\d{{1,3}}{marks})\]|\[[a-z]\](?=\u200b)"
        )

    def mend_plain_text(self, text: str) -> str:
        """Undo the usual faults of text copied from a rendered page: note marks and lost spaces."""
        text = _NOTICE.sub("", self._note_mark.sub(GAP, text))
        text = _SPACE_BEFORE_PUNCTUATION.sub("", text)
        return _GLUED_SENTENCES.sub(r"\g<0> ", text) if self._has_spaces else text

    def is_hatnote(self, text: str) -> bool:
        """True of a paragraph that opens like 'Main article:'."""
        opening = _BEFORE_COLON.match(text)
        return opening is not None and fold(opening[1]) in self._hatnotes

    def tidy(self, text: str) -> str:
        """Clean text with single spaces."""
        if self._has_variants:
            text = _choose_variants(text)
        if "{{" in text:
            raise UnusableMarkup("broken_markup")
        text = _HALF_LINK.sub(lambda found: found[2] or "", text)
        text = _ENTITY.sub(_decode, text)
        text = " ".join(_STRAY_JOINERS.sub("", _INVISIBLE.sub("", text)).split())
        if _NEEDS_MENDING.search(text):
            text = _EMPTY_BRACKETS.sub(GAP, _GAP_RUN.sub(_one_gap, text))
            text = _BEFORE_CLOSING.sub("", _AFTER_OPENING.sub(r"\1", text))
        if GAP in text:
            text = _GAP_BETWEEN_SENTENCES.sub(" ", _GAP_BEFORE_PUNCTUATION.sub("", text)).replace(GAP, "")
        return unicodedata.normalize("NFC", " ".join(text.split()))


def _decode(entity: re.Match[str]) -> str:
    # html.unescape alone would find "&not" in "&notice;".
    is_known = entity[0][1] == "#" or entity[0][1:] in html.entities.html5
    return html.unescape(entity[0]) if is_known else entity[0]


def _one_gap(run: re.Match[str]) -> str:
    return f" {GAP}" if " " in run[0] else GAP


def _choose_variants(text: str) -> str:
    for _ in range(MAX_NESTING):
        text, count = _VARIANT_BLOCK.subn(lambda block: _first_variant(block[1]), text)
        if not count:
            break
    return text.replace("-{", "").replace("}-", "")


def _first_variant(content: str) -> str:
    if flags := _VARIANT_FLAGS.match(content):
        names = {flag.strip() for flag in flags[1].split(";")}
        content = content[flags.end() :]
        if names & _HIDDEN_RULE_FLAGS:
            return ""
        if "R" in names:
            return content
    if not _VARIANT.match(content):
        return content
    return _VARIANT.split(content)[1].strip().removesuffix(";")
