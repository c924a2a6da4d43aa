"""Writes the report's files. Jinja escapes every value, so text from Wikipedia stays text."""

import json
from base64 import b64encode
from collections.abc import Mapping
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from glotforge.formats.output import open_output
from glotforge.report.caveats import explained, with_caveats
from glotforge.report.latex import as_latex
from glotforge.report.spreadsheet import as_csv
from glotforge.report.summary import sections
from glotforge.stats import tables
from glotforge.stats.tables import Missing, Table

TEMPLATES = Path(__file__).with_name("templates")
TABLES_FOLDER = "tables"


def write_report(summary: dict[str, Any], folder: Path) -> list[Path]:
    """Write `index.html`, `metrics.json` and each leaderboard that has results, each whole or not at all."""
    contents = {
        folder / "index.html": render(summary),
        folder / "metrics.json": json.dumps(summary, indent=1, ensure_ascii=False, allow_nan=False) + "\n",
    }
    (folder / TABLES_FOLDER).mkdir(parents=True, exist_ok=True)
    for table in leaderboards(summary):
        for name, text in _files(table).items():
            if table.has_results:
                contents[folder / TABLES_FOLDER / name] = text
            else:
                (folder / TABLES_FOLDER / name).unlink(missing_ok=True)
    for path, text in contents.items():
        with open_output(path) as file:
            file.write(text)
    return list(contents)


def leaderboards(summary: dict[str, Any]) -> list[Table]:
    """Every task's tables of systems by test sets, whether or not they have results."""
    found = (table for view in _views(summary).values() for table in view.get("leaderboards", {}).values())
    return [with_caveats(table, summary) for table in found]


def render(summary: dict[str, Any]) -> str:
    """The page, with its styles, plots and downloads inside it."""
    environment = Environment(
        loader=FileSystemLoader(
            [TEMPLATES, *(Path(str(part.__file__)).parent for part in sections().values())]
        ),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    shown = (tables.count, tables.fixed, tables.text_of, tables.deviation_of, tables.interval_of)
    environment.filters.update(
        {function.__name__: function for function in shown},
        score=tables.Score.of,
        metric=tables.metric_of,
        with_caveats=partial(with_caveats, summary=summary),
        explained=partial(explained, summary=summary),
        links=_links,
        runs=lambda names: [(name, len(list(run))) for name, run in groupby(names)],
    )
    environment.tests["missing"] = lambda cell: isinstance(cell, Missing)
    environment.globals.update(PUBLISHED=tables.PUBLISHED, SIZE=tables.SIZE, partitions=summary["partitions"])
    page = environment.get_template("index.html")
    return page.render(**summary, views=_views(summary), sections=sections())


def _views(summary: dict[str, Any]) -> dict[str, dict[str, Any]]:
    return {name: section.view(summary) for name, section in sections().items()}


def _files(table: Table) -> dict[str, str]:
    """Excel needs the BOM to read UTF-8."""
    return {f"{table.name}.csv": "\ufeff" + as_csv(table), f"{table.name}.tex": as_latex(table)}


def _links(table: Table) -> Mapping[str, tuple[str, str]]:
    """Each file inside its link, so that the page stays one file."""
    kinds = {"CSV": "text/csv", "LaTeX": "application/x-tex"}
    return {
        label: (name, f"data:{media_type};base64,{b64encode(text.encode(errors='replace')).decode()}")
        for (label, media_type), (name, text) in zip(kinds.items(), _files(table).items(), strict=True)
    }
