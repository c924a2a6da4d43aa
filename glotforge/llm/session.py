"""The `openai` client, held to a model's settings: its key and no other, its rate and its retries."""

from typing import Any

import openai

from glotforge.config.llm import LlmModel
from glotforge.download.retries import GaveUpError, Retrier, TransientError
from glotforge.util.errors import ModelError

LARGEST_REPLY_BYTES = 8 << 20
# Local servers take keys such as "x" or "none", and hiding those would mangle ordinary words.
SHORTEST_SECRET = 8


class Session:
    """Shared by threads. tenacity does the retries, since the client's own backoff cannot be set."""

    def __init__(self, name: str, settings: LlmModel) -> None:
        self._name, self._settings, self._key = name, settings, settings.read_key(name)
        self.retrier = Retrier(settings.attempts, settings.backoff_seconds, 60 / settings.requests_per_minute)
        hooks: dict[str, list[Any]] = {"request": [self._set_headers], "response": [self._check_length]}
        self.client = openai.OpenAI(
            base_url=settings.url,
            api_key="set for each request",
            timeout=settings.timeout_seconds,
            max_retries=0,
            # With no redirects, prompts and the key go only where the user sent them.
            http_client=openai.DefaultHttpxClient(follow_redirects=False, event_hooks=hooks),
        )

    def post(self, request: dict[str, Any]) -> bytes:
        """The body of a chat completion. A status that no retry would mend is an openai.APIStatusError."""
        try:
            return self.retrier.call(lambda: self._post_once(request))
        except GaveUpError as error:
            raise self.error(str(error), "Wait or check the server") from None

    def hide_key(self, text: str) -> str:
        """Servers may repeat the key."""
        return text.replace(self._key, "[key]") if len(self._key) >= SHORTEST_SECRET else text

    def describe(self, error: openai.APIStatusError) -> str:
        """The status, and the start of what the server said, in one line without secrets."""
        said = self.hide_key(error.message.partition(" - ")[2])
        for value in map(str, (self._settings.chat_template_kwargs or {}).values()):
            said = said.replace(value, "[hidden]") if len(value) >= SHORTEST_SECRET else said
        said = "".join(filter(str.isprintable, " ".join(said.split())[:200]))
        return f"HTTP {error.status_code} {said}".rstrip(". ")

    def error(self, cause: str, remedy: str) -> ModelError:
        """Names the model and its URL."""
        return ModelError(
            f"llm.models.{self._name} at {self._settings.url} {cause}. {remedy}, then run again: "
            "the answers so far are kept."
        )

    def _post_once(self, request: dict[str, Any]) -> bytes:
        try:
            return self.client.post("/chat/completions", body=request, cast_to=bytes)
        except openai.APIConnectionError as error:
            raise TransientError(self.hide_key(str(error.__cause__ or error))[:200]) from None
        except openai.APIStatusError as error:
            if error.status_code == 429 and "insufficient_quota" in error.response.text:
                raise self.error("has no credit left (insufficient_quota)", "Check the billing") from None
            if error.status_code not in (408, 409, 425, 429) and error.status_code < 500:
                raise
            self.retrier.obey_retry_after(self._name, error.response.headers)
            raise TransientError(self.describe(error)) from None

    def _set_headers(self, request: Any) -> None:
        # The package adds headers from OPENAI_* variables, which were not set for this server.
        request.headers.clear()
        request.headers.update(
            {"Host": request.url.netloc.decode(), "User-Agent": "glotforge"}
            | {"Content-Type": "application/json", "Content-Length": str(len(request.content))}
            | ({"Authorization": f"Bearer {self._key}"} if self._key else {})
        )

    def _check_length(self, response: Any) -> None:
        if int(response.headers.get("Content-Length", 0)) > LARGEST_REPLY_BYTES:
            raise self.error(f"sent over {LARGEST_REPLY_BYTES >> 20} MiB", "Check its url")
