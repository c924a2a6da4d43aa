"""Streams a wiki's narratives out of its dumps and its JSON Lines plots."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from glotforge.executors import Engine
from glotforge.languages import Language
from glotforge.util.drops import Drops
from glotforge.util.hashing import digest
from glotforge.util.progress import notice, progress
from glotforge.wikipedia.dump import Dump, check_ending, open_dump
from glotforge.wikipedia.dump_pages import read_dump
from glotforge.wikipedia.page_props import read_wikidata_ids
from glotforge.wikipedia.page_reader import DroppedPage, Narrative
from glotforge.wikipedia.page_register import PageRegister
from glotforge.wikipedia.plot_rows import read_plot_rows
from glotforge.wikipedia.plots import PlotFinder
from glotforge.wikipedia.sources import is_json_lines, wiki_name

_Outcomes = Generator[tuple[Path, Narrative | DroppedPage]]


def read_narratives(
    files: Sequence[Path],
    language: Language,
    engine: Engine,
    drops: Drops,
    *,
    page_props: Path | None = None,
    page_limit: int | None = None,
) -> Iterator[dict[str, Any]]:
    """Yield a row for each plot, and hand every other page to `drops`.

    Dumps come before JSON Lines, so that a page in both is taken from the dump. `page_limit` counts
    the pages of the dumps, with or without a plot; what lies beyond it is not checked.
    """
    PlotFinder(language)  # Refuses a language with no wiki before any worker starts.
    dumps = [open_dump(path) for path in files if not is_json_lines(path)]
    if page_limit is None:
        for dump in dumps:
            check_ending(dump)
    _warn_of_other_wikis(dumps, language)
    sources = {
        "dump": _read_dumps(dumps, language, engine),
        "jsonl": _read_plots(list(filter(is_json_lines, files)), language, engine),
    }
    with closing(PageRegister()) as register:
        if page_props:
            register.add_wikidata_ids(read_wikidata_ids(page_props))
        for source, outcomes in sources.items():
            with closing(outcomes):
                for path, outcome in islice(outcomes, page_limit if source == "dump" else None):
                    if isinstance(outcome, DroppedPage):
                        reason, text = outcome.reason, outcome.text or None
                    elif register.take(outcome.page_id, outcome.title):
                        wikidata_id = register.wikidata_id(outcome.page_id)
                        yield _row(outcome, language.code, source, path.name, wikidata_id)
                        continue
                    else:
                        reason, text = "duplicate_page", None
                    page = {
                        "title": outcome.title,
                        "text": text,
                        "source": source,
                        "licence": outcome.licence,
                    }
                    drops.reject(f"{source}: {reason}", _story_id(outcome, language.code), **page)


def _read_dumps(dumps: list[Dump], language: Language, engine: Engine) -> _Outcomes:
    if dumps:
        with progress(f"Reading {wiki_name(language.code)}", sum(dump.size for dump in dumps)) as advance:
            for dump in dumps:
                with closing(read_dump(dump, language, engine, advance)) as outcomes:
                    yield from ((dump.path, outcome) for outcome in outcomes)


def _read_plots(paths: list[Path], language: Language, engine: Engine) -> _Outcomes:
    for path in paths:
        with closing(read_plot_rows(path, language, engine)) as outcomes:
            yield from ((path, outcome) for outcome in outcomes)


def _warn_of_other_wikis(dumps: list[Dump], language: Language) -> None:
    """Only a notice: exports that were cut or merged by hand often carry another wiki's header."""
    for dump in dumps:
        if dump.wiki not in (None, wiki_name(language.code)):
            notice(f"{dump.path.name} says that it is from {dump.wiki}. It is read as {language.code}.")


def _story_id(page: Narrative | DroppedPage, code: str) -> str:
    return f"{code}-t{digest(page.title)[:16]}" if page.page_id is None else f"{code}-{page.page_id}"


def _row(found: Narrative, code: str, source: str, file: str, wikidata_id: str | None) -> dict[str, Any]:
    return {
        "story_id": _story_id(found, code),
        "language": code,
        "title": found.title,
        "heading": found.plot.heading if source == "dump" else None,
        "text": found.plot.text,
        "source": source,
        "file": file,
        "page_id": found.page_id,
        "revision": found.revision,
        "licence": found.licence,
        "wikidata_id": wikidata_id,
        "kind": found.plot.kind,
        "rule": found.plot.rule,
        "dropped_templates": list(found.plot.dropped_templates),
    }
