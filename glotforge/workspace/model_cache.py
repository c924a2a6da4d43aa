"""Opens a workspace's models, each once. PyTorch is imported only when one is needed."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from glotforge.config.experiment import Task
from glotforge.lake.commits import Commit, PartitionId
from glotforge.llm.client import Llm
from glotforge.llm.store import AnswerStore
from glotforge.translation.directions import TranslationModel
from glotforge.util.checksums import file_faults
from glotforge.util.errors import ModelError
from glotforge.workspace.folder import Workspace

if TYPE_CHECKING:
    from glotforge.translation.translator import Translator

Model = TypeVar("Model")


class ModelCache:
    """The translator and the trained models. Where `name` is None, the task's default is meant."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._kept: dict[object, Any] = {}

    def kept(self, key: object, load: Callable[[], Model]) -> Model:
        """What `load` gives, which is called only the first time that `key` is asked for."""
        if key not in self._kept:
            self._kept[key] = load()
        return self._kept[key]

    @cached_property
    def translator(self) -> "Translator":
        """The configured translator."""
        from glotforge.translation.translator import Translator

        settings = self.workspace.settings.translation
        files = TranslationModel.fetch(self.workspace.hub, settings)
        return Translator(files, settings.beam_size, self.workspace.cache_folder)

    def trained(self, task: Task, name: str | None) -> Path:
        """The folder of a trained model, or an error that says how to get one."""
        settings = self.workspace.settings
        names = settings.experiments_of(task)
        if not names:
            raise ModelError(f"glotforge.toml has no {task} experiment. Add an [experiments.NAME] table.")
        name = name or settings.default_experiment(task)
        if name is None or name not in names:
            raise ModelError(
                f"There is no {task} experiment called {name!r}. Choose from {', '.join(names)}."
            )
        commit = self.workspace.lake.commit(PartitionId(f"{task}_model", name))
        if commit is not None and not commit.rows:
            raise ModelError(f"The {task} model {name!r} was not trained. {' '.join(commit.notes)}")
        folder = self.workspace.model_folder(task, name)
        if commit is None or not folder.is_dir():
            raise ModelError(
                f"The {task} model {name!r} has not been trained yet. "
                f"Train it with `glotforge run -w {self.workspace.root} --select {task}_model`."
            )
        self.require_intact(commit)
        return folder

    def require_intact(self, commit: Commit) -> None:
        """Refuse a trained model whose files are not those that were committed."""
        root, checksums = self.workspace.root, self.workspace.checksums
        rebuild = f"Train it again with `glotforge run -w {root}`."
        remedy = "Restore it from a backup." if self.workspace.released_from else rebuild
        if ("intact", *commit.artifacts.items()) not in self._kept:
            if fault := next(file_faults(root, commit.artifacts, checksums, remedy), None):
                raise ModelError(fault)
            self._kept["intact", *commit.artifacts.items()] = True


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
