"""Paces and retries the requests to a server: a mirror's, or a language model's."""

import threading
import time
from collections.abc import Callable, Mapping
from email.utils import parsedate_to_datetime
from typing import TypeVar

import httpx
from tenacity import RetryError, Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from glotforge.util.progress import notice

LONGEST_BACKOFF_SECONDS = 120
LONGEST_RETRY_AFTER_SECONDS = 3_600

T = TypeVar("T")


class TransientError(Exception):
    """A failure that may pass."""


class GaveUpError(Exception):
    """Its message continues a sentence whose subject is the server."""


class Retrier:
    """Shared by threads. A wait that the server asks for holds back all of them."""

    def __init__(self, attempts: int, backoff_seconds: float, seconds_between_requests: float = 0) -> None:
        self.stopped = threading.Event()
        self._attempts, self._interval = attempts, seconds_between_requests
        self._turn, self._next_request = threading.Lock(), 0.0
        self._retrying = Retrying(
            retry=retry_if_exception_type((TransientError, httpx.RequestError)),
            stop=stop_after_attempt(attempts),
            wait=wait_exponential(backoff_seconds, LONGEST_BACKOFF_SECONDS),
            before=self._wait_for_turn,
            sleep=self._sleep,
        )

    def call(self, request: Callable[[], T]) -> T:
        """What `request` returns, once it meets no transient failure."""
        try:
            return self._retrying(request)
        except RetryError as error:
            cause = str(error.last_attempt.exception()).rstrip(".") or "no answer"
            raise GaveUpError(f"failed {self._attempts} times in a row ({cause})") from None

    def obey_retry_after(self, server: str, headers: Mapping[str, str]) -> None:
        """Start no request before the time that a response's headers name."""
        seconds = _seconds_in(headers.get("Retry-After", "").strip())
        if seconds > LONGEST_RETRY_AFTER_SECONDS:
            raise GaveUpError(f"asks us to wait {seconds / 60:,.0f} minutes")
        if seconds > 0:
            notice(f"{server} asks us to wait {seconds:.0f} s.")
            self._next_request = max(self._next_request, time.monotonic() + seconds)

    def _wait_for_turn(self, _: object) -> None:
        with self._turn:
            self._sleep(0)
            while (seconds := self._next_request - time.monotonic()) > 0:
                self._sleep(seconds)
            self._next_request = max(self._next_request, time.monotonic() + self._interval)

    def _sleep(self, seconds: float) -> None:
        if self.stopped.wait(seconds):
            raise GaveUpError("was not asked again, as the run is stopping")


def _seconds_in(value: str) -> float:
    try:
        return float(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return 0
