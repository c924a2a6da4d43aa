"""Reads TOML into typed settings, with errors that name the file and the key."""

import difflib
import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from glotforge.formats.limits import MAX_NESTING, MAX_SETTINGS_CHARACTERS
from glotforge.formats.text import read_text
from glotforge.util.errors import ConfigError
from glotforge.util.redaction import FREE_FORM_TABLES, USER_INFO


class Section(BaseModel):
    """A table of a TOML file. Unknown keys are refused, since they are usually typing mistakes."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)
    OPERATIONAL: ClassVar[tuple[str, ...]] = ()
    """The keys that cannot change a row. Every stage sees them, and they make nothing stale."""


S = TypeVar("S", bound=Section)

# tomllib needs memory for the square of a key's length.
_DEEP_KEY = re.compile(rf"""(?<![\w.-])(?:(?:[\w-]++|"[^"\n]{{0,9}}")\.){{{MAX_NESTING}}}""")
_SLIPS = [
    (r"\\", "Write Windows paths in single quotes."),
    (r"[=\[,]\s*[“”„‘’]", 'Replace the curly quotes with straight ones (").'),
    (r"[^\S \t\n]", "The line has a no-break or wide space. Type an ordinary one in its place."),
    (r"=\s*-?\d+,\d", "Write numbers with a decimal point and no thousands separator."),
    (r"=\s*(?:True|False|TRUE|FALSE)\b", "Write true and false in lower case."),
    (r"=\s*\[?\s*(?!true|false)[^\W\d]", "Put text in quotes."),
]


def load_toml(path: Path, model: type[S]) -> S:
    """Read and validate a TOML file."""
    return parse_toml(read_text(path, MAX_SETTINGS_CHARACTERS), model, path)


def parse_toml(text: str, model: type[S], path: Path) -> S:
    """Validate TOML text. `path` is for messages."""
    too_deep = ConfigError(f"{path} is nested too deeply to be a settings file.")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        settings = model.model_validate(tomllib.loads(text), context=path.parent)
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{path} is not valid TOML: {error}.{_hint(str(error), text)}") from None
    except RecursionError:
        raise too_deep from None
    except ValidationError as error:
        # A mistyped key also shows up as a missing one; the mistyped key is the cause.
        first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        raise ConfigError(f"{path}: {_explain(first, model)}") from None
    if key := next(_keys_with_passwords(settings.model_dump()), None):
        raise ConfigError(f"{path}: {key} holds a user name or password, which it cannot use. Remove that.")
    return settings


def _keys_with_passwords(value: object, key: str = "") -> Iterator[str]:
    """Settings that can use credentials leave them out of a dump. Any other would pass them on as a name."""
    if isinstance(value, Mapping):
        for name in value.keys() - FREE_FORM_TABLES:
            yield from _keys_with_passwords(value[name], f"{key}.{name}".lstrip("."))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _keys_with_passwords(item, key)
    elif isinstance(value, str) and USER_INFO.search(value):
        yield key


def _hint(error: str, text: str) -> str:
    """TOML's messages give the place and seldom the cause."""
    place = re.search(r"\(at line (\d+)", error)
    line = text.split("\n")[int(place[1]) - 1] if place else text
    return next((f" {hint}" for pattern, hint in _SLIPS if re.search(pattern, line)), "")


def _explain(problem: Mapping[str, Any], model: type[Section]) -> str:
    place = problem["loc"]
    key = ".".join(str(part) for part in place if part != "[key]")
    if problem["type"] == "extra_forbidden":
        known = _keys_at(model, place[:-1])
        close = difflib.get_close_matches(str(place[-1]).lower(), known, n=1)
        remedy = f"Did you mean {close[0]}?" if close else f"The keys here are {', '.join(known)}."
        return f"{key} is not a setting. {remedy}"
    if problem["type"] == "missing":
        return f"{key} is missing. Add it."
    if problem["type"] == "value_error":
        cause = str(problem["ctx"]["error"])
        return f"{key}: {cause}" if key else cause
    # A free-form value, a whole table or a mistyped URL may hold a secret.
    if FREE_FORM_TABLES.intersection(place) or re.search("[{@?]", repr(problem["input"])):
        return f"{key}: {problem['msg']}."
    return f"{key} is {problem['input']!r}. {problem['msg']}."


def _keys_at(model: type[BaseModel], place: tuple[str | int, ...]) -> list[str]:
    for part in place:
        if part in model.model_fields:  # Other parts are list positions and names that users chose.
            model = _section_in(model.model_fields[str(part)].annotation) or model
    return list(dict.fromkeys(key for kind in (model, *model.__subclasses__()) for key in kind.model_fields))


def _section_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_section_in, get_args(annotation))), None)
