"""The data card, whose header tells Hugging Face's `datasets` where the files are, and the manifest."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from glotforge.config.names import language_of
from glotforge.lake.commits import PartitionId
from glotforge.lake.manifest import CURRENT
from glotforge.lake.released import ReleasedLake
from glotforge.lake.schema import SPLITS
from glotforge.publish.export import EXPORTED
from glotforge.publish.export.citation import CITATION_FILE, as_line, citation_file, datasets_read, references
from glotforge.publish.export.files import Written
from glotforge.publish.export.reading import MANIFEST_FILE
from glotforge.publish.portable import public_models, public_name
from glotforge.util.redaction import redacted
from glotforge.workspace.provenance import RESULTS, Source

CARD_FILE = "README.md"


def write_card(
    lake: ReleasedLake, tables: Sequence[Written], is_model_written: bool, folder: Path, **more: Any
) -> None:
    """With the manifest, which gains `more`, and the citation file. None holds a secret or a path."""
    manifest = redacted(_manifest(lake, tables) | more)
    (folder / MANIFEST_FILE).write_text(json.dumps(manifest, indent=2, ensure_ascii=False) + "\n", "utf-8")
    sources = sorted({source for table in tables for source in table.sources} - {RESULTS})
    non_commercial = sorted({public_name(source.translator) for source in sources if source.translator})
    built = {partition.asset for partition in lake.release.partitions if partition.rows}
    used = [*sources, *(source for table in tables for source in table.left_out)]
    cited = references(datasets_read(lake), built, used)
    about = {"version": manifest["release"], "date-released": (manifest["created"] or "")[:10]}
    citation = citation_file(
        cited,
        type="dataset",
        title=f"A multilingual benchmark of stories, built with glotforge {manifest['glotforge']}",
        **{key: value for key, value in about.items() if value},
    )
    (folder / CITATION_FILE).write_text(citation, encoding="utf-8", newline="\n")
    has_closed_task = any(task["is_written"] and not task["is_open"] for task in manifest["harness"])
    templates = Environment(
        loader=PackageLoader("glotforge.publish.export", "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"text": _as_text, "grouped": "{:,}".format}
    card = templates.get_template("card.md").render(
        manifest,
        has_closed_task=has_closed_task,
        cited=list(map(as_line, cited)),
        configs=_configs(tables),
        licence="other" if non_commercial or has_closed_task else _licence(sources),
        languages=sorted(
            {
                language_of(part)
                for t in tables
                if EXPORTED[t.name].part_column == "language"
                for part, _ in t.rows
            }
        ),
        tables=[table for table in tables if table.rows],
        exported=EXPORTED,
        splits=SPLITS,
        sources=[(source, sum(table.sources[source] for table in tables)) for source in sources],
        is_model_written=is_model_written,
        has_wikipedia=any(source.name.startswith("Wikipedia") for source in sources),
        non_commercial=non_commercial,
        statistics=lake.sorted_rows(PartitionId("corpus_statistics")),
    )
    (folder / CARD_FILE).write_text(card, encoding="utf-8", newline="\n")


def _manifest(lake: ReleasedLake, tables: Sequence[Written]) -> dict[str, Any]:
    release = lake.release
    is_pinned, names = release.name != CURRENT, [table.name for table in tables]
    return {
        "release": release.name if is_pinned else None,
        "created": release.created if is_pinned else None,
        "glotforge": release.glotforge,
        "profile": release.settings["profile"],
        "seed": release.settings["seed"],
        "versions": {name: release.tables[name].version for name in names},
        "content_hashes": {str(p.id): p.content_hash for p in release.partitions if p.asset in names},
        "rows": {table.name: table.rows.total() for table in tables},
        "left_out": [
            {"table": table.name, "source": source.name, "licence": source.licence, "rows": rows}
            for table in tables
            for source, rows in sorted(table.left_out.items())
        ],
        "not_exported": [name for name in release.tables if name not in EXPORTED],
        "stale": [str(p.id) for p in release.partitions if p.stale and p.asset in names],
        "not_built": [name for name in release.not_built if name.partition("[")[0] in EXPORTED],
        "dumps": [{**file, "path": PurePosixPath(file["path"]).name} for file in release.dumps],
        "pretrained_models": public_models(release.pretrained_models),
    }


def _configs(tables: Sequence[Written]) -> dict[str, dict[str, list[tuple[str, int]]]]:
    """For each configuration and split, its files with their numbers of rows."""
    configs: dict[str, dict[str, list[tuple[str, int]]]] = defaultdict(lambda: defaultdict(list))
    for table in tables:
        for (part, split), rows in sorted(table.rows.items()):
            for name in [table.name, *([f"{table.name}-{part}"] if part else [])]:
                configs[name][split].append((table.path("parquet", part, split), rows))
    return {name: {s: splits[s] for s in SPLITS if s in splits} for name, splits in configs.items()}


def _licence(sources: Sequence[Source]) -> str:
    """The hub's name for the one licence that covers all the text, if one does."""
    for start, name in {"CC BY-SA": "cc-by-sa-4.0", "APACHE": "apache-2.0"}.items():
        if sources and all(s.is_open and s.licence.upper().startswith(start) for s in sources):
            return name
    return "other"


def _as_text(value: object) -> str:
    """A name or a licence from a user's file, as one cell of plain text."""
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", " ".join(str(value).split()))
