"""The import path of the processes that we start: this very glotforge, and never the user's folder."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]


def worker_environment(scratch: Path) -> dict[str, str]:
    """Variables for a Python worker on this machine. `scratch` is an empty folder that outlives it."""
    # A link exposes the package without its parent, which may be the user's folder.
    library = scratch / "library"
    library.mkdir()
    (library / PACKAGE.name).symlink_to(PACKAGE, target_is_directory=True)
    inherited = (Path(entry).resolve() for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep))
    folders = [library, *(folder for folder in inherited if folder != Path.cwd())]
    return {
        "PYTHONPATH": os.pathsep.join(map(str, folders)),
        "PYTHONSAFEPATH": "1",
        # There is a worker for each core already.
        "OMP_NUM_THREADS": "1",
    }
