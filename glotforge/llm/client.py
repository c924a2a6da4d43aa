"""One way to ask any configured language model, with its answers cached in the workspace."""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Protocol

from glotforge.errors import ModelError
from glotforge.hashing import digest
from glotforge.progress import progress
from glotforge.result_cache import ResultCache
from glotforge.workspace.folder import Workspace


class Backend(Protocol):
    """An endpoint, or a model on this machine."""

    def answer(self, prompts: Sequence[str], max_tokens: int) -> Generator[dict[str, str]]:
        """Answers by prompt, a few at a time and in any order."""


class Llm:
    """A language model. Nothing is loaded or called until a prompt misses the cache."""

    def __init__(self, name: str, backend: Backend, identity: object, cache: ResultCache) -> None:
        self.name = name
        self._backend = backend
        self._identity = identity
        self._cache = cache

    def complete(self, prompts: Sequence[str], *, max_tokens: int) -> list[str]:
        """One answer for each prompt, in order. If it raises ModelError, the answers so far stay cached."""
        keys = {prompt: digest([self._identity, max_tokens, prompt]) for prompt in prompts}
        known = self._cache.get(keys.values())
        if misses := [prompt for prompt, key in keys.items() if key not in known]:
            with (
                progress(f"asking {self.name}", len(misses)) as advance,
                closing(self._backend.answer(misses, max_tokens)) as batches,
            ):
                for answers in batches:
                    results = {keys[prompt]: (text, None) for prompt, text in answers.items()}
                    self._cache.put(results)
                    known.update(results)
                    advance(len(results))
        return [known[keys[prompt]][0] for prompt in prompts]


def open_llm(workspace: Workspace, name: str) -> Llm:
    """The model of the table `[llm.models.NAME]`."""
    models = workspace.settings.llm.models
    if name not in models:
        remedy = f"Choose from {', '.join(models)}" if models else "Add an [llm.models.NAME] table"
        raise ModelError(f"glotforge.toml has no language model called {name!r}. {remedy}.")
    settings, cache = models[name], ResultCache(workspace.cache_folder / "llm.sqlite", "answers")
    if settings.url:
        from glotforge.llm.endpoint import Endpoint

        return Llm(name, Endpoint(name, settings), settings.identity, cache)
    from glotforge.llm.local import LocalModel

    files = workspace.hub.fetch(settings.model)
    return Llm(name, LocalModel(files, settings.batch_size), files.revision, cache)
