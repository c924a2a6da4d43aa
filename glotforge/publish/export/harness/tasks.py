"""Writes the harness's folder."""

import json
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from glotforge.build import BuildContext, Inputs
from glotforge.config.settings import Settings
from glotforge.executors.choice import LazyEngine
from glotforge.formats.rows import json_line
from glotforge.lake.commits import PartitionId
from glotforge.lake.released import ReleasedLake
from glotforge.lake.schema import Row
from glotforge.publish.export.harness import scoring
from glotforge.publish.export.harness.questions import ordering_questions, readability_questions
from glotforge.publish.export.harness.vendoring import vendored
from glotforge.util.errors import DownloadError, InputError
from glotforge.util.hashing import digest
from glotforge.util.progress import notice
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache
from glotforge.workspace.provenance import Provenance

FOLDER = "harness"
_TASK = """task: {name}
tag: [glotforge_{task}]
class: !function task.GlotforgeTask
dataset_name: {kind}
metadata:
  version: {version}
"""


def write_harness(
    lake: ReleasedLake, workspace: Workspace, provenance: Provenance, folder: Path, include_restricted: bool
) -> list[Row]:
    """A task is written whole or not at all, since a part would give other scores. Returns a row for each."""
    here = {"data": workspace.settings.data, "download": workspace.settings.download}
    try:
        settings = Settings.model_validate(lake.release.settings)
    except ValidationError:
        notice("This version would refuse that release's settings, so there are no tasks for the harness.")
        return []
    workspace = replace(workspace, settings=settings.model_copy(update=here))
    vars(workspace)["lake"] = lake  # A cached property.
    engine = LazyEngine(workspace.settings)
    context = BuildContext(workspace, Inputs(), {}, PartitionId(FOLDER), ModelCache(workspace), engine)
    questions, files, tasks = list(ordering_questions(context, provenance)), {}, []
    try:
        questions += list(readability_questions(context, lake, may_download=include_restricted))
    except (InputError, DownloadError) as error:  # The tables do not need the data folder.
        notice(f"There are no readability tasks for the harness. {error}")
    for one in questions:
        name, is_written = f"glotforge_{one.task}_{one.test_set}", one.is_open or include_restricted
        tasks.append({"task": name, "rows": len(one.rows), "is_open": one.is_open, "is_written": is_written})
        if is_written:
            version = json.dumps(digest(one.rows)[:8])
            files[f"{name}.jsonl"] = "".join(map(json_line, one.rows))
            files[f"{name}.yaml"] = _TASK.format(name=name, task=one.task, kind=one.kind, version=version)
    if files:
        files["task.py"] = Path(__file__).with_name("task.py.in").read_text(encoding="utf-8")
        files |= vendored(scoring.__name__)
    for name, text in files.items():
        (folder / FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
    return tasks
