"""Opens a workspace's language models."""

from collections import Counter

from glotforge.llm.client import Llm
from glotforge.llm.store import AnswerStore
from glotforge.util.errors import ModelError
from glotforge.workspace.folder import Workspace


def open_llm(workspace: Workspace, name: str, drops: Counter[str] | None = None) -> Llm:
    """The model of the table `[llm.models.NAME]`. `drops` counts the prompts with no answer, by reason."""
    models = workspace.settings.llm.models
    if name not in models:
        remedy = f"Choose from {', '.join(models)}" if models else "Add an [llm.models.NAME] table"
        raise ModelError(f"glotforge.toml has no language model called {name!r}. {remedy}.")
    settings, store = models[name], AnswerStore(workspace.root, workspace.cache_folder / "llm.sqlite")
    drops = Counter() if drops is None else drops
    if settings.url:
        from glotforge.llm.endpoint import Endpoint

        return Llm(name, Endpoint(name, settings), settings.identity, settings.extra_tokens, store, drops)
    from glotforge.llm.local import LocalModel

    files, switches = workspace.hub.fetch(settings.model), settings.chat_template_kwargs
    identity = [files.revision, switches] if switches else files.revision
    return Llm(name, LocalModel(files, settings.batch_size, switches), identity, 0, store, drops)
