"""Every settings class: what `glotforge.toml` can say."""

from pathlib import Path

SETTINGS_FILE = "glotforge.toml"


def language_folder(folder: str | Path) -> Path | None:
    """Where a workspace keeps its own language files, or None if `folder` is no workspace."""
    root = Path(folder).expanduser()
    return root / "languages" if (root / SETTINGS_FILE).is_file() else None
