"""Everything that `glotforge.toml` can say. docs/configuration.md explains each key."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt, StringConstraints, model_validator

from glotforge.corpus.settings import StorySettings
from glotforge.download.settings import DownloadSettings
from glotforge.engines.settings import SparkSettings
from glotforge.models.settings import TASKS, Experiment, Task
from glotforge.projection.settings import ProjectionSettings
from glotforge.segmentation import SplitterName
from glotforge.translation.settings import TranslationSettings
from glotforge.validation import Section

FORMAT = 1
SOURCE_LANGUAGE = "en"

# Both end up in the names of folders and partitions.
Code = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[A-Za-z][A-Za-z0-9_-]{1,19}$")
]
Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,63}$")]
Codes = Annotated[tuple[Code, ...], AfterValidator(lambda codes: tuple(dict.fromkeys(codes)))]


class DataSettings(Section):
    """Where dumps and data sets are."""

    dir: str = "data"
    download: bool = True
    model_written: bool = False
    dumps: dict[Code, tuple[str, ...]] = Field(default_factory=dict)


class IngestSettings(Section):
    """What reads the dumps."""

    engine: Literal["spark", "local"] = "spark"


class SegmentationSettings(Section):
    """Splitters that override those of the language files: for all languages, and for single ones."""

    splitter: SplitterName | None = None
    splitters: dict[Code, SplitterName] = Field(default_factory=dict)

    def splitter_for(self, code: str) -> SplitterName | None:
        """None leaves the choice to the language file."""
        return self.splitters.get(code, self.splitter)


class CodeSwitchingSettings(Section):
    """Which targets are mixed with English, and how many languages a story may have."""

    targets: Codes | None = None
    max_languages: int = Field(default=5, ge=2)


class NerSettings(Section):
    """The English tagger, and the languages with a test set."""

    tagger: str = "dslim/bert-base-NER"
    max_tagged_stories: NonNegativeInt = 2_000
    test_languages: Codes = ("en", "de", "fr", "ro")


class EvaluationSettings(Section):
    """Caps on test sets. Unset means that they are used whole."""

    max_stories: PositiveInt | None = None
    max_ner_sentences: PositiveInt | None = None


class Settings(Section):
    """The whole file."""

    format: int = FORMAT
    profile: str = "paper"
    seed: NonNegativeInt = Field(default=1, lt=2**63)
    wikis: Codes
    targets: Codes = ()
    data: DataSettings = DataSettings()
    download: DownloadSettings = DownloadSettings()
    ingest: IngestSettings = IngestSettings()
    spark: SparkSettings = SparkSettings()
    segmentation: SegmentationSettings = SegmentationSettings()
    stories: StorySettings = StorySettings()
    translation: TranslationSettings = TranslationSettings()
    code_switching: CodeSwitchingSettings = CodeSwitchingSettings()
    ner: NerSettings = NerSettings()
    projection: ProjectionSettings = ProjectionSettings()
    evaluation: EvaluationSettings = EvaluationSettings()
    experiments: dict[Name, Experiment] = Field(default_factory=dict)

    def experiments_of(self, task: Task) -> list[str]:
        """The names of a task's experiments."""
        return [name for name, experiment in self.experiments.items() if experiment.task == task]

    def default_experiment(self, task: Task) -> str | None:
        """The one marked as default, or the only one."""
        names = self.experiments_of(task)
        return next((name for name in names if len(names) == 1 or self.experiments[name].default), None)

    @property
    def switched_targets(self) -> list[str]:
        """The targets that code-switched stories draw on."""
        chosen = self.code_switching.targets
        return sorted(self.targets if chosen is None else chosen)

    @model_validator(mode="before")
    @classmethod
    def _is_of_a_known_format(cls, values: object) -> object:
        # Checked first, because a newer format may have keys that this release would call mistakes.
        if isinstance(values, dict) and values.get("format", FORMAT) != FORMAT:
            raise ValueError(
                f"format is {values['format']!r}, and this release of glotforge reads format {FORMAT}. "
                "Upgrade glotforge."
            )
        return values

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if SOURCE_LANGUAGE in self.targets:
            raise ValueError(
                f"targets holds {SOURCE_LANGUAGE}, the language that is translated from. Remove it."
            )
        if strays := [code for code in self.switched_targets if code not in self.targets]:
            raise ValueError(
                f"code_switching.targets holds {strays[0]}, which is not in targets. Add it there."
            )
        for task in TASKS:
            names = self.experiments_of(task)
            if len(names) > 1 and sum(self.experiments[name].default for name in names) != 1:
                raise ValueError(
                    f"experiments {', '.join(names)} share a task. Give just one `default = true`."
                )
        return self
