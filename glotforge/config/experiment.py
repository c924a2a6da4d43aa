"""The settings of an experiment: a task, an architecture, an encoder and training data."""

from typing import ClassVar, Literal, Self, get_args

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from glotforge.formats.toml import Section

Task = Literal["ordering", "ner", "readability", "simplification"]
TASKS: tuple[Task, ...] = get_args(Task)


class Experiment(Section):
    """One model to train and test. Each task adds its architectures and its own keys."""

    ARCHITECTURES: ClassVar[tuple[str, ...]] = ()
    TESTING_KEYS: ClassVar[tuple[str, ...]] = ()
    """The keys that say where it is tested. They do not change its model."""

    task: Task
    architecture: str
    encoder: str
    """The pretrained model."""
    data: tuple[str, ...] = Field(min_length=1)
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

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        known = self.ARCHITECTURES
        if self.architecture not in known:
            raise ValueError(f"architecture is {self.architecture!r}. Choose from {', '.join(known)}.")
        if len(set(self.data)) < len(self.data):
            raise ValueError("data names a source twice. Name each once.")
        for source in self.max_examples:
            if source not in self.data:
                raise ValueError(f"max_examples.{source} is not in data. Add it there, or remove the cap.")
        return self
