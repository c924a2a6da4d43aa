"""Finds a finished dump on a Wikimedia-style mirror, and lists its files."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from pydantic import BaseModel, ValidationError

from glotforge.config.download import DownloadSettings
from glotforge.download.client import Client, NotFoundError
from glotforge.download.files import RemoteFile
from glotforge.util.errors import DownloadError
from glotforge.util.progress import notice
from glotforge.wikipedia.sources import in_page_order

EXPORTS = "other/mediawiki_content_current"
ARTICLE_JOBS = ("articlesmultistreamdump", "articlesdump")
PAGE_PROPS_JOB = "pagepropstable"
_DATE_LINK = re.compile(r"""href=["'](?:[^"']*/)?(\d{4})-?(\d\d)-?(\d\d)/?["']""")
_CHECKSUM_LINE = re.compile(r"^([0-9a-fA-F]{64})\s+\*?(?:\./)?(\S+\.xml\.bz2)\s*$", re.MULTILINE)


@dataclass(frozen=True)
class Snapshot:
    """The files of one wiki on one date. Dumps are in page order."""

    date: str
    dumps: list[RemoteFile] = field(default_factory=list)
    indexes: list[RemoteFile] = field(default_factory=list)
    page_props: list[RemoteFile] = field(default_factory=list)


class _Unfinished(Exception):
    """Says why a date cannot be taken."""


class _StatusFile(BaseModel):
    size: int | None = None
    sha1: str | None = None
    md5: str | None = None


class _StatusJob(BaseModel):
    status: str
    files: dict[str, _StatusFile] = {}


class _Status(BaseModel):
    jobs: dict[str, _StatusJob]


def find_snapshot(client: Client, wiki: str, settings: DownloadSettings) -> Snapshot:
    """The dump of the pinned date, or the newest one that is finished."""
    legacy = f"{settings.mirror}/{wiki}"
    if settings.kind == "legacy":
        return _resolve(client, legacy, settings.date, partial(_legacy, client, legacy, settings.page_props))
    exports = f"{settings.export_mirror or settings.mirror}/{EXPORTS}/{wiki}"
    snapshot = _resolve(client, exports, settings.date, partial(_export, client, exports))
    if not settings.page_props:
        return snapshot
    # Exports have no tables. Page ids never change, so the newest legacy run serves any date.
    try:
        tables = _resolve(client, legacy, "latest", partial(_tables, client, legacy))
    except DownloadError as error:
        raise DownloadError(f"{error} Exports take page_props from there, unless it is turned off.") from None
    return replace(snapshot, page_props=tables.page_props)


def _resolve(client: Client, folder: str, date: str, read: Callable[[str], Snapshot]) -> Snapshot:
    if date != "latest":
        try:
            return read(date)
        except _Unfinished as reason:
            dates = _dates(client, folder)
            problem = f"cannot be taken: {reason}" if date in dates else "is not there"
            others = ", ".join(other for other in dates if other != date)
            raise DownloadError(
                f'The dump of {date} at {folder} {problem}. Set download.date to "latest"'
                + (f" or to one of {others}." if others else ", or try another mirror.")
                + " Wikimedia keeps only its last few dumps. Name your own copy in data.dumps."
            ) from None
    passed_over: list[str] = []
    for candidate in _dates(client, folder):
        try:
            snapshot = read(candidate)
        except _Unfinished as reason:
            passed_over.append(f"{candidate}: {reason}")
            continue
        if passed_over:
            notice(
                f"Taking {candidate} from {folder}, the newest that is finished ({'; '.join(passed_over)})."
            )
        return snapshot
    reasons = "; ".join(passed_over[:3]) or "it lists no dates"
    raise DownloadError(f"{folder} has no finished dump ({reasons}). Try later, or try another mirror.")


def _dates(client: Client, folder: str) -> list[str]:
    try:
        listing = client.text(f"{folder}/")
    except NotFoundError:
        raise DownloadError(
            f"{folder}/ is not there. Check the language code, download.kind and download.mirror. "
            "If the mirror keeps other/ beside its dumps, name the folder above it in download.export_mirror."
        ) from None
    return sorted({"".join(date) for date in _DATE_LINK.findall(listing)}, reverse=True)


def _legacy(client: Client, folder: str, with_page_props: bool, date: str) -> Snapshot:
    status = _status(client, folder, date)
    files = _job_files(status, ARTICLE_JOBS, f"{folder}/{date}")
    # A large wiki has numbered parts, and the same pages once more as one file.
    files = [file for file in files if re.search(r"\d\.(?:xml|txt)", file.name)] or files
    dumps = [file for file in files if ".xml" in file.name]
    if not dumps:
        raise _Unfinished("it lists no XML file")
    page_props = _page_props(status, f"{folder}/{date}") if with_page_props else []
    return Snapshot(date, dumps, [file for file in files if "-index" in file.name], page_props)


def _tables(client: Client, folder: str, date: str) -> Snapshot:
    return Snapshot(date, page_props=_page_props(_status(client, folder, date), f"{folder}/{date}"))


def _page_props(status: _Status, folder: str) -> list[RemoteFile]:
    try:
        return _job_files(status, (PAGE_PROPS_JOB,), folder)[:1]
    except _Unfinished as reason:
        raise _Unfinished(f"{reason}, and download.page_props asks for it") from None


def _status(client: Client, folder: str, date: str) -> _Status:
    try:
        return _Status.model_validate_json(client.text(f"{folder}/{date}/dumpstatus.json"))
    except NotFoundError:
        raise _Unfinished("it has no dumpstatus.json") from None
    except ValidationError:
        raise _Unfinished("its dumpstatus.json cannot be read") from None


def _job_files(status: _Status, names: tuple[str, ...], folder: str) -> list[RemoteFile]:
    jobs = {name: status.jobs[name] for name in names if name in status.jobs}
    done = next((job for job in jobs.values() if job.status == "done" and job.files), None)
    if done is None:
        states = (f"its {name} is {job.status}" for name, job in jobs.items() if job.status != "done")
        raise _Unfinished(next(states, f"it has no {names[0]}"))
    files = []
    for name in sorted(done.files, key=in_page_order):
        file = done.files[name]
        if not (file.sha1 or file.md5):  # Sums are added a little after the job is marked as done.
            raise _Unfinished(f"{name} has no checksum yet")
        algorithm = "sha1" if file.sha1 else "md5"
        files.append(RemoteFile(_url(folder, name), file.size, algorithm, file.sha1 or file.md5))
    return files


def _export(client: Client, folder: str, date: str) -> Snapshot:
    folder = f"{folder}/{date[:4]}-{date[4:6]}-{date[6:]}/xml/bzip2"
    try:
        listing = client.text(f"{folder}/SHA256SUMS")
    except NotFoundError:
        raise _Unfinished("it is still in progress, with no SHA256SUMS yet") from None
    checksums = {name: checksum for checksum, name in _CHECKSUM_LINE.findall(listing)}
    if not checksums:
        raise _Unfinished("its SHA256SUMS lists no XML file")
    names = sorted(checksums, key=in_page_order)
    return Snapshot(date, [RemoteFile(_url(folder, name), checksum=checksums[name]) for name in names])


def _url(folder: str, name: str) -> str:
    """The name becomes a path on our disk, so a mirror may not choose just any."""
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,200}", name, flags=re.ASCII):
        raise DownloadError(f"{folder} lists {name!r:.80}, which is not a dump's name. Try another mirror.")
    return f"{folder}/{name}"
