"""Asks an OpenAI-compatible chat endpoint, at a steady rate and with retries."""

import json
import os
import re
import threading
import time
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

import httpx

from glotforge.download.waits import LONGEST_RETRY_AFTER_SECONDS, PASSING_STATUSES, backoff, retry_after
from glotforge.errors import ModelError
from glotforge.llm.settings import LlmModel

LARGEST_REPLY_BYTES = 8 << 20
# Local servers take keys such as "x" or "none", and hiding those would mangle ordinary words.
SHORTEST_SECRET = 8


class _Setback(Exception):
    """A failure that may pass."""


def read_key(name: str, settings: LlmModel) -> str:
    """The key from the environment, or "" if the endpoint needs none."""
    if settings.key_variable is None:
        return ""
    key = os.environ.get(settings.key_variable, "").strip()
    if not re.fullmatch(r"[!-~]+", key):
        state = "holds characters that no key has" if key else "is not set"
        raise ModelError(
            f"The environment variable {settings.key_variable} {state}. "
            f"Set it to the key of llm.models.{name}."
        )
    return key


class Endpoint:
    """Each prompt is one user message. A wait that the server asks for holds back every thread."""

    def __init__(self, name: str, settings: LlmModel) -> None:
        self._name = name
        self._settings = settings
        self._url = f"{settings.url}/chat/completions"
        self._lock = threading.Lock()
        self._next_request = 0.0

    def answer(self, prompts: Sequence[str], max_tokens: int) -> Generator[dict[str, str]]:
        """Each answer as it arrives. After a failure no request starts, and those under way are kept."""
        key, stop = read_key(self._name, self._settings), threading.Event()
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
        failure: BaseException | None = None
        # Redirects are not followed, so prompts and the key go only where the user sent them.
        with (
            httpx.Client(headers=headers, timeout=self._settings.timeout_seconds) as http,
            ThreadPoolExecutor(self._settings.concurrency) as pool,
        ):
            try:
                asked = {pool.submit(self._ask, http, text, max_tokens, key, stop): text for text in prompts}
                for future in as_completed(asked):
                    if error := future.exception():
                        failure = failure or error
                    elif (text := future.result()) is not None:
                        yield {asked[future]: text}
            finally:
                stop.set()
        if failure:
            raise failure

    def _ask(
        self, http: httpx.Client, prompt: str, max_tokens: int, key: str, stop: threading.Event
    ) -> str | None:
        settings = self._settings
        request = {
            "model": settings.model,
            "messages": [{"role": "user", "content": prompt}],
            "temperature": settings.temperature,
            settings.max_tokens_field: max_tokens + settings.extra_tokens,
        }
        try:
            for attempt in range(1, settings.attempts + 1):
                if not self._take_turn(stop):
                    return None
                try:
                    return _hide(key, self._post(http, json.dumps(request), key))
                except (_Setback, httpx.RequestError) as error:
                    cause = _one_line(key, str(error)) or "no answer"
                if attempt < settings.attempts:
                    stop.wait(backoff(settings.backoff_seconds, attempt))
            raise self._error(f"failed {settings.attempts} times in a row ({cause})", "Check the server")
        except BaseException:
            stop.set()
            raise

    def _take_turn(self, stop: threading.Event) -> bool:
        while not stop.is_set():
            with self._lock:
                wait = self._next_request - time.monotonic()
                if wait <= 0:
                    self._next_request = time.monotonic() + 60 / self._settings.requests_per_minute
                    return True
            stop.wait(min(wait, 60))
        return False

    def _post(self, http: httpx.Client, request: str, key: str) -> str:
        body = bytearray()
        with http.stream("POST", self._url, content=request) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > LARGEST_REPLY_BYTES:
                    raise self._error(f"sent over {LARGEST_REPLY_BYTES >> 20} MiB", "Check its url")
        status = f"HTTP {response.status_code}"
        if response.status_code in (401, 403):  # These bodies quote part of the key.
            raise self._error(f"refused the key ({status})", "Check key_variable and that variable's value")
        if response.status_code in PASSING_STATUSES:
            self._keep_quiet(retry_after(response))
            raise _Setback(status)
        if response.status_code != 200:
            detail = _one_line(key, str(_field(body, "error", "message") or ""))
            raise self._error(f"answered {status} {detail}".strip(), "Check its url and model")
        message = _field(body, "choices", 0, "message")
        if not isinstance(message, dict) or not isinstance(message.get("content"), str | None):
            raise self._error("did not answer with a chat completion", "Check its url")
        # A refusal has no content. JSON can hold half a surrogate pair, which no file can.
        return (message.get("content") or "").encode(errors="replace").decode()

    def _keep_quiet(self, seconds: float) -> None:
        if seconds > LONGEST_RETRY_AFTER_SECONDS:
            raise self._error(f"asks us to wait {seconds / 60:,.0f} minutes", "Wait")
        with self._lock:
            self._next_request = max(self._next_request, time.monotonic() + seconds)

    def _error(self, cause: str, remedy: str) -> ModelError:
        return ModelError(
            f"llm.models.{self._name} at {self._url} {cause}. {remedy}, then run again: "
            "the answers so far are kept."
        )


def _field(body: bytearray, *path: str | int) -> object:
    try:
        value = json.loads(body)
        for step in path:
            value = value[step]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return value


def _hide(key: str, text: str) -> str:
    return text.replace(key, "[key]") if len(key) >= SHORTEST_SECRET else text


def _one_line(key: str, text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(_hide(key, text).split())[:200])).rstrip(".")
