"""Renders the summary as HTML. Jinja escapes every value, so text from Wikipedia stays text."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from glotforge.formats.output import open_output
from glotforge.models.settings import TASKS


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
        loader=PackageLoader("glotforge.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(count=_count, fixed=_fixed)
    trials = {task: _trials(summary[task]) for task in TASKS}
    return environment.get_template("index.html").render(**summary, trials=trials)


def _trials(results: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """One entry for each experiment and test set, with its results by subset and then by metric."""
    trials: dict[tuple[str, str], dict[str, Any]] = {}
    for row in results:
        identity = {name: row[name] for name in ("experiment", "test_set", "trained_on")}
        trial = trials.setdefault(
            (row["experiment"], row["test_set"]), {**identity, "scores": defaultdict(dict)}
        )
        trial["scores"][row["subset"]][row["metric"]] = row
    for trial in trials.values():
        trial["scores"] = dict(trial["scores"])
        trial["tau_by_length"] = sorted(
            (int(subset.removeprefix("length=")), scores["tau"]["value"])
            for subset, scores in trial["scores"].items()
            if subset.startswith("length=")
        )
    # Single languages first, then mixtures and means.
    return sorted(trials.values(), key=lambda t: (t["experiment"], len(t["test_set"]) > 3, t["test_set"]))


def _count(value: int | None) -> str:
    return "–" if value is None else f"{value:,}"


def _fixed(value: float | None, places: int = 3) -> str:
    return "–" if value is None else f"{value:z.{places}f}".replace("-", "−")
