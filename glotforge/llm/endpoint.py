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
    is_shared = True

    def __init__(self, name: str, settings: LlmModel) -> None:
        self._name, self._settings = name, settings
        self._limit_field: str = settings.max_tokens_field
        self._options = settings.model_dump(
            include={"model", "temperature", "reasoning_effort", "chat_template_kwargs"}, exclude_none=True
        )

    def answer(self, prompts: Sequence[str], max_tokens: int, room: int) -> Generator[dict[str, Reply]]:
        """Each reply as it arrives. After a failure no request starts, and those under way are kept."""
        session, failures = Session(self._name, self._settings), list[Exception]()

        def ask(prompt: str) -> dict[str, Reply]:
            try:
                return {} if failures else {prompt: self._ask(session, prompt, max_tokens, room)}
            except Exception as error:
                failures.append(error)
                session.retrier.stopped.set()
                return {}

        with session.client, ThreadPoolExecutor(self._settings.concurrency) as pool:
            try:
                yield from (done.result() for done in as_completed([pool.submit(ask, p) for p in prompts]))
            finally:
                session.retrier.stopped.set()
        if failures:
            raise failures[0]

    def _ask(self, session: Session, prompt: str, max_tokens: int, room: int) -> Reply:
        options = self._options | {self._limit_field: max_tokens + self._settings.extra_tokens + room}
        try:
            body = session.post(options | {"messages": [{"role": "user", "content": prompt}]})
        except openai.APIStatusError as error:
            status, said = error.status_code, str(error.body).lower()
            problem = next((name for name, words in _REFUSALS.items() if re.search(words, said)), None)
            if problem == FILTERED and status in (400, 403, 413, 422):
                return Reply(None, FILTERED)
            if status in (401, 403):  # These bodies quote part of the key.
                raise session.error(f"refused the key (HTTP {status})", "Check key_variable") from None
            if status in (400, 413, 422):
                if not problem and self._drop_refused(options, said):
                    return self._ask(session, prompt, max_tokens, room)
                if room:  # The prompt was accepted before, so the limit is too high.
                    return Reply(None, CUT_OFF)
                if problem or status == 413:
                    return Reply(None, problem or TOO_LONG)
            raise session.error(f"answered {session.describe(error)}", "Check its url and model") from None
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
