"""Opens a workspace's models, each once. PyTorch is imported only when one is needed."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from platformdirs import user_cache_path
from safetensors import SafetensorError

from glotforge.config.experiment import Task
from glotforge.config.settings import Settings
from glotforge.config.translation import TranslatorSettings
from glotforge.lake.commits import Commit, PartitionId
from glotforge.lake.schema import TableSpec
from glotforge.llm.client import Llm
from glotforge.llm.store import AnswerStore
from glotforge.models.hub import Hub
from glotforge.translation.directions import TranslationModel
from glotforge.util.checksums import file_faults
from glotforge.util.errors import ModelError
from glotforge.workspace.folder import Workspace

if TYPE_CHECKING:
    from glotforge.translation.translator import Translator

Model = TypeVar("Model")
EXPERIMENT_FILE = "experiment.json"
_UNTRAINED = {
    "ner": "a published tagger, such as dslim/bert-base-NER, or ",
    "readability": "a formula, such as length or flesch, a published rater, or ",
}


class NoWorkspace(Workspace):
    """Stands in where there is none: default settings, no experiments, and the user's cache folder."""

    @classmethod
    def of(cls, tables: Mapping[str, TableSpec]) -> Self:
        """Nothing is written until there is something to cache."""
        return cls(user_cache_path("glotforge"), Settings(wikis=()), tables)

    @property
    def cache_folder(self) -> Path:
        return self.root

    @cached_property
    def hub(self) -> Hub:
        """With no results to keep the same, no commit is pinned."""
        return Hub(Path.cwd(), self.checksums)


def pretrained_name(name: str | Path) -> str:
    """For the hub. A folder in an argument is relative to where the user is, not to the workspace."""
    folder = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib raises for an unknown user)
    return str(folder.resolve() if isinstance(name, Path) or folder.is_dir() else name)


def trained_as(folder: Path, task: Task) -> dict[str, Any]:
    """The settings that glotforge trained a folder's model with. It must be a model for `task`."""
    with explained_damage(folder):
        experiment = json.loads((folder / EXPERIMENT_FILE).read_bytes())
        if experiment["task"] != task:
            raise ModelError(f"The model in {folder} is for {experiment['task']}, not {task}. Name another.")
    return experiment


@contextmanager
def explained_damage(folder: Path) -> Iterator[None]:
    """For reading a model's folder. Outside its workspace, no checksum tells that the copy is whole."""
    try:
        yield
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        cause = f"{type(error).__name__}: {error}"
        raise ModelError(f"The model in {folder} is damaged ({cause}). Copy or train it again.") from error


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

    def translation_model(self, chosen: TranslatorSettings) -> "Translator":
        """A local translator. `workspace.translators` opens those of any kind."""
        from glotforge.translation.translator import Translator

        def load() -> Translator:
            files = TranslationModel.fetch(self.workspace.hub, chosen)
            return Translator(files, chosen.beam_size, self.workspace.cache_folder)

        return self.kept(("translator", chosen.model, chosen.tokenizer, chosen.beam_size), load)

    def chosen(self, task: Task, model: str | Path | None, *, published: bool = False) -> Path:
        """The folder of what a user names: an experiment, or else a trained model's folder, wherever it is.

        With `published`, any checkpoint will do too, in a folder or on the hub.
        """
        names = self.workspace.settings.experiments_of(task)
        if model in names or (names and not model):
            return self.trained(task, str(model) if model else None)
        if model:
            name = pretrained_name(model)
            if Path(name, EXPERIMENT_FILE).is_file():
                trained_as(Path(name), task)
                return Path(name)
            if published and "/" in name:
                return self.workspace.hub.fetch(name).folder
        raise self.lacking(task, model)

    def lacking(self, task: Task, model: str | Path | None) -> ModelError:
        """The error for a model that is not there, or not named, which says how to get one."""
        fault = f"There is no {task} experiment" + (f" called {str(model)!r}" if model else "")
        fault += f", nor a folder of that name with a trained model's {EXPERIMENT_FILE}" if model else ""
        if names := self.workspace.settings.usable_experiments(task):
            return ModelError(f"{fault}. Choose from {', '.join(names)}, or name a model's folder.")
        training = (
            f"run `glotforge init DIR`, then `glotforge run -w DIR --select {task}_model`, and add -w DIR"
            if isinstance(self.workspace, NoWorkspace)
            else "add an [experiments.NAME] table to glotforge.toml"
        )
        return ModelError(
            f"{fault}. With --model, name {_UNTRAINED.get(task, '')}the folder of a trained model. "
            f"To train one, {training}."
        )

    def trained(self, task: Task, name: str | None) -> Path:
        """The folder of a trained model, or an error that says how to get one."""
        settings = self.workspace.settings
        names = settings.experiments_of(task)
        if not names:
            raise ModelError(f"glotforge.toml has no {task} experiment. Add an [experiments.NAME] table.")
        if not (name := name or settings.default_experiment(task)):
            raise self.lacking(task, None)
        if name not in names:
            raise ModelError(
                f"There is no {task} experiment called {name!r}. Choose from {', '.join(names)}."
            )
        if settings.experiments[name].is_scored_only:
            raise ModelError(
                f"The experiment {name!r} is only scored, and has no model here. "
                "Name another, or a model's folder or checkpoint."
            )
        name = settings.first_run(name)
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
    from glotforge.models.device import precision_key

    files, switches = workspace.hub.fetch(settings.model), settings.chat_template_kwargs
    identity: object = [files.revision, switches] if switches else files.revision
    model = LocalModel(files, settings.batch_size, switches)
    if precision := precision_key(model.dtype):
        identity = [identity, *precision]
    return Llm(name, model, identity, 0, store, drops)
