"""The environment variables of the processes that an engine starts."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A file such as random.py in the user's folder must not stand in for a module.
SAFE_PATH = {"PYTHONSAFEPATH": "1"}
# There is a worker for each core already.
ONE_THREAD = {"OMP_NUM_THREADS": "1"}
# Decoding a bzip2 block jumps at random through a table of 3.6 MB, which glibc would map afresh for each
# block, in small pages. These keep it on the heap, in huge pages. Other C libraries ignore the variable.
ALLOCATOR = {
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"
    f":glibc.malloc.mmap_threshold={32 << 20}:glibc.malloc.trim_threshold={64 << 20}"
}
_EXPORTING = threading.RLock()


def python_path(scratch: Path) -> str:
    """A PYTHONPATH with this very glotforge, and never the user's folder. `scratch` must outlive its use."""
    # A link exposes the package without its parent, which may be the user's folder.
    library = scratch / "library"
    library.mkdir()
    (library / PACKAGE.name).symlink_to(PACKAGE, target_is_directory=True)
    inherited = (Path(entry).resolve() for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return os.pathsep.join(map(str, [library, *(folder for folder in inherited if folder != Path.cwd())]))


@contextmanager
def exported(variables: dict[str, str]) -> Iterator[None]:
    """For libraries that start a process with this one's environment, and take no other."""
    with _EXPORTING:  # Several threads start workers, and there is one environment.
        before = {name: os.environ[name] for name in variables if name in os.environ}
        os.environ.update(variables)
        try:
            yield
        finally:
            for name in variables:
                del os.environ[name]
            os.environ.update(before)
