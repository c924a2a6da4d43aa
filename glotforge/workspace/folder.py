"""An opened workspace."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from glotforge.config import SETTINGS_FILE, language_folder
from glotforge.config.experiment import Task
from glotforge.config.names import CODE_SWITCHED, CONTROL, GOLD, SILVER, TAGGED, language_of
from glotforge.config.settings import Settings
from glotforge.formats.toml import load_toml
from glotforge.lake.commits import model_revisions
from glotforge.lake.manifest import load_release
from glotforge.lake.released import ReleasedLake
from glotforge.lake.s3 import S3Storage
from glotforge.lake.schema import TableSpec
from glotforge.lake.store import Lake
from glotforge.languages import Language, get_language, known_languages
from glotforge.models.hub import Hub
from glotforge.models.pins import PINS_FILE, Pins
from glotforge.util.checksums import Checksums
from glotforge.util.errors import ConfigError, InputError
from glotforge.util.folders import RELEASES_FOLDER, is_release, require_outside_releases, require_plain_path
from glotforge.wikipedia.sources import WikiFile, find_inputs, is_json_lines

EXPORTED_STORIES = "exported-stories"


@dataclass(frozen=True)
class Workspace:
    """The folder, and its settings as they were when it was opened."""

    root: Path
    settings: Settings
    tables: Mapping[str, TableSpec]
    released_from: Path | None = None
    """Where the folder is a release's: the workspace that made it."""

    @classmethod
    def open(cls, folder: str | Path, tables: Mapping[str, TableSpec]) -> "Workspace":
        """Read and check `glotforge.toml`."""
        root = Path(folder).expanduser().resolve()
        if not (root / SETTINGS_FILE).is_file():
            if (root / f"{SETTINGS_FILE}.txt").is_file():  # As Notepad saves it.
                raise ConfigError(f"{root} has {SETTINGS_FILE}.txt. Rename it to {SETTINGS_FILE}.")
            raise ConfigError(
                f"{root} is not a workspace: it has no {SETTINGS_FILE}. "
                "Name one with -w DIR, or make one with `glotforge init DIR`."
            )
        released_from = _workspace_of_release(Path(folder).expanduser()) if is_release(root) else None
        if released_from is None:
            require_usable_path(root)
        workspace = cls(root, load_toml(root / SETTINGS_FILE, Settings), tables, released_from)
        workspace.check_languages()
        return workspace

    @property
    def lake_folder(self) -> Path:
        """Where the tables are."""
        return self.root / "lake"

    @property
    def cache_folder(self) -> Path:
        """What can be made again. Nothing is written in a release's folder."""
        return (self.released_from or self.root) / "cache"

    @property
    def report_folder(self) -> Path:
        """Where the report is."""
        return self.root / "reports"

    @property
    def data_folder(self) -> Path:
        """Where dumps and data sets are."""
        return self.root / Path(self.settings.data.dir).expanduser()

    @cached_property
    def checksums(self) -> Checksums:
        """Hashes of input files."""
        return Checksums(self.cache_folder / "checksums")

    @cached_property
    def lake(self) -> Lake:
        """Its tables, wherever the settings put them. A release's folder has that release's, read-only."""
        if self.released_from:
            lake = Workspace.open(self.released_from, self.tables).lake
            return ReleasedLake(lake, load_release(lake, self.root.name))
        storage = S3Storage(self.settings.lake) if self.settings.lake.url else None
        return Lake(self.lake_folder, self.tables, storage, self.checksums)

    def writable_lake(self) -> Lake:
        """The lake, unless this is a release's folder."""
        if self.released_from:
            raise ConfigError(f"{self.root} is a release, which never changes. Use -w {self.released_from}.")
        return self.lake

    @cached_property
    def hub(self) -> Hub:
        """Pretrained models, at the commits that this workspace first used."""

        def in_tables() -> dict[str, str]:
            if isinstance(self.lake, ReleasedLake):
                return self.lake.release.pretrained_models
            return model_revisions(self.lake.commits().values())

        return Hub(
            self.root, self.checksums, Pins(None if self.released_from else self.root / PINS_FILE, in_tables)
        )

    def dataset_path(self, folder: str, stem: str) -> Path | None:
        """A data set's file, whatever its format and compression. `stem` may also be its whole name."""
        self.require_data_folder()
        if (named := self.data_folder / folder / stem).is_file():
            return named
        found = (self.data_folder / folder).glob(f"{stem}.*")
        return min((path for path in found if path.suffix.lower() in _SUFFIXES), default=None)

    def model_folder(self, task: Task, experiment: str) -> Path:
        """Where an experiment's trained model is."""
        return self.root / "models" / task / experiment

    def language(self, code: str) -> Language:
        """A language, or a corpus's, from the workspace's own file if it has one."""
        code = language_of(code) if code in self.settings.corpora else code
        return get_language(code, language_folder(self.root))

    def data_path(self, path: Path) -> str:
        """A file's name in tables: relative to the data folder if it is there, so that both can move."""
        return (
            path.relative_to(self.data_folder) if path.is_relative_to(self.data_folder) else path
        ).as_posix()

    def downloads_wiki(self, code: str) -> bool:
        """Whether a wiki's dumps come from the mirror."""
        is_named = code in (*self.settings.data.dumps, *self.settings.corpora)
        return self.settings.data.download and not (is_named or self.exported_stories(code))

    def exported_stories(self, code: str) -> Path | None:
        """The file that takes the place of a wiki's dumps or a corpus's documents, if there is one."""
        path = self.root / EXPORTED_STORIES / f"{code}.parquet"
        return path if path.is_file() else None

    def corpus_path(self, tag: str) -> Path:
        """The folder or file of one of the user's own corpora."""
        return self.data_folder / Path(self.settings.corpora[tag].path).expanduser()

    def wiki_files(self, code: str) -> list[WikiFile]:
        """A wiki's input files that are on this machine."""
        if stories := self.exported_stories(code):
            return [WikiFile(stories, "stories")]
        if code in self.settings.data.dumps:
            return [
                _named_file(self.root / Path(name).expanduser(), code)
                for name in self.settings.data.dumps[code]
            ]
        if self.settings.data.download:
            return find_inputs(self.data_folder, code, self.settings.download)
        self.require_data_folder()
        return find_inputs(self.data_folder, code)

    def require_data_folder(self) -> None:
        """Refuse a data folder that is gone, rather than take it for an empty one."""
        if not self.settings.data.download and not self.data_folder.is_dir():
            raise InputError(
                f"data.dir is {self.data_folder}, which is not a folder. Correct it in {SETTINGS_FILE}."
            )

    @cached_property
    def wikis(self) -> list[str]:
        """The configured wikis, less those that have no input, and then the user's own corpora."""
        return [*filter(self._has_input, self.settings.wikis), *self.settings.corpora]

    @property
    def left_out_notice(self) -> str | None:
        """Names the configured wikis that have no input."""
        left_out = [code for code in self.settings.wikis if code not in self.wikis]
        if not left_out:
            return None
        return (
            f"Left out for want of input: {', '.join(left_out)}. To include a wiki, put "
            "wikipedia/<code>wiki-*.xml[.gz|.bz2] or plots/<code>.jsonl in the data folder."
        )

    def check_languages(self) -> None:
        """Refuse codes that have no language file, naming the key that holds them."""
        settings, known = self.settings, known_languages(language_folder(self.root))
        ordering, ner = (settings.experiments_of(task) for task in ("ordering", "ner"))
        for key, codes, others in [
            ("wikis", settings.wikis, ()),
            ("targets", settings.targets, ()),
            ("corpora", map(language_of, settings.corpora), ()),
            *(
                (f"translators.{n}", (*one.sources, *one.targets), ())
                for n, one in settings.translators.items()
            ),
            ("segmentation.splitters", settings.segmentation.splitters, ()),
            *(
                (
                    f"experiments.{n}.data",
                    settings.experiments[n].data,
                    (CODE_SWITCHED, CONTROL, *settings.corpora),
                )
                for n in ordering
            ),
            *((f"experiments.{n}.data", settings.experiments[n].data, (GOLD, TAGGED, SILVER)) for n in ner),
        ]:
            for code in codes:
                if code not in (*known, *others):
                    raise ConfigError(
                        f"{self.root / SETTINGS_FILE}: {key} holds {code!r}, which has no language file. "
                        "Choose from "
                        f"{', '.join([*others, *known])}, or add languages/{code}.toml to the workspace."
                    )

    def _has_input(self, code: str) -> bool:
        if self.downloads_wiki(code):
            return True
        try:
            return any(file.kind != "page_props" for file in self.wiki_files(code))
        except InputError:  # The wiki stays, so that its `dumps` partition fails with this error.
            return True


def require_usable_path(root: Path) -> None:
    """Refuse a workspace whose writes would go astray or into a release, also through symlinks."""
    require_plain_path(root, also="?")  # Dagster's SQLite URLs end at a question mark.
    require_plain_path(root / "lake")
    for name in ("", "lake", "cache", "dagster", "reports", "review", "annotations"):
        require_outside_releases(root / name)


def _workspace_of_release(folder: Path) -> Path:
    """`releases` may be a symlink, so the path is also tried as it was written."""
    root = folder.resolve()
    for owner in (root.parent.parent, Path(os.path.normpath(folder.absolute())).parent.parent.resolve()):
        if (owner / SETTINGS_FILE).is_file() and (owner / RELEASES_FOLDER / root.name).resolve() == root:
            return owner
    raise ConfigError(
        f"{root} is a release, which never changes, and its tables are in the workspace that made it. "
        f"Name it as -w WORKSPACE/{RELEASES_FOLDER}/NAME."
    )


def _named_file(path: Path, code: str) -> WikiFile:
    if not path.is_file():
        raise InputError(
            f"data.dumps.{code} names {path}, which is not a file. Correct it in {SETTINGS_FILE}."
        )
    if "page_props" in path.name:
        return WikiFile(path, "page_props")
    return WikiFile(path, "jsonl" if is_json_lines(path) else "dump")


_SUFFIXES = (
    ".txt",
    ".conll",
    ".conllu",
    ".iob",
    ".iob2",
    ".bio",
    ".json",
    ".xlsx",
    ".csv",
    ".tsv",
    ".jsonl",
    ".gz",
    ".bz2",
    ".xz",
)
