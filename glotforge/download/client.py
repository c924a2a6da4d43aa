"""A polite HTTP client: it names its operator, backs off, and resumes where a connection was cut."""

import logging
import re
from collections.abc import Callable, Generator
from functools import partial
from importlib.metadata import version
from typing import Self, TypeVar
from urllib.parse import quote

import httpx

from glotforge.config.download import DownloadSettings
from glotforge.download.retries import GaveUpError, Retrier, TransientError
from glotforge.util.errors import DownloadError
from glotforge.util.redaction import Url

CONNECTIONS = 2
LARGEST_LISTING_BYTES = 32 << 20
TRANSIENT_STATUSES = (408, 425, 429, 500, 502, 503, 504)

T = TypeVar("T")

logging.getLogger("httpx").setLevel(logging.WARNING)  # It logs each URL with its query.


class NotFoundError(DownloadError):
    """The server has no such file."""


class Client:
    """Safe to share between threads."""

    def __init__(self, settings: DownloadSettings) -> None:
        self._retrier = Retrier(settings.attempts, settings.backoff_seconds)
        contact = f" ({quote(settings.contact, safe='@:/ <>+;,=?&~')})" if settings.contact else ""
        self._http = httpx.Client(
            # Offsets and checksums refer to the file's own bytes, so it must not be encoded in transit.
            headers={
                "User-Agent": f"glotforge/{version('glotforge')}{contact}",
                "Accept-Encoding": "identity",
            },
            limits=httpx.Limits(max_connections=CONNECTIONS),
            timeout=settings.timeout_seconds,
            follow_redirects=True,
            auth=partial(_with_credentials, settings.mirrors),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def cancel(self) -> None:
        """Make every transfer and wait end soon."""
        self._retrier.stopped.set()

    def text(self, url: str) -> str:
        """A listing or a manifest."""
        content = bytearray()
        for chunk in self.stream(url):
            content += chunk
            if len(content) > LARGEST_LISTING_BYTES:
                raise DownloadError(f"{url} is too large to be a listing. Check download.mirror.")
        return content.decode(errors="replace")

    def size(self, url: str) -> int | None:
        """A file's length, if the server tells it."""

        def ask() -> int | None:
            response = self._http.head(url)
            if response.status_code in (405, 501):
                return None
            self._check(url, response)
            length = response.headers.get("Content-Length", "")
            return int(length) if length.isdecimal() else None

        return self._retrying(url, ask)

    def stream(self, url: str, offset: int = 0, size: int | None = None) -> Generator[bytes]:
        """The file's bytes from `offset` on, over as many connections as it takes."""
        connection = self._connect(url, offset, size)

        def read() -> bytes:
            nonlocal connection
            try:
                return next(connection, b"")
            except Exception:
                connection = self._connect(url, offset, size)
                raise

        try:
            while chunk := self._retrying(url, read):  # Each chunk has its own attempts.
                offset += len(chunk)
                yield chunk
        finally:
            connection.close()

    def _connect(self, url: str, offset: int, size: int | None) -> Generator[bytes]:
        with self._http.stream("GET", url, headers={"Range": f"bytes={offset}-"} if offset else {}) as reply:
            if offset and reply.status_code == 416:  # Nothing is left. The checksum will judge.
                return
            self._check(url, reply)
            position = _first_byte(reply)
            if position > offset:
                raise TransientError("the server sent the wrong range")
            for chunk in reply.iter_raw():
                # A server that ignores Range sends the start again.
                if fresh := chunk[max(offset - position, 0) :]:
                    yield fresh
                position += len(chunk)
            if size is not None and position < size and "Content-Length" not in reply.headers:
                raise TransientError("the connection closed early")

    def _retrying(self, url: str, request: Callable[[], T]) -> T:
        try:
            return self._retrier.call(request)
        except httpx.InvalidURL as error:
            raise DownloadError(f"{url} is not a valid URL ({error}). Check the mirror.") from None
        except GaveUpError as error:
            raise DownloadError(f"{url} {error}. Check the network and mirror, or run again later.") from None

    def _check(self, url: str, response: httpx.Response) -> None:
        status = f"HTTP {response.status_code} {response.reason_phrase}".strip()
        if response.status_code in (404, 410):
            raise NotFoundError(f"{url} is not there ({status}). Check the mirror, or try another.")
        if response.status_code in TRANSIENT_STATUSES:
            self._retrier.obey_retry_after(url, response.headers)
            raise TransientError(status)
        if response.status_code not in (200, 206):
            raise DownloadError(f"{url} was refused ({status}). Check download.contact and the mirror.")


def _with_credentials(mirrors: list[Url], request: httpx.Request) -> httpx.Request:
    """They are added last, so that no URL in a message or a receipt has them."""
    asked = str(request.url)
    serving = (m for m in mirrors if m != m.in_full.rstrip("/") and asked.startswith(f"{httpx.URL(m)}/"))
    if mirror := max(serving, key=len, default=None):
        secret = httpx.URL(mirror.in_full)
        if secret.query:
            request.url = request.url.copy_with(query=secret.query)
        if secret.userinfo:
            return next(httpx.BasicAuth(secret.username, secret.password).auth_flow(request))
    return request


def _first_byte(response: httpx.Response) -> int:
    if response.status_code == 200:
        return 0
    content_range = re.match(r"bytes (\d+)-", response.headers.get("Content-Range", ""))
    if content_range is None:
        raise TransientError("the server did not say which range it sent")
    return int(content_range[1])
