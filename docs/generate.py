"""Rewrites the generated part of the reference pages from the code: `make docs`."""

import ast
import inspect
import json
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import pyarrow as pa
import typer
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from glotforge.catalogue import STAGES, TABLES
from glotforge.config.experiment import Experiment
from glotforge.config.settings import Settings
from glotforge.download.catalogue import DATASETS
from glotforge.lake.schema import METRICS, MODEL
from glotforge.publish.export.citation import CITATION_FILE, citation_file, references
from pipelines.cli import app

REFERENCE = Path(__file__).with_name("reference")
MARKER = "<!-- The rest is generated from the code by `make docs`. -->\n"
COMMON_OPTIONS = ("--workspace", "--output", "--json")
COMMON_SCHEMAS = {"a model table": MODEL.schema, "a metrics table": METRICS.schema}


def table(*rows: Iterable[str]) -> str:
    """Markdown, with the first row as the header."""
    header, *body = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    return "\n".join([header, "|---" * (header.count(" | ") + 1) + "|", *body])


def commands(group: Any, prefix: str = "") -> Iterator[str]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix}{name} ")
            continue
        usage, rows = [f"glotforge {prefix}{name}"], []
        for parameter in command.params:
            flags = [flag for flag in parameter.opts if flag.startswith("-")]
            short, long = (
                " ".join(filter(None, [flag, parameter.metavar]))
                for flag in (min(flags, key=len, default=""), ", ".join(flags))
            )
            usage.append(short if parameter.required or not flags else f"[{short}]")
            default = "" if parameter.default in (None, False) else f"`{parameter.default}`"
            if (parameter.help or default) and parameter.opts[0] not in COMMON_OPTIONS:
                rows.append([f"`{long}`", default, parameter.help or ""])
        yield from (f"## {prefix}{name}", f"```text\n{' '.join(usage)}\n```", command.help)
        if rows:
            yield table(["Argument", "Default", "Meaning"], *rows)


def nested(annotation: Any) -> Iterator[Any]:
    """An annotation and every type inside it."""
    yield annotation
    for argument in get_args(annotation):
        yield from nested(argument)


def section_in(field: FieldInfo) -> type[BaseModel] | None:
    classes = (each for each in nested(field.annotation) if inspect.isclass(each) and not get_origin(each))
    return next((each for each in classes if issubclass(each, BaseModel)), None)


def attribute_docstrings(section: type[BaseModel]) -> dict[str, str]:
    body = ast.parse(inspect.getsource(section)).body[0].body
    return {
        field.target.id: after.value.value
        for field, after in pairwise(body)
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }


def keys(section: type[BaseModel]) -> Iterator[list[str]]:
    """Rows for the keys that the class itself declares, less its tables."""
    meanings = attribute_docstrings(section)
    for name, field in section.model_fields.items():
        if name in inspect.get_annotations(section) and not section_in(field):
            value = None if field.is_required() else field.get_default(call_default_factory=True)
            default = "required" if field.is_required() else "" if value is None else f"`{json.dumps(value)}`"
            literals = [each for each in nested(field.annotation) if get_origin(each) is Literal]
            choices = ", ".join(f"`{choice}`" for each in literals for choice in get_args(each))
            yield [f"`{name}`", default, f"{meanings.get(name, '')} {choices}".strip()]


def settings(section: type[BaseModel], path: str = "") -> Iterator[str]:
    header = ["Key", "Default", "Meaning"]
    if rows := list(keys(section)):
        yield from (
            f"## `[{path}]`" if path else "## Top level",
            inspect.getdoc(section),
            table(header, *rows),
        )
    for name, field in section.model_fields.items():
        if inner := section_in(field):
            suffix = ".NAME" if get_origin(field.annotation) is dict else ""
            yield from settings(inner, f"{path}.{name}{suffix}".lstrip("."))
    for kind in sorted(Experiment.__subclasses__(), key=str) if section is Experiment else ():
        yield f'### `task = "{kind.__module__.rpartition(".")[2]}"`'
        architectures = ["`architecture`", "required", ", ".join(f"`{name}`" for name in kind.ARCHITECTURES)]
        yield table(header, architectures, *keys(kind))


def type_name(kind: pa.DataType) -> str:
    if pa.types.is_list(kind):
        return f"list of {type_name(kind.value_type)}"
    if pa.types.is_struct(kind):
        return "{" + ", ".join(f"`{field.name}`" for field in kind) + "}"
    return str(kind)


def columns(schema: pa.Schema) -> str:
    return ", ".join(
        f"`{field.name}`{'?' * field.nullable}" + f" ({type_name(field.type)})" * (field.type != pa.string())
        for field in schema
    )


def tables() -> Iterator[str]:
    yield "## Shared columns"
    yield table(["Kind", "Columns"], *([name, columns(schema)] for name, schema in COMMON_SCHEMAS.items()))
    rows = []
    for name, stage in STAGES.items():
        spec = TABLES[name]
        shared = [f"Those of {kind}" for kind, schema in COMMON_SCHEMAS.items() if schema == spec.schema]
        partition = f"`{spec.partition_column}` ({stage.partitions.name})" if stage.partitions else ""
        rows.append(
            [f"`{name}`", partition, stage.description, shared[0] if shared else columns(spec.schema)]
        )
    yield from ("## Every table", table(["Table", "Partitioned by", "Holds", "Columns"], *rows))


def pages() -> dict[Path, str]:
    """Each page as it should be: its own introduction, then the generated part. Then the citation file."""
    parts = {
        "commands": commands(typer.main.get_command(app)),
        "settings": settings(Settings),
        "tables": tables(),
    }
    texts = {}
    for name, blocks in parts.items():
        path = REFERENCE / f"{name}.md"
        introduction, _ = path.read_text(encoding="utf-8").split(MARKER)
        texts[path] = introduction + MARKER + "".join(f"\n{block}\n" for block in blocks)
    cited = references(DATASETS, TABLES)
    about = {
        "type": "software",
        "title": "glotforge",
        "version": version("glotforge"),
        "license": "Apache-2.0",
    }
    return texts | {REFERENCE.parents[1] / CITATION_FILE: citation_file(cited, **about)}


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8")
