"""Makes a workspace from an export, and says what it still needs."""

import csv
import json
import shutil
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import tomlkit

from glotforge.catalogue import TABLES, open_workspace
from glotforge.config import SETTINGS_FILE
from glotforge.config.settings import Settings
from glotforge.download.catalogue import dataset_with
from glotforge.formats.output import open_output
from glotforge.formats.toml import parse_toml
from glotforge.lake.audit import content_hash, row_hash
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.models.pins import PINS_FILE
from glotforge.publish.export.reading import MANIFEST_FILE, Export
from glotforge.publish.portable import LOCAL, dotted, library_versions, portable_settings
from glotforge.tasks.corpus.documents import describe_documents
from glotforge.tasks.corpus.review_sheets import REVIEW_FOLDER
from glotforge.util.errors import GlotforgeError, InputError
from glotforge.util.folders import replacing_file
from glotforge.util.redaction import HIDDEN
from glotforge.workspace.creation import PROFILES, data_folder_named, write_workspace
from glotforge.workspace.folder import EXPORTED_STORIES, Workspace
from glotforge.workspace.provenance import UNKNOWN

_BLANK_STORY = dict.fromkeys(("title", "source", "work_id"), "") | {"sentences": [], "has_hole": False}


def workspace_from(source: Path, folder: Path, data_dir: Path | None) -> list[str]:
    """Make the workspace. Returns what a person should know before the first run, a line each."""
    export, folder = Export.open(source.expanduser()), folder.expanduser()
    manifest = export.manifest
    recorded = manifest.settings or _guessed_settings(export)
    parse_toml(_as_toml(recorded, export), Settings, export.folder / MANIFEST_FILE)
    settings = portable_settings(recorded, export.dumps)
    if data_dir is not None:
        settings["data"] |= {"dir": str(data_folder_named(data_dir.expanduser())), "download": False}
    stories = {p.key: _stories(export, p) for p in export.partitions if p.asset == "stories"}
    held_back = _held_back(settings)
    commented = "".join(f"# {line}".rstrip() + "\n" for line in tomlkit.dumps(held_back).splitlines())
    write_workspace(folder, f"{_as_toml(settings, export)}\n{commented}", with_sample=data_dir is None)
    _write_records(export, folder)
    workspace = open_workspace(folder)
    workspace.data_folder.mkdir(exist_ok=True)
    lines = list(_choose_stories(export, workspace, stories))
    if manifest.settings is None:
        lines.append(
            f"This export records no settings, so {SETTINGS_FILE} has the profile's, with its seed and "
            "languages. Ask its authors what they changed."
        )
    if names := [
        name for key, named in held_back.items() for name in (named["models"] if key == "llm" else named)
    ]:
        lines.append(
            f"These run code or call a server, so they are comments at the end of {SETTINGS_FILE} until you "
            f"have read them: {', '.join(names)}."
        )
    needs = [*_needed_settings(settings), *_needed_files(export, workspace)]
    lines += ["It still needs:", *(f"  {need}" for need in needs)] if needs else []
    return [*lines, _library_changes(export)]


def _as_toml(settings: dict[str, Any], export: Export) -> str:
    try:
        return "# Made from an export. Every default is written out.\n" + tomlkit.dumps(settings)
    except (ValueError, TypeError) as error:
        raise InputError(f"{export.folder / MANIFEST_FILE}: its settings are damaged ({error}).") from None


def _guessed_settings(export: Export) -> dict[str, Any]:
    """An older export names its profile and seed, and its tables show its languages."""
    profiles = {path.stem: path for path in PROFILES.glob("*.toml")}
    profile = profiles.get(export.manifest.profile, profiles["paper"]).read_text(encoding="utf-8")
    languages = {
        name: [p.key for p in export.partitions if p.asset == asset]
        for name, asset in (("wikis", "stories"), ("targets", "translations"))
    }
    return tomllib.loads(profile) | languages | {"seed": export.manifest.seed, "code_switching": {}}


def _held_back(settings: dict[str, Any]) -> dict[str, Any]:
    """Takes out what would run a stranger's code, or send a key from the environment to a stranger."""

    def taken(tables: dict[str, Any], is_held: Callable[[dict[str, Any]], object]) -> dict[str, Any]:
        return {name: tables.pop(name) for name in list(tables) if is_held(tables[name])}

    servers = taken(settings["llm"]["models"], lambda one: one.get("url"))
    held = {
        "experiments": taken(settings["experiments"], lambda one: one.get("entry")),
        "translators": taken(
            settings["translators"], lambda one: one.get("function") or one.get("llm") in servers
        ),
        "llm": servers and {"models": servers},
    }
    return {table: named for table, named in held.items() if named}


def _write_records(export: Export, folder: Path) -> None:
    """The language files, the models' commits and the exclusions."""
    for path in sorted(export.folder.glob("languages/*.toml")):
        with replacing_file(folder / "languages" / path.name) as draft:
            shutil.copyfile(path, draft)
    on_hub = {name: commit for name, commit in export.manifest.pretrained_models.items() if " " not in name}
    with open_output(folder / PINS_FILE) as file:
        print(json.dumps(on_hub, indent=2, sort_keys=True), file=file)
    if export.manifest.exclusions:
        with open_output(folder / "excluded.csv") as file:  # In a list, a title could pass for a comment.
            writer = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
            writer.writerows([name] for name in ("title", *export.manifest.exclusions))


def _stories(export: Export, partition: PartitionId) -> pa.Table:
    """A wiki's rows as its table had them. Excluded stories have no text, but keep their place in samples."""
    rows = list(export.rows(partition))
    if content_hash(sum(map(row_hash, rows))) != export.partitions[partition].content_hash:
        settings = export.manifest.settings or {}  # The export wrote the declared licence into the rows.
        owner = settings.get("corpora", {}).get(partition.key) or settings.get("data", {})
        declared = (UNKNOWN, owner.get("licence"))
        plain = [row | {"licence": None} if row["licence"] in declared else row for row in rows]
        rows = (
            plain
            if content_hash(sum(map(row_hash, plain))) == export.partitions[partition].content_hash
            else rows
        )
    excluded = export.manifest.excluded_stories.get(str(partition.key), []) if rows else []
    blanks: list[Row] = [_BLANK_STORY | row | {"language": partition.key} for row in excluded]
    return pa.Table.from_pylist([*rows, *blanks], TABLES["stories"].schema)


def _choose_stories(export: Export, workspace: Workspace, stories: dict[Any, pa.Table]) -> Iterator[str]:
    """Wikimedia keeps only its last few dumps, so a wiki without its files gets the export's stories."""
    rebuilt, copied = [], []
    for code in (
        code for code in (*workspace.settings.wikis, *workspace.settings.corpora) if code in stories
    ):
        files = [file for file in export.dumps if file["language"] == code]
        if files and _checksums(workspace, code) == {file["sha256"] for file in files}:
            rebuilt.append(code)
        elif len(stories[code]):
            with replacing_file(workspace.root / EXPORTED_STORIES / f"{code}.parquet") as draft:
                pq.write_table(stories[code], draft, compression="zstd")
            copied.append(code)
        elif files:
            names = ", ".join(f"{file['path']} (SHA-256 {file['sha256'][:8]})" for file in files)
            yield f"The export holds no story of {code}, so that needs {names}."
    if rebuilt:
        yield f"Built again from the very same files: {', '.join(rebuilt)}."
    if copied:
        yield (
            f"Taken from the export's stories, since their dumps are not here: {', '.join(copied)}. To build "
            f"one from the files that the data card lists, delete its file in {EXPORTED_STORIES}/."
        )
    if copied and any(part.table == "stories" for part in export.manifest.left_out):
        yield "The export left some stories out for their licence, so what is made from them will differ."


def _checksums(workspace: Workspace, code: str) -> set[str]:
    with suppress(GlotforgeError):  # They are not there.
        if code in workspace.settings.corpora:
            return {describe_documents(workspace, code)["sha256"]}
        return {workspace.checksums.of(file.path) for file in workspace.wiki_files(code)}
    return set()


def _needed_settings(settings: dict[str, Any]) -> Iterator[str]:
    for key, value in dotted(settings):
        if value == HIDDEN:
            yield f"{key}: the value, which was left out as a possible secret"
        elif LOCAL in str(value):
            yield f"{key}: the path of your copy of {PurePosixPath(str(value)).name}"


def _needed_files(export: Export, workspace: Workspace) -> Iterator[str]:
    """Whatever a partition was made from, and is neither here nor to be downloaded, by folder."""
    recorded = {
        name: str(known)
        for partition, built in export.partitions.items()
        if partition.asset
        not in ("dumps", "stories", "corpus_statistics")  # Dumps and exclusions are seen to.
        for name, known in built.fingerprint.items()
        if known != "missing" and LOCAL not in name
    }
    faults = defaultdict(list)
    for name, known in sorted(recorded.items()):
        if name.startswith("model ."):
            found = workspace.hub.find(model := name.removeprefix("model "), weights=False)
            if found is None or found.revision != known:
                yield f"the model {model}, which was a folder in the workspace"
        elif name.startswith(("file ", "workspace file ")):
            place = PurePosixPath(name.partition("file ")[2])
            is_data = name.startswith("file ")
            path = (
                workspace.dataset_path(str(place.parent), place.name) if is_data else workspace.root / place
            )
            folder = (workspace.data_folder if is_data else workspace.root) / place.parent
            is_public = is_data and dataset_with(str(place)) is not None
            if path and path.is_file():
                if workspace.checksums.of(path) != known:
                    faults[folder, "yours differ"].append(place.name)
            elif place.parent.name != REVIEW_FOLDER and not (is_public and workspace.settings.data.download):
                faults[folder, "data.download = true gets them" if is_public else ""].append(place.name)
    for (folder, remark), names in faults.items():
        yield f"in {folder}: {', '.join(names)}" + (f" ({remark})" if remark else "")


def _library_changes(export: Export) -> str:
    then, now = {"glotforge": export.manifest.glotforge} | export.manifest.libraries, library_versions()
    changed = [
        f"{name} {known} -> {now.get(name, 'none')}" for name, known in then.items() if known != now.get(name)
    ]
    if not export.manifest.libraries:
        return " ".join(["The export records no library versions.", *changed])
    if not changed:
        return "Python and the libraries have the export's versions."
    return f"Other versions: {', '.join(changed)}. pip's -c takes the export's constraints.txt."
