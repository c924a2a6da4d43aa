"""Makes and deletes releases."""

import json
import os
import re
import shutil
import sqlite3
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import tomlkit

from glotforge.catalogue import TABLES
from glotforge.config import SETTINGS_FILE
from glotforge.config.settings import Settings
from glotforge.formats.text import read_text
from glotforge.formats.toml import parse_toml
from glotforge.lake import locks
from glotforge.lake.commits import PartitionId, model_revisions
from glotforge.lake.manifest import (
    CURRENT,
    Partition,
    Pin,
    Release,
    load_release,
    manifest_path,
    release_names,
)
from glotforge.lake.store import Lake
from glotforge.publish.portable import library_versions
from glotforge.publish.verifying import require_none, table_faults
from glotforge.tasks.corpus.review_sheets import REVIEW_FOLDER
from glotforge.tasks.corpus.review_verdicts import verdict_files
from glotforge.tasks.readability.annotation.roster import Roster
from glotforge.tasks.readability.annotation.store import RatingStore
from glotforge.util.checksums import file_faults, sha256_of
from glotforge.util.errors import ConfigError, InputError, ModelError, TableError
from glotforge.util.folders import MANIFEST_FILE, RELEASES_FOLDER, replacing_file, replacing_folder
from glotforge.util.progress import notice
from glotforge.util.redaction import redacted
from glotforge.workspace.exclusions import exclusion_files
from glotforge.workspace.folder import Workspace

NOT_MADE = "No release was made."
Staleness = Mapping[PartitionId, Sequence[str]]
"""Every partition that the settings call for, and why it is not up to date."""


def describe_state(name: str, workspace: Workspace, lake: Lake, staleness: Staleness) -> Release:
    """The record of what a pinned lake holds. Languages that were taken out of the settings are left out."""
    commits = {partition: commit for partition in staleness if (commit := lake.commit(partition))}
    if not commits:
        raise TableError(f"Nothing has been built in {workspace.root}. Start with `glotforge run`.")
    return Release(
        name=name,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        glotforge=version("glotforge"),
        libraries=library_versions(),
        settings=workspace.settings.model_dump(mode="json", exclude_none=True),
        tables={asset: Pin(id=t.id, version=t.number) for asset in TABLES if (t := lake.table(asset))},
        partitions=[
            Partition(
                asset=p.asset, key=p.key, rows=c.rows, content_hash=c.content_hash, stale=[*staleness[p]]
            )
            for p, c in commits.items()
        ],
        not_built=[str(partition) for partition in staleness if partition not in commits],
        dumps=[row for p in commits if p.asset == "dumps" for row in lake.sorted_rows(p)],
        pretrained_models=(revisions := model_revisions(commits.values())),
        model_types=_model_types(workspace, revisions),
        files={path: checksum for commit in commits.values() for path, checksum in commit.artifacts.items()},
    )


def require_unused(workspace: Workspace, lake: Lake, name: str) -> None:
    """Refuse a name that not every file system can hold, or that is taken in any letter case."""
    if not re.fullmatch(r"[A-Za-z0-9]([A-Za-z0-9._-]{0,62}[A-Za-z0-9])?", name):
        raise ConfigError(
            f"{name!r} cannot name a release. Use up to 64 letters, digits, dots and dashes, as in v1.0."
        )
    if name.lower() == CURRENT:
        raise ConfigError(f"{name!r} stands for the workspace as it is now. Choose another name.")
    if taken := [other for other in release_names(lake) if other.lower() == name.lower()]:
        raise ConfigError(
            f"There is a release called {taken[0]} already, and it never changes. Use a new name."
        )
    if os.path.lexists(folder := workspace.root / RELEASES_FOLDER / name):
        raise ConfigError(f"{folder} is there already, and would be lost. Use a new name.")


def save_release(release: Release, workspace: Workspace, lake: Lake) -> Path:
    """Check the rows, copy the files and write the record of both. The caller holds the build lock."""
    require_unused(workspace, lake, release.name)
    root, folder = workspace.root, workspace.root / RELEASES_FOLDER / release.name
    require_none(table_faults(lake, [partition.id for partition in release.partitions]), NOT_MADE)
    require_none(
        file_faults(root, release.files, lake.checksums, "Make it again with `glotforge run`."), NOT_MADE
    )
    for asset in release.tables:  # An older workspace's log has no copies yet, and may not be on the disk.
        lake.mend(asset)
    entered = [*root.glob("languages/*.toml"), *verdict_files(root / REVIEW_FOLDER), *exclusion_files(root)]
    with replacing_folder(folder) as draft:
        for name in [*release.files, *(str(path.relative_to(root)) for path in entered)]:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(root / name, draft / name)
        written = read_text(root / SETTINGS_FILE)
        # Comments are left out too, since they may hold a secret that was turned off.
        (draft / SETTINGS_FILE).write_text(tomlkit.dumps(redacted(tomllib.loads(written))), encoding="utf-8")
        _copy_ratings(root, draft)
        copies = sorted(filter(Path.is_file, draft.rglob("*")))
        files = {path.relative_to(draft).as_posix(): sha256_of(path) for path in copies}
        is_as_recorded = parse_toml(written, Settings, root / SETTINGS_FILE) == workspace.settings
        if not (is_as_recorded and release.files.items() <= files.items()):
            raise TableError(f"{NOT_MADE} {SETTINGS_FILE} or a model changed meanwhile. Try again.")
        release.files = files
        record = release.to_json().encode()
        (draft / MANIFEST_FILE).write_bytes(record)
    lake.storage.write(manifest_path(release.name), record)
    return folder


def delete_release(name: str, workspace: Workspace, lake: Lake) -> None:
    """Forget a release, and delete the files that are known to be its own. A vacuum may take its rows."""
    folder = workspace.root / RELEASES_FOLDER / name
    with locks.alone(lake.folder):
        files = load_release(lake, name).files
        own = [folder / n for n in files if (folder / n).is_file() and sha256_of(folder / n) == files[n]]
        if SETTINGS_FILE not in files:  # An older record leaves these out.
            own += [folder / SETTINGS_FILE, *folder.glob("languages/*.toml")]
        for path in [*own, folder / MANIFEST_FILE]:
            path.unlink(missing_ok=True)
        lake.storage.delete(manifest_path(name))
        for path in [*sorted(folder.rglob("*"), reverse=True), folder]:
            with suppress(OSError):
                path.rmdir()
    if left := sorted(filter(Path.is_file, folder.rglob("*"))):
        notice(f"{folder} is kept, for the files that were added or changed since, such as {left[0]}.")


def unshare_weights(root: Path) -> None:
    """Older releases hard-linked their weights. The workspace gets its own, so that `cp` spares them."""
    for kept in (root / RELEASES_FOLDER).glob("*/models/**/*.safetensors"):
        own = root.joinpath(*kept.relative_to(root).parts[2:])
        if own.is_file() and own.stat().st_nlink > 1 and own.samefile(kept):
            with locks.between_builds(root / "lake"), replacing_file(own) as draft:
                shutil.copy2(own, draft)


def _model_types(workspace: Workspace, revisions: Mapping[str, str]) -> dict[str, str]:
    """Of the models that are still on this machine, at those revisions."""
    types = {}
    for name, revision in revisions.items():
        with suppress(ModelError, FileNotFoundError):
            if (found := workspace.hub.find(name)) and found.revision == revision:
                types[name] = json.loads((found.folder / "config.json").read_bytes()).get("model_type", "")
    return types


def _copy_ratings(root: Path, folder: Path) -> None:
    """Through SQLite, so that a rating that is being saved is either all there or not at all."""
    source, target = RatingStore(root).path, RatingStore(folder).path
    if not source.is_file():
        return
    target.parent.mkdir()
    try:
        with closing(sqlite3.connect(source)) as ratings, closing(sqlite3.connect(target)) as copy:
            ratings.backup(copy)
            if (state := copy.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(state.splitlines()[-1])
            _erase_withdrawn(copy, Roster(RatingStore(folder).decisions()))
    except sqlite3.Error as error:
        raise InputError(
            f"{NOT_MADE} {source} cannot be copied ({error}). Check the file and the disk."
        ) from None


def _erase_withdrawn(copy: sqlite3.Connection, roster: Roster) -> None:
    """Their ratings, and every name that they went by. The others' merges are all that is left to decide."""
    if not roster.withdrawn:
        return
    copy.create_function("is_withdrawn", 1, lambda name: roster.main_name(name) in roster.withdrawn)
    copy.executescript(
        """DELETE FROM judgements WHERE submission IN (SELECT id FROM submissions WHERE is_withdrawn(rater));
        DELETE FROM submissions WHERE is_withdrawn(rater);
        DELETE FROM decisions WHERE action != 'merge' OR is_withdrawn(rater) OR id NOT IN
            (SELECT max(id) FROM decisions WHERE action IN ('merge', 'separate') GROUP BY rater);
        VACUUM;"""  # Or they would stay in the file's free pages.
    )
