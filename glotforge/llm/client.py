"""One way to ask any configured language model, with its answers kept in the workspace."""

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Protocol

from glotforge.llm.replies import CUT_OFF, Reply, answer_in, looks_finished
from glotforge.llm.store import AnswerStore, Stored
from glotforge.util.errors import ModelError
from glotforge.util.hashing import digest
from glotforge.util.progress import notice, progress


class Backend(Protocol):
    """An endpoint, or a model on this machine."""

    is_shared: bool
    """Whether other processes ask the same server."""

    @property
    def rooms(self) -> Sequence[int]:
        """The tokens to add to the limit, in turn, while a reply is cut off."""

    def answer(self, prompts: Sequence[str], max_tokens: int, room: int) -> Generator[dict[str, Reply]]:
        """Replies by prompt, a few at a time and in any order. Only one that was finished has text."""


@dataclass(frozen=True)
class Llm:
    """A language model. Nothing is loaded or called until a prompt has no stored answer."""

    name: str
    backend: Backend
    identity: object
    extra_tokens: int
    store: AnswerStore
    drops: Counter[str]

    def complete(self, prompts: Sequence[str], *, max_tokens: int) -> list[str | None]:
        """The answers of `ask`, without the reasons for those that are None."""
        return [reply.text for reply in self.ask(prompts, max_tokens=max_tokens)]

    def ask(self, prompts: Sequence[str], *, max_tokens: int) -> list[Reply]:
        """For each prompt, the answer without its reasoning, or why there is none.

        If it raises ModelError, the answers so far are kept.
        """
        # Processes take turns at a server, so that they keep to its rate and pay for no prompt twice.
        with self.store.turn(self.name if self.backend.is_shared else None):
            return self._ask(prompts, max_tokens)

    def _ask(self, prompts: Sequence[str], max_tokens: int) -> list[Reply]:
        keys = {prompt: digest([self.identity, max_tokens, prompt]) for prompt in prompts}
        stored = {prompt: found for prompt, key in keys.items() if (found := self.store.replies.get(key))}
        answers = dict.fromkeys(keys, Reply(None, CUT_OFF)) | {
            prompt: answer_in(text)
            for prompt, (text, is_finished) in stored.items()
            if is_finished or looks_finished(text, max_tokens, self.extra_tokens)
        }
        try:
            self._fill_in(answers, keys, max_tokens)
        except ModelError as error:
            # A retired model cannot finish its old replies, and that must not cost the rest.
            if len(stored) < len(keys):
                raise
            notice(f"Stored replies that look cut off could not be asked again. {error}")
        problems = Counter(problem for prompt in prompts if (problem := answers[prompt].problem))
        for problem, count in sorted(problems.items()):
            self.drops[f"{self.name}: {problem}"] += count
            notice(f"{self.name} gave no answer to {count:,} of {len(prompts):,} prompts ({problem}).")
        return [answers[prompt] for prompt in prompts]

    def _fill_in(self, answers: dict[str, Reply], keys: Mapping[str, str], max_tokens: int) -> None:
        def unfinished() -> list[str]:
            return [prompt for prompt, answer in answers.items() if answer.problem == CUT_OFF]

        for room in self.backend.rooms if unfinished() else ():
            if not (asked := unfinished()):
                return
            label = f"asking {self.name}" + (f" again, with {room:,} more tokens" if room else "")
            with (
                progress(label, len(asked)) as advance,
                closing(self.backend.answer(asked, max_tokens, room)) as batches,
            ):
                for replies in filter(None, batches):
                    finished = {}
                    for prompt, reply in replies.items():
                        answers[prompt] = reply if reply.text is None else answer_in(reply.text)
                        if reply.text is not None and answers[prompt].problem != CUT_OFF:
                            finished[keys[prompt]] = Stored(reply.text)
                    self.store.add(finished)
                    advance(len(replies))
