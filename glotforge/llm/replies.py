"""What a language model sent back, and which part of it is the answer."""

from typing import NamedTuple

import regex

CUT_OFF, FILTERED, TOO_LONG, EMPTY = "cut_off", "content_filter", "prompt_too_long", "empty_answer"
# Tokens added to a task's limit, in turn, while the reply is cut off. Reasoning counts against the limit.
ROOM_TO_REASON = (0, 1_024, 4_096, 16_384)

_TAG = r"(?:think|thinking|thought|reasoning|seed:think)"
_OPENS = rf"<{_TAG}>|\[THINK\]|◁think▷|<\|channel\|>analysis|<\|channel>"
_CLOSES = rf"</{_TAG}>|\[/THINK\]|◁/think▷|<\|channel\|>final<\|message\|>|<channel\|>"
REASONING_MARK = regex.compile(rf"(?P<opens>{_OPENS})|{_CLOSES}", regex.IGNORECASE)


class Reply(NamedTuple):
    """Either text, or the reason why there is none."""

    text: str | None
    problem: str | None = None


def answer_in(text: str) -> Reply:
    """What follows the reasoning, or else precedes it. A chat template may have written the opening tag."""
    marks = list(REASONING_MARK.finditer(text))
    if marks and marks[-1]["opens"]:
        return Reply(None, CUT_OFF)
    before = text[: marks[0].start()] if marks and marks[0]["opens"] else ""
    answer = text[marks[-1].end() if marks else 0 :].strip() or before.strip()
    return Reply(answer) if answer else Reply(None, EMPTY)


def looks_finished(text: str, max_tokens: int, extra_tokens: int) -> bool:
    """For a reply that was stored without its finish reason.

    A token is at most a word or a sign, and seldom under two bytes. With `extra_tokens`, hidden reasoning may
    have used up any share of the limit.
    """
    answer = answer_in(text).text
    if answer is None or len(regex.findall(r"\w+|\S", answer)) >= 0.75 * (max_tokens + extra_tokens):
        return False
    may_reach_limit = extra_tokens > 0 or len(text.encode()) >= 2 * max_tokens
    breaks_off = len(answer) > 12 and not regex.search(r"[\p{STerm}\p{Pe}\p{Pf}\"'`*…]$", answer)
    return not (may_reach_limit and breaks_off)
