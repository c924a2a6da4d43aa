"""The `openai` client, held to a model's settings: its key and no other, its rate and its waits."""

import threading
import time
from typing import Any

import openai

from glotforge.config.llm import LlmModel
from glotforge.util.errors import ModelError
from glotforge.util.waits import LONGEST_RETRY_AFTER_SECONDS, backoff, retry_after

LARGEST_REPLY_BYTES = 8 << 20
# Local servers take keys such as "x" or "none", and hiding those would mangle ordinary words.
SHORTEST_SECRET = 8


class Session(openai.OpenAI):
    """Shared by threads. A wait that the server asks for holds back all of them."""

    def __init__(self, name: str, settings: LlmModel) -> None:
        self._name, self._settings, self._key = name, settings, settings.read_key(name)
        self._turn, self._next_request = threading.Lock(), 0.0
        self.stopped = threading.Event()
        self.failure: Exception | None = None
        super().__init__(
            base_url=settings.url,
            api_key="set for each request",
            timeout=settings.timeout_seconds,
            max_retries=settings.attempts - 1,
            # With no redirects, prompts and the key go only where the user sent them.
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False, event_hooks={"request": [self._before], "response": [self._after]}
            ),
        )

    def stop(self, failure: Exception) -> None:
        """Start no further request. The first failure is the one to report."""
        self.failure = self.failure or failure
        self.stopped.set()

    def hide_key(self, text: str) -> str:
        """Servers may repeat the key."""
        return text.replace(self._key, "[key]") if len(self._key) >= SHORTEST_SECRET else text

    def explain(self, error: openai.APIError) -> ModelError:
        """One line for a failure that retries did not mend."""
        status = error.status_code if isinstance(error, openai.APIStatusError) else 0
        if status in (401, 403):  # These bodies quote part of the key.
            return self.error(f"refused the key (HTTP {status})", "Check key_variable and its value")
        said = self.hide_key(error.message.partition(" - ")[2] if status else str(error.__cause__ or error))
        for value in map(str, (self._settings.chat_template_kwargs or {}).values()):
            said = said.replace(value, "[hidden]") if len(value) >= SHORTEST_SECRET else said
        said = "".join(filter(str.isprintable, " ".join(said.split())[:200])).rstrip(".")
        cause = f"HTTP {status} {said}".strip() if status else said or "no answer"
        if status in (0, 408, 409, 425, 429) or status >= 500:
            return self.error(
                f"failed {self._settings.attempts} times in a row ({cause})", "Check the server"
            )
        return self.error(f"answered {cause}", "Check its url and model")

    def error(self, cause: str, remedy: str) -> ModelError:
        """Names the model and its address."""
        return ModelError(
            f"llm.models.{self._name} at {self._settings.url} {cause}. {remedy}, then run again: "
            "the answers so far are kept."
        )

    def _calculate_retry_timeout(self, *_: Any, **__: Any) -> float:
        return 0  # The package's waits cannot be set or interrupted, so `_before` does the waiting.

    def _before(self, request: Any) -> None:
        if failures := int(request.headers["x-stainless-retry-count"]):
            self.stopped.wait(backoff(self._settings.backoff_seconds, failures))
        with self._turn:
            while (wait := self._next_request - time.monotonic()) > 0 and not self.stopped.is_set():
                self.stopped.wait(wait)
            self._next_request = time.monotonic() + 60 / self._settings.requests_per_minute
        if self.stopped.is_set():
            raise self.error("was stopped", "Wait")
        # The package adds headers from OPENAI_* variables, which were not set for this server.
        request.headers.clear()
        request.headers.update(
            {"Host": request.url.netloc.decode(), "User-Agent": "glotforge"}
            | {"Content-Type": "application/json", "Content-Length": str(len(request.content))}
            | ({"Authorization": f"Bearer {self._key}"} if self._key else {})
        )

    def _after(self, response: Any) -> None:
        if int(response.headers.get("Content-Length", 0)) > LARGEST_REPLY_BYTES:
            raise self.error(f"sent over {LARGEST_REPLY_BYTES >> 20} MiB", "Check its url")
        if response.status_code == 429 and b"insufficient_quota" in response.read():
            raise self.error("has no credit left (insufficient_quota)", "Check the account's billing")
        if response.status_code == 425:
            response.headers["x-should-retry"] = "true"
        if response.is_error and (seconds := retry_after(response)) > 0:
            if seconds > LONGEST_RETRY_AFTER_SECONDS:
                raise self.error(f"asks us to wait {seconds / 60:,.0f} minutes", "Wait")
            self._next_request = max(self._next_request, time.monotonic() + seconds)
            # The package would give up on a wait of over two minutes.
            del response.headers["Retry-After"]
            response.headers.pop("retry-after-ms", None)
