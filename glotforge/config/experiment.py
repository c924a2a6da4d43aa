"""The settings of an experiment: a task, an architecture, an encoder and training data."""

from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from glotforge.formats.toml import Section
from glotforge.util.user_code import split_reference

Task = Literal["ordering", "ner", "readability", "simplification"]
TASKS: tuple[Task, ...] = get_args(Task)
PREDICTIONS, PYTHON, PUBLISHED = GIVEN = ("predictions", "python", "published")
"""The architectures of a system that was made elsewhere: a file of answers, a function, a checkpoint."""
SEED_MARK = ".seed"
"""Parts a run's experiment from its seed. No experiment's name has a dot."""
MAX_SEEDS = 100
_KEYS_OF_ANY_SYSTEM = ("task", "architecture", "data", "default")
_KEYS_OF_GIVEN = {
    PREDICTIONS: ("path", "seeds"),
    PYTHON: ("entry", "seeds"),
    PUBLISHED: ("encoder", "prompt"),
}

Seed = Annotated[int, Field(ge=0, lt=2**32)]


def experiment_name(run: str) -> str:
    """The experiment of a run, which is one seed of it: `NAME` or `NAME.seed2`."""
    return run.partition(SEED_MARK)[0]


def seed_of(run: str, usual: int) -> int:
    """A run's training seed. `usual` is the workspace's, which a run's name leaves out."""
    return int(run.partition(SEED_MARK)[2] or usual)


class Experiment(Section):
    """One model to train and test. Each task adds its architectures and its own keys."""

    ARCHITECTURES: ClassVar[tuple[str, ...]] = ()
    TESTING_KEYS: ClassVar[tuple[str, ...]] = ()
    """The keys that say where it is tested. They do not change its model."""

    task: Task
    architecture: str
    encoder: str = ""
    """The pretrained model. For `published`, the fine-tuned checkpoint."""
    data: tuple[str, ...] = ()
    """What it is trained on. For a system that was made elsewhere, what it was trained on, if known."""
    path: str | None = None
    """For `predictions`: the file, relative to the workspace. With `seeds`, it holds `{seed}`."""
    entry: str | None = None
    """For `python`: `file.py:function`, relative to the workspace."""
    seeds: tuple[Seed, ...] | None = Field(default=None, min_length=1, max_length=MAX_SEEDS)
    """Train once with each, on the same data. Unset means once, with the workspace's `seed`."""
    default: bool = False
    max_examples: dict[str, NonNegativeInt] = Field(default_factory=dict)
    """Caps by source, as in `{ gold = 4000 }`. A cap on `silver` holds for each target."""
    max_validation: PositiveInt | None = None
    layers: PositiveInt | None = None
    """Keep only the encoder's first layers."""
    epochs: PositiveInt = 3
    batch_size: PositiveInt = 16
    learning_rate: PositiveFloat = 3e-5
    dropout: float | None = Field(default=None, ge=0, lt=1)
    validations: PositiveInt = 3
    """How often fine-tuning validates. The best weights are kept."""

    @property
    def pretrained(self) -> list[str]:
        """The models that it starts from."""
        return [self.encoder] if self.encoder else []

    @property
    def is_scored_only(self) -> bool:
        """Whether it is only tested, and leaves no model that a command or another stage could use."""
        return self.architecture in GIVEN and self.architecture not in self.ARCHITECTURES

    @property
    def is_trained(self) -> bool:
        """Whether glotforge fits it to `data`."""
        return self.architecture not in GIVEN

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        known = dict.fromkeys([*self.ARCHITECTURES, *GIVEN])
        if self.architecture not in known:
            raise ValueError(f"architecture is {self.architecture!r}. Choose from {', '.join(known)}.")
        if len(set(self.data)) < len(self.data):
            raise ValueError("data names a source twice. Name each once.")
        for source in self.max_examples:
            if source not in self.data:
                raise ValueError(f"max_examples.{source} is not in data. Add it there, or remove the cap.")
        if self.seeds and len(set(self.seeds)) < len(self.seeds):
            raise ValueError("seeds names a seed twice. Name each once.")
        return self

    @model_validator(mode="after")
    def _has_the_keys_of_its_architecture(self) -> Self:
        kind, own = self.architecture, _KEYS_OF_GIVEN.get(self.architecture, ())
        for key in ("encoder", "data") if self.is_trained else own[:1]:
            if not getattr(self, key):
                raise ValueError(f"{key} is missing or empty, and the architecture {kind} needs it.")
        for key, field in type(self).model_fields.items():
            is_unread = key in ("path", "entry", "prompt") or (key == "seeds" and kind == PUBLISHED)
            is_unread |= self.is_scored_only and key not in (*_KEYS_OF_ANY_SYSTEM, *self.TESTING_KEYS)
            if (
                is_unread
                and key not in own
                and getattr(self, key) != field.get_default(call_default_factory=True)
            ):
                raise ValueError(f"{key} is not for the architecture {kind}. Remove it.")
        if self.default and self.is_scored_only:
            raise ValueError(
                f"the architecture {kind} is only scored, and has no model to use. Remove default."
            )
        if self.entry:
            split_reference(self.entry)
        if self.path and ("{seed}" in self.path) != bool(self.seeds):
            raise ValueError('seeds and {seed} in path go together, as in path = "mine-{seed}.jsonl".')
        return self
