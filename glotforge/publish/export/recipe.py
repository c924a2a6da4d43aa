"""What an export carries so that others can build it again."""

import shutil
from pathlib import Path
from typing import Any
from urllib.parse import quote

from glotforge.lake.manifest import CURRENT
from glotforge.lake.released import ReleasedLake
from glotforge.publish.portable import portable_settings
from glotforge.publish.states import built_partitions
from glotforge.publish.verifying import require_none
from glotforge.tasks.corpus.excluding import excluded_stories
from glotforge.util.checksums import file_faults
from glotforge.util.folders import RELEASES_FOLDER
from glotforge.workspace.exclusions import Exclusions, exclusion_files, name_key
from glotforge.workspace.folder import Workspace


def write_recipe(lake: ReleasedLake, workspace: Workspace, folder: Path) -> dict[str, Any]:
    """Write the language files and pip's constraints. Returns the rest, for the manifest."""
    release = lake.release
    root = workspace.root if release.name == CURRENT else workspace.root / RELEASES_FOLDER / release.name
    if release.name != CURRENT:
        entered = {n: c for n, c in release.files.items() if n.lower().startswith(("languages/", "excluded"))}
        faults = file_faults(root, entered, lake.checksums, "Restore it from a backup.")
        require_none(faults, "Nothing was exported.")
    for path in root.glob("languages/*.toml"):
        (folder / "languages").mkdir(exist_ok=True)
        shutil.copyfile(path, folder / "languages" / path.name)
    # A build such as +cpu is not on every index.
    pins = [
        f"{n}=={v.partition('+')[0]}\n"
        for n, v in release.libraries.items()
        if n not in ("python", "glotforge")
    ]
    if pins:
        (folder / "constraints.txt").write_text("".join(pins), encoding="utf-8", newline="\n")
    # Only the entries are passed on: a comment may say who asked, and why.
    lines = Exclusions(exclusion_files(root) if root.is_dir() else ()).lines
    listed = {name_key(line.name) for line in lines}
    return {
        "settings": portable_settings(release.settings, release.dumps),
        "libraries": release.libraries,
        "exclusions": [
            f"https://{line.wiki}.wikipedia.org/wiki/{quote(line.name)}" if line.wiki else line.name
            for line in lines
        ],
        "excluded_stories": {
            partition.key: [
                {key: story[key] for key in ("story_id", "split")}
                | {key: story[key] for key in ("title", "work_id") if name_key(story[key]) in listed}
                for story in stories
            ]
            for partition in release.partition_ids("stories")
            if (stories := sorted(excluded_stories(lake, str(partition.key)), key=lambda s: s["story_id"]))
        },
        "partitions": {str(p): built.model_dump() for p, built in built_partitions(lake).items()},
    }
