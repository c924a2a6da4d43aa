"""Makes a workspace from a profile."""

import shutil
import tomllib
from pathlib import Path
from typing import Any

import tomlkit

from glotforge.config import SETTINGS_FILE
from glotforge.formats.output import open_output, taking_turns
from glotforge.util.errors import ConfigError
from glotforge.workspace.folder import require_usable_path

PROFILES = Path(__file__).with_name("profiles")
SAMPLE_DATA = Path(__file__).parents[1] / "sample"


def create_workspace(folder: str | Path, profile: str = "paper", data_dir: str | Path | None = None) -> Path:
    """Write a commented `glotforge.toml`. With `data_dir`, data comes from there and none is downloaded."""
    folder, profile = Path(folder).expanduser(), profile.lower()
    profiles = sorted(path.stem for path in PROFILES.glob("*.toml"))
    if profile not in profiles:
        raise ConfigError(f"There is no profile called {profile!r}. Choose one of {', '.join(profiles)}.")
    document: Any = tomlkit.parse((PROFILES / f"{profile}.toml").read_text(encoding="utf-8"))
    if data_dir is not None:
        _use_data_folder(document, Path(data_dir).expanduser())
    write_workspace(folder, tomlkit.dumps(document), with_sample=data_dir is None)
    return folder


def write_workspace(folder: Path, settings: str, with_sample: bool) -> None:
    """`settings` is the text of glotforge.toml. The sample data is copied only if that says it is used."""
    require_usable_path(folder.resolve())
    document = tomllib.loads(settings)
    try:
        with taking_turns(folder):
            _require_room(folder, document)
            if with_sample and document["data"].get("model_written"):
                _copy_sample_data(folder / document["data"].get("dir", "data"))
            with open_output(folder / SETTINGS_FILE) as file:
                file.write(settings)
    except OSError as error:
        raise ConfigError(f"{folder} cannot be made: {error.strerror}. Name another folder.") from None


def _require_room(folder: Path, document: Any) -> None:
    if (folder / SETTINGS_FILE).exists():
        raise ConfigError(
            f"{folder} is a workspace already. Edit its {SETTINGS_FILE}, or name another folder."
        )
    if (folder / "lake").is_dir() and (folder / "dagster").is_dir():  # A workspace that lost its settings.
        return
    tasks = sorted({experiment["task"] for experiment in document.get("experiments", {}).values()})
    reports = (f"reports/{name}" for name in ("index.html", "metrics.json", "tables"))
    for name in (*reports, *(f"models/{task}" for task in [*tasks, "markers"])):
        if (folder / name).exists():
            raise ConfigError(f"{folder} holds {name}, which a run would write over. Name another folder.")


def data_folder_named(data_dir: Path) -> Path:
    """The full path of a folder that is there."""
    if not data_dir.is_dir():
        raise ConfigError(
            f"{data_dir} is not a folder. Give --data-dir the folder that holds wikipedia/ or plots/."
        )
    return data_dir.resolve()


def _use_data_folder(document: Any, data_dir: Path) -> None:
    document["data"]["dir"] = str(data_folder_named(data_dir))
    document["data"]["download"] = False
    if "model_written" in document["data"]:
        document["data"]["model_written"] = False
    document.pop("download", None)


def _copy_sample_data(target: Path) -> None:
    """The workspace gets its own copy, so that a later release's samples do not change it."""
    if target.is_dir() and any(target.iterdir()):
        raise ConfigError(f"{target} is not empty, and the sample data would go there. Name another folder.")
    for source in filter(Path.is_file, SAMPLE_DATA.rglob("*")):
        copy = target / source.relative_to(SAMPLE_DATA)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
