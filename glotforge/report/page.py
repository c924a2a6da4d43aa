"""Renders the summary as HTML. Jinja escapes every value, so text from Wikipedia stays text."""

import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from glotforge.formats.output import open_output
from glotforge.report.downloads import csv_link, latex_link
from glotforge.report.summary import sections
from glotforge.stats.tables import count, fixed, interval_of, text_of

TEMPLATES = Path(__file__).with_name("templates")


def write_report(summary: dict[str, Any], folder: Path) -> list[Path]:
    """Write `index.html` and `metrics.json`, each whole or not at all."""
    contents = {
        folder / "index.html": render(summary),
        folder / "metrics.json": json.dumps(summary, indent=1, ensure_ascii=False, allow_nan=False) + "\n",
    }
    folder.mkdir(exist_ok=True)
    for path, text in contents.items():
        with open_output(path) as file:
            file.write(text)
    return list(contents)


def render(summary: dict[str, Any]) -> str:
    """The page, with its styles and plots inside it."""
    environment = Environment(
        loader=FileSystemLoader(
            [TEMPLATES, *(Path(str(part.__file__)).parent for part in sections().values())]
        ),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        {f.__name__: f for f in (count, fixed, text_of, interval_of, csv_link, latex_link)}
    )
    views = {name: section.view(summary) for name, section in sections().items()}
    return environment.get_template("index.html").render(**summary, views=views, sections=sections())
