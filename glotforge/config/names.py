"""Language codes and names in the settings."""

import re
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


OWN = "-x-"
"""Parts a corpus's language from its name, as in the private-use tags of BCP 47."""


def _corpus_tag(tag: str) -> str:
    # The names of other test sets end in -all, -en and -cs.
    if not re.fullmatch(rf"[a-z][a-z0-9-]{{1,19}}{OWN}(?!(all|en|cs)$)[a-z0-9_]{{1,40}}", tag):
        raise ValueError(
            "name a corpus LANGUAGE-x-NAME, such as de-x-news. NAME has lower-case letters, digits "
            "and underscores, and is not all, en or cs."
        )
    return tag


def language_of(tag: str) -> str:
    """A corpus's language. A wiki's code is its own."""
    return tag.partition(OWN)[0]


CorpusTag = Annotated[str, AfterValidator(_corpus_tag)]
# These end up in the names of folders and partitions.
Code = Annotated[
    str,
    StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[A-Za-z][A-Za-z0-9_-]{1,19}$"),
    AfterValidator(_standard_code),
]
Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,63}$")]
Codes = Annotated[tuple[Code, ...], AfterValidator(lambda codes: tuple(dict.fromkeys(codes)))]

SOURCE_LANGUAGE = "en"

CODE_SWITCHED, CONTROL = "code-switched", "code-switched-control"
DOCUMENTS = "documents"
"""The `source` of the stories of a user's own corpus."""
GOLD, TAGGED, SILVER = "gold", "tagged", "silver"
