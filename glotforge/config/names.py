"""Language codes and names in the settings."""

from typing import Annotated

from pydantic import AfterValidator, StringConstraints, ValidationInfo

from glotforge.config import language_folder
from glotforge.languages import known_languages
from glotforge.languages.codes import standard_code, wikipedias


def _standard_code(written: str, info: ValidationInfo) -> str:
    """The context is the settings file's folder, whose own language files decide what a code means."""
    if info.context is None or written in wikipedias():
        return written
    return standard_code(written, known_languages(language_folder(info.context)))


# Both end up in the names of folders and partitions.
Code = Annotated[
    str,
    StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[A-Za-z][A-Za-z0-9_-]{1,19}$"),
    AfterValidator(_standard_code),
]
Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,63}$")]
Codes = Annotated[tuple[Code, ...], AfterValidator(lambda codes: tuple(dict.fromkeys(codes)))]

SOURCE_LANGUAGE = "en"

CODE_SWITCHED, CONTROL = "code-switched", "code-switched-control"
GOLD, TAGGED, SILVER = "gold", "tagged", "silver"
