"""The plots of any dump, with no workspace and no network."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, cast

from glotforge.config import language_folder
from glotforge.executors import open_engine
from glotforge.languages import get_language
from glotforge.util.drops import Drops
from glotforge.util.progress import notice
from glotforge.wikipedia.dump import open_dump
from glotforge.wikipedia.ingest import read_narratives
from glotforge.wikipedia.segment import segment_rows

KEYS = ("page_id", "title", "heading", "text", "sentences")


def extract(
    dumps: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    language: str,
    engine: str = "local",
    *,
    workspace: str | Path = ".",
) -> Iterator[dict[str, Any]]:
    """Yield the first paragraph of each plot: `page_id`, `title`, `heading`, `text` and `sentences`.

    `engine` is "local" or "spark". A truncated, damaged, empty or foreign file raises InputError;
    rows from before the fault may have been yielded by then. A workspace, if there is one, lends its
    language files.
    """
    paths = [Path(dumps)] if isinstance(dumps, str | os.PathLike) else [Path(dump) for dump in dumps]
    wiki_language = get_language(language, language_folder(workspace))
    for path in paths:
        open_dump(path)  # Ingest would take JSON Lines too, but here it is a wrong file.
    drops = Drops()
    plots = 0
    with open_engine(cast(Literal["local", "spark"], engine)) as workers:
        narratives = read_narratives(paths, wiki_language, workers, drops)
        for row in segment_rows(narratives, wiki_language, None, None):
            plots += 1
            yield {key: row[key] for key in KEYS}
    notice(_summary(plots, drops))


def _summary(plots: int, drops: Counter[str]) -> str:
    pages = plots + drops.total()
    summary = f"Read {pages:,} page{'s' * (pages != 1)} and found {plots:,} plot{'s' * (plots != 1)}."
    reasons = (f"{reason.removeprefix('dump: ')} {count:,}" for reason, count in drops.most_common())
    return f"{summary} Left out: {', '.join(reasons)}." if drops else summary
