"""The codes of all Wikipedias, and the other ways in which people write them."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from glotforge.util.progress import notice

_TABLE = Path(__file__).with_name("_wikipedias.tsv")
_NOTHING = "-"
# A language, then a script, a region or both: zh-hant-tw, es-419.
_WITH_SUBTAGS = re.compile(r"([a-z]{2,3})(?:-[a-z]{4})?(?:-(?:[a-z]{2}|\d{3}))?")


@dataclass(frozen=True)
class Wiki:
    """A Wikipedia and its language."""

    code: str
    name: str
    nllb: str | None
    other_codes: tuple[str, ...]


@cache
def wikipedias() -> dict[str, Wiki]:
    """Every Wikipedia, by its code."""
    lines = _TABLE.read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {
        code: Wiki(code, name, None if nllb == _NOTHING else nllb, tuple(others.strip(_NOTHING).split()))
        for code, name, nllb, others in rows
    }


def standard_code(written: str, with_files: Container[str]) -> str:
    """'de' for DE, deu, ger, de_AT or deu_Latn. What is not understood comes back in lower case.

    A code in `with_files` stands as it is, so that a workspace can keep pt-br apart from pt.
    """
    lowered = written.strip().lower()
    tag = lowered.replace("_", "-")
    for code in (lowered, tag):
        if code in with_files:
            return code
    if tag in _spellings():
        return _spellings()[tag]
    parts = _WITH_SUBTAGS.fullmatch(tag)
    if parts is None or (parts[1] not in with_files and parts[1] not in _spellings()):
        return lowered
    code = standard_code(parts[1], with_files)
    # Someone who asks for zh-TW should know that they get the same as with zh-CN.
    notice(
        f"{written.strip()} is read as {code}. To keep it apart, add languages/{tag}.toml to the workspace."
    )
    return code


@cache
def _spellings() -> dict[str, str]:
    spellings: dict[str, str] = {}
    for wiki in wikipedias().values():
        nllb = [wiki.nllb.lower().replace("_", "-")] if wiki.nllb else []
        spellings |= dict.fromkeys([wiki.code, *wiki.other_codes, *nllb], wiki.code)
    return spellings
