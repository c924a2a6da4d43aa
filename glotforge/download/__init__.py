"""Fetches dumps and public data sets, verified and resumable."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from glotforge.download.catalogue import DATASETS
    from glotforge.download.datasets import fetch_dataset
    from glotforge.download.settings import DownloadSettings, check_download_settings
    from glotforge.download.sizes import approximate_dump_bytes
    from glotforge.download.wikis import fetch_wiki

__all__ = [
    "DATASETS",
    "DownloadSettings",
    "approximate_dump_bytes",
    "check_download_settings",
    "fetch_dataset",
    "fetch_wiki",
]

_MODULES = {
    "DATASETS": "catalogue",
    "DownloadSettings": "settings",
    "approximate_dump_bytes": "sizes",
    "check_download_settings": "settings",
    "fetch_dataset": "datasets",
    "fetch_wiki": "wikis",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that reading the settings does not load an HTTP client."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
