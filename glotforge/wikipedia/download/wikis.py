"""Downloads a wiki's dump into a data folder."""

from dataclasses import replace
from pathlib import Path

from glotforge.config.download import DownloadSettings, check_download_settings
from glotforge.download.client import Client
from glotforge.download.files import RemoteFile, download_files, downloading_into
from glotforge.download.receipts import Receipt, ReceivedFile, Role
from glotforge.wikipedia.download.first_pages import download_first_page_props, download_first_pages
from glotforge.wikipedia.download.snapshots import Snapshot, find_snapshot
from glotforge.wikipedia.sources import WikiFile, find_inputs, wiki_name

_Received = tuple[Path, Role, RemoteFile]


def fetch_wiki(code: str, settings: DownloadSettings, data_dir: Path) -> list[WikiFile]:
    """Resolve the date on the mirror, download what is missing, and return the files to read."""
    check_download_settings(settings)
    wiki, folder = wiki_name(code), data_dir / "wikipedia"
    with downloading_into(data_dir), Client(settings) as client:
        snapshot = find_snapshot(client, wiki, settings)
        dated = settings.model_copy(update={"date": snapshot.date})
        if files := find_inputs(data_dir, code, dated):
            return files
        if settings.page_limit is None:
            received = _whole_wiki(client, snapshot, settings, folder, f"Downloading {wiki} {snapshot.date}")
        else:
            kind = "-export" if settings.kind == "export" else ""
            stem = folder / f"{wiki}-{snapshot.date}-first{settings.page_limit}{kind}"
            received = _start_of_wiki(client, snapshot, settings.page_limit, stem)
        Receipt(
            wiki=wiki,
            date=snapshot.date,
            kind=settings.kind,
            page_limit=settings.page_limit,
            files=[
                ReceivedFile(name=path.name, role=role, url=remote.url, size=path.stat().st_size)
                for path, role, remote in received
            ],
        ).write(folder)
        return find_inputs(data_dir, code, dated)


def _whole_wiki(
    client: Client, snapshot: Snapshot, settings: DownloadSettings, folder: Path, description: str
) -> list[_Received]:
    by_role: dict[Role, list[RemoteFile]] = {
        "dump": snapshot.dumps,
        "index": snapshot.indexes if settings.index else [],
        "page_props": snapshot.page_props,
    }
    files = [
        (folder / remote.name, role, replace(remote, size=remote.size or client.size(remote.url)))
        for role, remotes in by_role.items()
        for remote in remotes
    ]
    download_files(client, {path: remote for path, _, remote in files}, description)
    return files


def _start_of_wiki(client: Client, snapshot: Snapshot, limit: int, stem: Path) -> list[_Received]:
    dump, page_props = Path(f"{stem}.xml.bz2"), Path(f"{stem}-page_props.sql.gz")
    last_id = download_first_pages(client, snapshot.dumps, limit, dump)
    files: list[_Received] = [(dump, "dump", snapshot.dumps[0])]
    for remote in snapshot.page_props:
        download_first_page_props(client, remote, last_id, page_props)
        files.append((page_props, "page_props", remote))
    return files
