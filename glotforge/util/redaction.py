"""Keeps secrets out of all that is stored, printed or published.

A setting can hold one in two places: a URL's user name, password or query, and a free-form table.
"""

import re
from collections.abc import Mapping
from typing import Any, Self

HIDDEN = "***"
FREE_FORM_TABLES = frozenset({"options", "chat_template_kwargs", "setup"})
"""Tables that are passed on to other programs. Nothing tells which of their values are secret."""

# The later forms are passwords with an unescaped slash or space. A path keeps one slash of the two.
USER_INFO = re.compile(r"((?<=\w\w)://?)(?:[^/\s]*|[^/\s:]*:(?!\d+\W)(?:\S*|[^/\n]*))@")
_QUERY = re.compile(r"""((?<=\w\w)://?[^\s?#;]*)[?#;][^\s"']+""")


class Url(str):
    """A URL that reads, prints and serialises without its credentials. Only `in_full` has them."""

    in_full: str

    def __new__(cls, written: str) -> Self:
        plain = re.sub(r"(?<=://)[^/?#]*@", "", written)
        url = super().__new__(cls, re.split("[?#;]", redact(plain))[0].rstrip("/"))
        url.in_full = written.in_full if isinstance(written, Url) else written
        return url


def redact(text: str) -> str:
    """The text, with no user name, password or query in any URL."""
    return _QUERY.sub(r"\1", USER_INFO.sub(r"\1", text))


def redacted(value: Any, is_free_form: bool = False) -> Any:
    """Settings, or any other JSON, with all text redacted and no values but flags in free-form tables."""
    if isinstance(value, Mapping):
        return {key: redacted(item, is_free_form or key in FREE_FORM_TABLES) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [redacted(item, is_free_form) for item in value]
    if is_free_form and not isinstance(value, bool | None):
        return HIDDEN
    return redact(value) if isinstance(value, str) else value
