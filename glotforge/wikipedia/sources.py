"""Finds a wiki's input files in a data folder. It never uses the network."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from glotforge.config.download import DownloadSettings
from glotforge.download.receipts import newest_receipt
from glotforge.util.errors import InputError
from glotforge.util.progress import notice

_COMPRESSION = re.compile(r"\.(?:gz|bz2)$")
_DUMP = re.compile(r"\.xml(?:-p\d+p\d+)?(?:\.gz|\.bz2)?$")
_PAGE_PROPS = re.compile(r"page_props\.sql(?:\.gz|\.bz2)?$")
_JSON_LINES = re.compile(r"\.(?:jsonl|ndjson)(?:\.(?:gz|bz2|xz))?$", re.IGNORECASE)
_DATE = re.compile(r"wiki-(\d{4})-?(\d\d)-?(\d\d)-")
# The names that Wikimedia and our own downloads give to a wiki's articles. Each form is a full copy.
_SNAPSHOT = re.compile(
    r"wiki-(?:\d{8}|\d{4}-\d\d-\d\d|latest)-"
    r"(?:(?P<form>pages-articles-multistream|pages-articles|pages-meta-current)(?P<part>\d*)"
    r"|(?P<export>p\d+(?:r\d+r\d+|p\d+))|first(?P<pages>\d+)(?:-export)?)\.xml"
)
_FORMER_CODES = {"be-tarask": "be-x-old"}  # A wiki that is renamed keeps its database.
_FORMS_WORST_FIRST = ("first", "pages-meta-current", "export", "pages-articles", "pages-articles-multistream")


@dataclass(frozen=True)
class WikiFile:
    """One input of a wiki. `date` is YYYYMMDD, and `url` is known for downloads."""

    path: Path
    kind: Literal["dump", "jsonl", "page_props", "stories"]
    date: str | None = None
    url: str | None = None


def wiki_name(code: str) -> str:
    """The database name that dumps go by, such as zh_yuewiki."""
    return f"{_FORMER_CODES.get(code, code).replace('-', '_')}wiki"


def is_json_lines(path: Path) -> bool:
    """Whether the name is that of a file of plots, not of a dump."""
    return bool(_JSON_LINES.search(path.name))


def find_inputs(data_dir: Path, code: str, settings: DownloadSettings | None = None) -> list[WikiFile]:
    """A wiki's dumps in page order, then its JSON Lines, then at most one page_props.

    With `settings`, only the files of the newest complete download that matches them.
    """
    folder = data_dir / "wikipedia"
    if settings is not None:
        receipt = newest_receipt(folder, wiki_name(code), settings)
        if receipt is None:
            return []
        return [
            WikiFile(folder / file.name, file.role, receipt.date, file.url)
            for file in receipt.files
            if file.role != "index" and (file.role == "dump" or settings.page_props)
        ]
    files = _files(folder, f"{wiki_name(code)}-")
    dumps = _without_copies([path for path in files if _DUMP.search(path.name)])
    plots = [path for path in _files(data_dir / "plots", f"{code}.jsonl") if is_json_lines(path)]
    page_props = sorted((path for path in files if _PAGE_PROPS.search(path.name)), key=_recency)
    return [
        *(WikiFile(path, "dump", _date(path)) for path in dumps),
        *(WikiFile(path, "jsonl") for path in plots),
        *(WikiFile(path, "page_props", _date(path)) for path in page_props[-1:]),
    ]


def in_page_order(name: str) -> list[str | int]:
    """A sort key that puts part 2 before part 10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"([0-9]+)", name))]


def _files(folder: Path, prefix: str) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if path.name.startswith(prefix) and not path.is_dir()]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise InputError(f"{folder} cannot be listed: {error.strerror}. Check its permissions.") from None
    return sorted(paths, key=lambda path: in_page_order(path.name))


def _without_copies(dumps: list[Path]) -> list[Path]:
    ranks = {path: rank for path in dumps if (rank := _snapshot_rank(path))}
    best = max(ranks.values(), default=None)
    by_content: dict[str, Path] = {}
    for path in dumps:
        if ranks.get(path, best) == best:
            by_content.setdefault(_COMPRESSION.sub("", path.name).replace("-multistream", ""), path)
    kept = list(by_content.values())
    if copies := [path for path in dumps if path not in kept]:
        notice(
            f"Reading {_names(kept)} and not {_names(copies)}: those are older or other forms of the same."
        )
    return kept


def _snapshot_rank(path: Path) -> tuple[bool, str, int, bool, int] | None:
    """Files of one snapshot share a rank. Best is whole, then newest, then the best form, then one file."""
    snapshot = _SNAPSHOT.search(path.name)
    if snapshot is None:
        return None
    form = snapshot["form"] or ("export" if snapshot["export"] else "first")
    pages = int(snapshot["pages"] or 0)
    return not pages, _recency(path), _FORMS_WORST_FIRST.index(form), not snapshot["part"], pages


def _recency(path: Path) -> str:
    return _date(path) or ("latest" if "wiki-latest-" in path.name else "")


def _date(path: Path) -> str | None:
    date = _DATE.search(path.name)
    return "".join(date.groups()) if date else None


def _names(paths: list[Path]) -> str:
    more = f" and {len(paths) - 3} more" if len(paths) > 3 else ""
    return ", ".join(path.name for path in paths[:3]) + more
