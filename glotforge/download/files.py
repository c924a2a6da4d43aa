"""Puts remote files on disk. A file gets its own name only once it is whole and verified."""

import hashlib
import shutil
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from tenacity import retry, retry_if_exception_type, stop_after_attempt

from glotforge.download.client import CONNECTIONS, Client
from glotforge.util.errors import DownloadError
from glotforge.util.progress import notice, progress

# Each try may be gigabytes, so wrong bytes get fewer of them than a cut connection does.
TRIES_FOR_WRONG_BYTES = 3
SPARE_DISK_BYTES = 64 << 20


class WrongBytesError(DownloadError):
    """What arrived is not the file."""

    def __init__(self, url: str, fault: str) -> None:
        super().__init__(
            f"{url} {fault} in {TRIES_FOR_WRONG_BYTES} downloads. "
            "The server's copy is damaged or has changed: try another mirror."
        )


retry_wrong_bytes = retry(
    retry=retry_if_exception_type(WrongBytesError),
    stop=stop_after_attempt(TRIES_FOR_WRONG_BYTES),
    reraise=True,
)


@dataclass(frozen=True)
class RemoteFile:
    """A file's URL, and what its publisher says of it."""

    url: str
    size: int | None = None
    algorithm: str = "sha256"
    checksum: str | None = None

    @property
    def name(self) -> str:
        """The last part of the URL."""
        return self.url.rpartition("/")[2]


@contextmanager
def downloading_into(data_dir: Path, lock_name: str = ".download.lock") -> Iterator[None]:
    """Hold a lock in the folder, so that parallel runs keep to two connections to a mirror between them."""
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        lock = FileLock(data_dir / lock_name)
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            notice(f"Waiting for another download into {data_dir}.")
            held = lock.acquire()
        with held:
            yield
    except OSError as error:
        raise DownloadError(
            f"{error.filename or data_dir} cannot be written: {error.strerror}. "
            "Free some space or mend the permissions, then run again."
        ) from None


def check_free_disk(folder: Path, needed: int) -> None:
    """Refuse now what would fail hours later."""
    folder.mkdir(parents=True, exist_ok=True)
    free = shutil.disk_usage(folder).free
    if needed and needed + SPARE_DISK_BYTES > free:
        raise DownloadError(
            f"The download needs {(needed + SPARE_DISK_BYTES) / 1e9:,.2f} GB and {folder} has "
            f"{free / 1e9:,.2f} GB free. Free some space, or set download.page_limit."
        )


def download_files(client: Client, files: Mapping[Path, RemoteFile], description: str) -> None:
    """Fetch those of `files` that are missing or wrong, two at a time."""
    missing = {path: remote for path, remote in files.items() if not _is_right(path, remote)}
    if not missing:
        return
    total = sum(max((remote.size or 0) - _size(part_path(path)), 0) for path, remote in missing.items())
    check_free_disk(next(iter(missing)).parent, total)
    with progress(description, total or None) as advance, ThreadPoolExecutor(CONNECTIONS) as threads:
        jobs = [threads.submit(_download, client, *item, advance) for item in missing.items()]
        try:
            for job in as_completed(jobs):
                job.result()
        except BaseException:  # Ctrl-C too: the other connection would otherwise run to its end.
            client.cancel()
            raise


def part_path(path: Path) -> Path:
    """Where a file grows until it is verified."""
    return path.with_name(f"{path.name}.part")


@retry_wrong_bytes
def _download(client: Client, path: Path, remote: RemoteFile, advance: Callable[[float], None]) -> None:
    part = part_path(path)
    part.parent.mkdir(parents=True, exist_ok=True)
    if remote.checksum is None:  # Nothing would show that an earlier run's bytes are from this same file.
        part.unlink(missing_ok=True)
    _append(client, part, remote, advance)
    if not _is_right(part, remote):
        advance(-_size(part))
        part.unlink()
        measure = f"{remote.algorithm} checksum" if remote.checksum else "size"
        raise WrongBytesError(remote.url, f"did not match its {measure}")
    part.replace(path)


def _append(client: Client, part: Path, remote: RemoteFile, advance: Callable[[float], None]) -> None:
    with part.open("ab") as file:
        if remote.size is not None and file.tell() >= remote.size:
            return
        with closing(client.stream(remote.url, file.tell(), remote.size)) as chunks:
            for chunk in chunks:
                advance(file.write(chunk))
                if remote.size is not None and file.tell() > remote.size:
                    return


def _is_right(path: Path, remote: RemoteFile) -> bool:
    if not path.is_file() or remote.size not in (None, _size(path)):
        return False
    if remote.checksum is None:
        return True
    with path.open("rb") as file:
        return hashlib.file_digest(file, remote.algorithm).hexdigest() == remote.checksum.lower()


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
