"""Tells from templates and categories whether a page is about a creative work, and of what kind."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from glotforge.languages import Wikipedia
from glotforge.wikipedia.plots.names import NameTable, fold, name_set, without_namespace

_TEMPLATE_NAME = re.compile(r"\{\{([^{}|\[\]<\x7f]{1,200}+)")
_PREFIXED_LINK = re.compile(r"\[\[([^\[\]|:\n]{1,30}+):([^\[\]|\n]{1,255}+)")
# Many wikis give infoboxes plain names, but all write them with one named argument a line.
_BOX_LAYOUT = re.compile(
    r"\{\{([^{}|\n]{1,200}+)\|?[ \t]*+\n(?:[ \t]*+\|?[^=\n{}]{1,60}+=[^\n]{0,500}+\n){2}"
)
_FIELD_NAME = re.compile(r"\|([^=|{}\[\]\n]{1,60}+)=")


@dataclass(frozen=True)
class Subject:
    """What a page shows of its subject. The two kinds are None without a sign of a work."""

    is_person: bool
    infobox_kind: str | None
    category_kind: str | None
    has_other_infobox: bool
    has_work_fields: bool


class SubjectReader:
    """One wiki's signs of works and of people."""

    def __init__(self, wikipedia: Wikipedia) -> None:
        self._template_namespaces = frozenset(map(fold, wikipedia.template_namespaces))
        self._category_namespaces = frozenset(map(fold, wikipedia.category_namespaces))
        self._infobox_kinds = _kinds(wikipedia.infoboxes)
        self._category_kinds = _kinds(wikipedia.categories)
        self._person_templates = name_set(wikipedia.person_templates)
        self._person_categories = name_set(wikipedia.person_categories)
        self._other_infoboxes = name_set(wikipedia.other_infoboxes)
        self._work_fields = frozenset(map(fold, wikipedia.work_fields))
        self._not_boxes = name_set(wikipedia.silent_templates + wikipedia.block_templates)

    def read(self, wikitext: str, lead: str) -> Subject:
        """`lead` is the text before the first heading."""
        templates = self._template_names(_TEMPLATE_NAME.findall(wikitext))
        categories = [
            fold(name)
            for prefix, name in _PREFIXED_LINK.findall(wikitext)
            if fold(prefix) in self._category_namespaces
        ]
        return Subject(
            is_person=any(name in self._person_templates for name in templates)
            or any(name in self._person_categories for name in categories),
            infobox_kind=next(filter(None, map(self._infobox_kind, templates)), None),
            category_kind=next(filter(None, map(self._category_kinds.get, categories)), None),
            has_other_infobox=any(name in self._other_infoboxes for name in templates)
            or any(name not in self._not_boxes for name in self._template_names(_BOX_LAYOUT.findall(lead))),
            has_work_fields=not self._work_fields.isdisjoint(map(fold, _FIELD_NAME.findall(lead))),
        )

    def infobox_kinds(self, wikitext: str) -> set[str | None]:
        """The kinds of work that the page's templates show."""
        return set(map(self._infobox_kind, self._template_names(_TEMPLATE_NAME.findall(wikitext))))

    def _template_names(self, written: Iterable[str]) -> list[str]:
        return [without_namespace(fold(name), self._template_namespaces) for name in dict.fromkeys(written)]

    def _infobox_kind(self, name: str) -> str | None:
        """Match the whole name, or the name up to a slash."""
        while name and name not in self._infobox_kinds:
            name = name.rpartition("/")[0].rstrip()
        return self._infobox_kinds.get(name)


def _kinds(names_by_kind: Mapping[str, Iterable[str]]) -> NameTable[str]:
    return NameTable({name: kind for kind in sorted(names_by_kind) for name in names_by_kind[kind]})
