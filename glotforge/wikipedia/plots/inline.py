"""Renders the templates and links of one line. This is the only place where wikitext is parsed."""

import re
from collections.abc import Callable
from functools import cache, partial

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, HTMLEntity, Node, Template, Text, Wikilink
from mwparserfromhell.wikicode import Wikicode

from glotforge.languages import Wikipedia
from glotforge.wikipedia.plots.emphasis import remove_emphasis
from glotforge.wikipedia.plots.limits import (
    MAX_NESTING,
    MAX_PARSED_BRACKETS,
    MAX_PARSED_CHARACTERS,
    UnusableMarkup,
)
from glotforge.wikipedia.plots.lines import nesting
from glotforge.wikipedia.plots.names import fold
from glotforge.wikipedia.plots.tags import GAP
from glotforge.wikipedia.plots.templates import Call, TemplateFormats

_NAME_CHARACTERS = 80
_SWITCH = re.compile(r"__[^\W\da-z_]{2,30}(?:_[^\W\da-z_]{1,30}){0,4}__|(?i:__(?:no|force)?toc__)")
_NEEDS_PARSING = re.compile(r"\{\{|\[")


class WikiSyntax:
    """One wiki's templates and the links that show nothing."""

    def __init__(self, wikipedia: Wikipedia) -> None:
        self.templates = TemplateFormats(wikipedia)
        self._namespaces = frozenset(map(fold, wikipedia.file_namespaces + wikipedia.category_namespaces))
        self._languages = frozenset(wikipedia.language_prefixes)

    def hides(self, target: str, has_label: bool) -> bool:
        """True of links to pictures, categories and the same page in another language."""
        prefix, colon, rest = target.partition(":")
        if not colon:
            return False
        if fold(prefix) in self._namespaces:
            return True
        # [[Ra: The Return]] and [[It: Chapter Two|It]] read as titles.
        looks_like_title = not prefix.islower() and (has_label or rest.startswith(" "))
        return fold(prefix) in self._languages and not looks_like_title


class LineRenderer:
    """Renders lines of one page, within that page's budget. Entities are left for `tidy` to decode."""

    def __init__(self, syntax: WikiSyntax, page_title: str) -> None:
        self._syntax = syntax
        self._page_title = page_title
        self._parsed_characters = self._parsed_brackets = 0
        self._dropped: list[str] = []

    def render(self, line: str) -> tuple[str, list[str]]:
        """The line's text, and the names of the unknown templates dropped from it."""
        self._dropped = []
        line = remove_emphasis(_SWITCH.sub("", line) if "__" in line else line)
        if not _NEEDS_PARSING.search(line):
            return line, []
        if nesting(line) > MAX_NESTING:
            raise UnusableMarkup("markup_too_deep")
        # The parser backtracks, so its input must be kept small.
        self._parsed_characters += len(line)
        self._parsed_brackets += line.count("{") + line.count("[")
        if self._parsed_characters > MAX_PARSED_CHARACTERS or self._parsed_brackets > MAX_PARSED_BRACKETS:
            raise UnusableMarkup("markup_too_complex")
        # Without the zero-width space, a template inside -{ }- would parse as a template's parameter.
        code = mwparserfromhell.parse(line.replace("-{{{", "-{\u200b{{"), skip_style_tags=True)
        return self._text(code), self._dropped

    def _text(self, code: Wikicode) -> str:
        return "".join(map(self._node, code.nodes))

    def _node(self, node: Node) -> str:
        if isinstance(node, Text | HTMLEntity):
            return str(node)
        if isinstance(node, Wikilink):
            target = str(node.title).strip()
            if self._syntax.hides(target, has_label=node.text is not None):
                return GAP
            return self._text(node.text or node.title).removeprefix("" if node.text else ":")
        if isinstance(node, ExternalLink):
            if not node.brackets:
                return self._text(node.url)
            return self._text(node.title) if node.title else GAP
        return self._template(node) if isinstance(node, Template) else GAP

    def _template(self, template: Template) -> str:
        templates = self._syntax.templates
        name, first = templates.split_name(self._text(template.name).replace(GAP, ""))
        arguments: dict[str, Callable[[], str]] = {
            str(parameter.name).strip(): cache(partial(self._argument, parameter.value))
            for parameter in template.params
        }
        if first is not None:
            arguments = {"1": lambda: first}
        text = templates.render(Call(name, self._page_title, arguments))
        if text is None:
            self._dropped.append(fold(name)[:_NAME_CHARACTERS])
            return GAP
        if len(text) > MAX_PARSED_CHARACTERS:  # a format that repeats a field doubles at each level
            raise UnusableMarkup("markup_too_complex")
        return text

    def _argument(self, value: Wikicode) -> str:
        return self._text(value).strip(" \t\n" + GAP)
