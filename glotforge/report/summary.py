"""Gathers everything that the report shows. The result is also `metrics.json`."""

from collections.abc import Sequence
from typing import Any

from glotforge.lake.commits import Address, Commit
from glotforge.lake.store import Lake
from glotforge.report.sections import SECTIONS
from glotforge.workspace.folder import Workspace


def summarise(workspace: Workspace, lake: Lake, addresses: Sequence[Address]) -> dict[str, Any]:
    """Caps and model revisions come from the commits, so they are those that the figures were made with."""
    settings = workspace.settings
    commits = {address: lake.commit(address) for address in addresses}
    built = {address: commit for address, commit in commits.items() if commit}
    fingerprints = {name: value for commit in built.values() for name, value in commit.fingerprint.items()}
    sections = {
        key: value for part in SECTIONS.values() for key, value in part.summarise(workspace, lake).items()
    }
    dumps = {row["path"] for row in sections["inputs"]}
    return {
        "profile": settings.profile,
        "seed": settings.seed,
        "model_written_data": settings.data.model_written,
        "wikis_left_out": [code for code in settings.wikis if code not in workspace.wikis],
        **sections,
        "caps": {name: value for name, value in _named(fingerprints, "setting ").items() if _is_a_cap(name)},
        "pretrained_models": _named(fingerprints, "model "),
        "data_files": {
            name: value for name, value in _named(fingerprints, "file ").items() if name not in dumps
        },
        "partitions": [
            _partition(address, commit, lake.failure(address)) for address, commit in commits.items()
        ],
    }


def _named(fingerprints: dict[str, Any], kind: str) -> dict[str, Any]:
    return {
        name.removeprefix(kind): value
        for name, value in sorted(fingerprints.items())
        if name.startswith(kind)
    }


def _is_a_cap(key: str) -> bool:
    return any(part.startswith("max_") or part in ("page_limit", "layers") for part in key.split("."))


def _partition(address: Address, commit: Commit | None, failure: str | None) -> dict[str, Any]:
    return {
        "name": str(address),
        "state": "failed" if failure else "built" if commit else "missing",
        "rows": commit.rows if commit else None,
        "content_hash": commit.content_hash if commit else None,
        "drops": commit.drops if commit else {},
        "notes": [*([failure] if failure else []), *(commit.notes if commit else [])],
    }
