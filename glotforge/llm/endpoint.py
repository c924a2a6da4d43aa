"""Asks an OpenAI-compatible chat endpoint, and says why a prompt got no reply."""

import json
import re
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any

import openai

from glotforge.config.llm import LlmModel
from glotforge.llm.replies import CUT_OFF, FILTERED, ROOM_TO_REASON, TOO_LONG, Reply
from glotforge.llm.session import Session
from glotforge.util.progress import notice

# Servers share no codes for what is wrong with a single prompt.
_REFUSALS = {
    CUT_OFF: r"output limit was reached",
    FILTERED: r"content.(filter|policy|management)|invalid_prompt|data_inspection|flagged",
    TOO_LONG: r"context.(length|size|window)|too.long|too many tokens|maximum (model len|number of tokens)",
}
_UNFINISHED = r"length|max_tokens|abort|error|insufficient"


class Endpoint:
    """Each prompt is one user message."""

    rooms = ROOM_TO_REASON

    def __init__(self, name: str, settings: LlmModel) -> None:
        self._name, self._settings = name, settings
        self._limit_field: str = settings.max_tokens_field
        self._options = settings.model_dump(
            include={"model", "temperature", "reasoning_effort", "chat_template_kwargs"}, exclude_none=True
        )

    def answer(self, prompts: Sequence[str], max_tokens: int, room: int) -> Generator[dict[str, Reply]]:
        """Each reply as it arrives. After a failure no request starts, and those under way are kept."""

        def ask(prompt: str) -> Reply | None:
            try:
                return None if session.stopped.is_set() else self._ask(session, prompt, max_tokens, room)
            except Exception as error:
                session.stop(error)
                return None

        session = Session(self._name, self._settings)
        with session, ThreadPoolExecutor(self._settings.concurrency) as pool:
            try:
                asked = {pool.submit(ask, prompt): prompt for prompt in prompts}
                yield from ({asked[done]: reply} for done in as_completed(asked) if (reply := done.result()))
            finally:
                session.stopped.set()
        if session.failure:
            raise session.failure

    def _ask(self, session: Session, prompt: str, max_tokens: int, room: int) -> Reply:
        options = self._options | {self._limit_field: max_tokens + self._settings.extra_tokens + room}
        request = options | {"messages": [{"role": "user", "content": prompt}]}
        try:
            body = session.post("/chat/completions", body=request, cast_to=bytes)
        except openai.APIError as error:
            status = error.status_code if isinstance(error, openai.APIStatusError) else 0
            said = str(error.body).lower()
            problem = next((name for name, words in _REFUSALS.items() if re.search(words, said)), None)
            if status == 403 and problem == FILTERED:
                return Reply(None, FILTERED)
            if status not in (400, 413, 422):
                raise session.explain(error) from None
            if not problem and self._drop_refused(options, said):
                return self._ask(session, prompt, max_tokens, room)
            if room and problem != FILTERED:  # The prompt was accepted before, so the limit is too high.
                return Reply(None, CUT_OFF)
            if problem or status == 413:
                return Reply(None, problem or TOO_LONG)
            raise session.explain(error) from None
        try:
            return _reply_in(json.loads(body)["choices"][0], session)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise session.error("did not answer with a chat completion", "Check its url") from None

    def _drop_refused(self, sent: dict[str, Any], said: str) -> bool:
        """Reasoning models want another name for the limit, and some take no temperature but their own."""
        if "max_tokens" in sent and "max_tokens" in said and re.search("(un|not )supported|instead", said):
            self._limit_field = "max_completion_tokens"
            return True
        if sent.get("temperature") in (0, 1) and "temperature" in said:
            if self._options.pop("temperature", None) == 0:
                notice(f"{self._name} refuses temperature 0, so its answers are sampled at its own default.")
            return True
        return False


def _reply_in(choice: Any, session: Session) -> Reply:
    """Fields of reasoning beside the content, and parts of reasoning within it, are not read."""
    ending = str(choice.get("finish_reason")).lower()
    if FILTERED in ending or re.search(_UNFINISHED, ending):
        return Reply(None, FILTERED if FILTERED in ending else CUT_OFF)
    content = choice["message"].get("content") or ""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    # JSON can hold half a surrogate pair, which no file can.
    return Reply(session.hide_key(content.encode(errors="replace").decode()))
