"""The report's sections. Each has a template of its name, and two functions.

`summarise` reads the lake and gives the section's keys of metrics.json. `view` turns the whole summary into
the tables and plots that the template knows as `view`.
"""

from glotforge.report.sections import (
    corpus,
    entities,
    multiso,
    ordering,
    projection,
    ratings,
    readability,
    run,
    simplification,
)

SECTIONS = {
    "ordering": ordering,
    "multiso": multiso,
    "entities": entities,
    "projection": projection,
    "readability": readability,
    "ratings": ratings,
    "simplification": simplification,
    "corpus": corpus,
    "run": run,
}
