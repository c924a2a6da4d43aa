"""A polite HTTP client: it names its operator, backs off, and resumes where a connection was cut."""

import logging
import re
import threading
import time
from collections.abc import Callable, Generator, Iterator
from functools import partial
from importlib.metadata import version
from typing import Self, TypeVar
from urllib.parse import quote

import httpx

from glotforge.config.download import DownloadSettings
from glotforge.util.errors import DownloadError
from glotforge.util.progress import notice
from glotforge.util.redaction import Url
from glotforge.util.waits import LONGEST_RETRY_AFTER_SECONDS, PASSING_STATUSES, backoff, retry_after

CONNECTIONS = 2
LARGEST_LISTING_BYTES = 32 << 20

T = TypeVar("T")

logging.getLogger("httpx").setLevel(logging.WARNING)  # It logs each address with its query.


class NotFoundError(DownloadError):
    """The server has no such file."""


class _Setback(Exception):
    """A failure that may pass."""


_SETBACKS = (_Setback, httpx.RequestError)


class Client:
    """Safe to share between threads. A wait that the server asks for holds back all of them."""

    def __init__(self, settings: DownloadSettings) -> None:
        self._settings = settings
        self._is_cancelled = threading.Event()
        self._quiet_until = 0.0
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
        self._is_cancelled.set()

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

        def ask() -> Iterator[int | None]:
            response = self._http.head(url)
            if response.status_code in (405, 501):
                yield None
                return
            self._check(url, response)
            length = response.headers.get("Content-Length", "")
            yield int(length) if length.isdecimal() else None

        return next(self._retrying(url, ask))

    def stream(self, url: str, offset: int = 0, size: int | None = None) -> Generator[bytes]:
        """The file's bytes from `offset` on, over as many connections as it takes."""

        def connect() -> Iterator[bytes]:
            nonlocal offset
            with self._http.stream(
                "GET", url, headers={"Range": f"bytes={offset}-"} if offset else {}
            ) as reply:
                if offset and reply.status_code == 416:  # Nothing is left. The checksum will judge.
                    return
                self._check(url, reply)
                position = _first_byte(reply)
                if position > offset:
                    raise _Setback("the server sent the wrong range")
                for chunk in reply.iter_raw():
                    position += len(chunk)
                    if position > offset:  # A server that ignores Range sends the start again.
                        fresh, offset = chunk[offset - position :], position
                        yield fresh
                if size is not None and offset < size and "Content-Length" not in reply.headers:
                    raise _Setback("the connection closed early")

        return self._retrying(url, connect)

    def _retrying(self, url: str, attempt: Callable[[], Iterator[T]]) -> Generator[T]:
        failures = 0
        while True:
            self._wait(self._quiet_until - time.monotonic())
            try:
                for item in attempt():
                    failures = 0
                    yield item
                    self._wait(0)
                return
            except httpx.InvalidURL as error:
                raise DownloadError(f"{url} is not a valid address ({error}). Check the mirror.") from None
            except _SETBACKS as error:
                failures += 1
                if failures >= self._settings.attempts:
                    raise DownloadError(
                        f"{url} failed {failures} times in a row: {str(error).rstrip('.') or 'no answer'}. "
                        "Check the network and the mirror, then run again."
                    ) from None
                self._wait(backoff(self._settings.backoff_seconds, failures))

    def _check(self, url: str, response: httpx.Response) -> None:
        status = f"HTTP {response.status_code} {response.reason_phrase}".strip()
        if response.status_code in (404, 410):
            raise NotFoundError(f"{url} is not there ({status}). Check the mirror, or try another.")
        if response.status_code in PASSING_STATUSES:
            self._keep_quiet(url, retry_after(response))
            raise _Setback(status)
        if response.status_code not in (200, 206):
            raise DownloadError(f"{url} was refused ({status}). Check download.contact and the mirror.")

    def _keep_quiet(self, url: str, seconds: float) -> None:
        if seconds > LONGEST_RETRY_AFTER_SECONDS:
            raise DownloadError(f"{url} asks us to wait {seconds / 60:,.0f} minutes. Run again after that.")
        if seconds > 0:
            notice(f"{url} asks us to wait {seconds:.0f} s.")
            self._quiet_until = max(self._quiet_until, time.monotonic() + seconds)

    def _wait(self, seconds: float) -> None:
        if self._is_cancelled.wait(max(seconds, 0)):
            raise DownloadError("The download was stopped. Run again to resume it.")


def _with_credentials(mirrors: list[Url], request: httpx.Request) -> httpx.Request:
    """They are added last, so that no address in a message or a receipt has them."""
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
        raise _Setback("the server did not say which range it sent")
    return int(content_range[1])
