"""A Wikimedia-style mirror on loopback that can misbehave on request.

with Mirror() as mirror:
    mirror.add_legacy("enwiki", "20240101", [dump_path], page_props={12: "Q1"})
    fetch_wiki("en", mirror.settings(), data_dir)
"""

import bz2
import gzip
import hashlib
import json
import re
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from glotforge.config.download import DownloadSettings
from tests.support.loopback import LoopbackServer

CONTACT = "operator@example.org"


@dataclass(frozen=True)
class Fault:
    """How one answer goes wrong."""

    status: int | None = None
    headers: dict[str, str] = field(default_factory=dict)
    cut_after: int | None = None
    flip_byte: int | None = None
    ignore_range: bool = False
    omit_length: bool = False
    delay_seconds: float = 0


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    headers: dict[str, str]
    time: float
    query: str = ""


class Mirror(LoopbackServer):
    """Serves `files` by path, with folder listings, and records what it is asked."""

    def __init__(self):
        self.files: dict[str, bytes] = {}
        self.requests: list[Request] = []
        self.most_at_once = 0
        self._at_once = 0
        self._faults = defaultdict(deque)
        self._lock = threading.Lock()
        super().__init__(_Handler)

    def settings(self, **changes) -> DownloadSettings:
        """Settings that point at this mirror alone, and do not wait between attempts."""
        ours = dict.fromkeys(("mirror", "datasets_mirror", "opus_mirror"), self.url)
        ours |= {"contact": CONTACT, "backoff_seconds": 0}
        return DownloadSettings(**(ours | changes))

    def add_legacy(self, wiki, date, dumps, *, page_props=None, status="done") -> list[str]:
        """Publish dumps (paths or bytes, plain or bzip2; several become parts) and return their paths."""
        stem = f"{wiki}-{date}-pages-articles-multistream"
        articles = {}
        for number, dump in enumerate(dumps, start=1):
            part, pages = (number, f"-p{number}0p{number}9") if len(dumps) > 1 else ("", "")
            articles[f"{stem}{part}.xml{pages}.bz2"] = _as_bzip2(dump)
            articles[f"{stem}-index{part}.txt{pages}.bz2"] = bz2.compress(b"0:1:A title\n")
        tables = {f"{wiki}-{date}-page_props.sql.gz": gzip.compress(page_props_sql(page_props or {}))}
        folder = f"/{wiki}/{date}"
        jobs = {
            "articlesmultistreamdump": {"status": status, "files": self._publish(folder, articles)},
            "pagepropstable": {"status": "done", "files": self._publish(folder, tables)},
            "metahistorybz2dump": {"status": "waiting", "updated": ""},
        }
        self.files[f"{folder}/dumpstatus.json"] = json.dumps({"jobs": jobs, "version": "0.8"}).encode()
        return [f"{folder}/{name}" for name in articles if ".xml" in name]

    def add_export(self, wiki, date, dumps, *, finished=True) -> list[str]:
        """Publish a Content File Export. `date` is YYYYMMDD. Returns the paths of its files."""
        day = f"{date[:4]}-{date[4:6]}-{date[6:]}"
        folder = f"/other/mediawiki_content_current/{wiki}/{day}/xml/bzip2"
        files = {f"{wiki}-{day}-p{n}0p{n}9.xml.bz2": _as_bzip2(dump) for n, dump in enumerate(dumps, start=1)}
        self._publish(folder, files)
        if finished:
            lines = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
            self.files[f"{folder}/SHA256SUMS"] = "".join(lines).encode()
        return [f"{folder}/{name}" for name in files]

    def fail(self, path, *faults):
        """Spoil the next GET requests for `path`, one fault each."""
        self._faults[path].extend(faults)

    def gets(self, path) -> list[Request]:
        return [request for request in self.requests if (request.method, request.path) == ("GET", path)]

    def _publish(self, folder, files):
        self.files |= {f"{folder}/{name}": content for name, content in files.items()}
        return {
            name: {"size": len(content), "url": f"{folder}/{name}", "sha1": hashlib.sha1(content).hexdigest()}
            for name, content in files.items()
        }

    def _content(self, path):
        if not path.endswith("/"):
            return self.files.get(path)
        names = {re.match(r"[^/]*/?", file[len(path) :])[0] for file in self.files if file.startswith(path)}
        links = "".join(f'<a href="{name}">{name}</a>\n' for name in ["../", *sorted(names), "latest/"])
        return f"<html><pre>{links}</pre></html>".encode() if names else None

    def _receive(self, request) -> Fault:
        with self._lock:
            self.requests.append(request)
            faults = self._faults[request.path]
            fault = faults.popleft() if faults and request.method == "GET" else Fault()
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        time.sleep(fault.delay_seconds)
        with self._lock:
            self._at_once -= 1
        return fault


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror = self.server.owner
        path, _, query = self.path.partition("?")
        fault = mirror._receive(Request(self.command, path, dict(self.headers), time.time(), query))
        status, headers, body = self._answer(mirror._content(path), fault)
        with suppress(ConnectionError):  # A client with a page limit hangs up.
            self.send_response(status)
            if not fault.omit_length:
                self.send_header("Content-Length", str(len(body)))
            for name, value in (headers | fault.headers).items():
                self.send_header(name, value)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body[: fault.cut_after])

    do_HEAD = do_GET

    def _answer(self, content, fault):
        if fault.status or content is None:
            return fault.status or 404, {}, b""
        if (at := fault.flip_byte) is not None:
            content = content[:at] + bytes([content[at] ^ 0x55]) + content[at + 1 :]
        wanted = re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))
        if not wanted or fault.ignore_range:
            return 200, {}, content
        start = int(wanted[1])
        if start >= len(content):
            return 416, {}, b""
        return 206, {"Content-Range": f"bytes {start}-{len(content) - 1}/{len(content)}"}, content[start:]

    def log_message(self, *_):
        pass


def page_props_sql(items: dict[int, str]) -> bytes:
    """The table as mysqldump writes it, with another property beside each Wikidata id."""
    rows = (
        f"({page},'defaultsort','It\\'s',NULL),({page},'wikibase_item','{items[page]}',NULL)"
        for page in sorted(items)
    )
    insert = f"INSERT INTO `page_props` VALUES {','.join(rows)};\n" if items else ""
    return f"-- Dumping data for table `page_props`\n{insert}".encode()


def _as_bzip2(dump: Path | bytes) -> bytes:
    content = dump if isinstance(dump, bytes) else dump.read_bytes()
    return content if content.startswith(b"BZh") else bz2.compress(content)
