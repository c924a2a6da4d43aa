"""Everything that `glotforge.toml` can say."""

from itertools import product
from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    SerializeAsAny,
    ValidationInfo,
    model_validator,
)

from glotforge.config.compute import ComputeSettings
from glotforge.config.corpus import BooksSettings, Corpus, ReviewSettings, StorySettings
from glotforge.config.download import DownloadSettings
from glotforge.config.experiment import PUBLISHED, SEED_MARK, TASKS, Experiment, Task
from glotforge.config.lake import LakeSettings
from glotforge.config.llm import LlmSettings
from glotforge.config.names import SOURCE_LANGUAGE, Code, Codes, CorpusTag, Name
from glotforge.config.ner import NerExperiment, NerSettings
from glotforge.config.ordering import OrderingExperiment, OrderingSettings
from glotforge.config.projection import ProjectionSettings
from glotforge.config.readability import ReadabilityExperiment, ReadabilitySettings
from glotforge.config.simplification import SimplificationExperiment, SimplificationSettings
from glotforge.config.spark import SparkSettings
from glotforge.config.translation import CodeSwitchingSettings, TranslationSettings, TranslatorSettings
from glotforge.formats.toml import Section
from glotforge.text.segmentation import SplitterName

FORMAT = 1
_EXPERIMENTS: dict[str, type[Experiment]] = {
    "ordering": OrderingExperiment,
    "ner": NerExperiment,
    "readability": ReadabilityExperiment,
    "simplification": SimplificationExperiment,
}


def _of_its_task(table: object, info: ValidationInfo) -> object:
    kind = _EXPERIMENTS.get(str(table.get("task"))) if isinstance(table, dict) else None
    return kind.model_validate(table, context=info.context) if kind else table


class DataSettings(Section):
    """Where dumps and data sets are."""

    OPERATIONAL = ("dir", "download", "dumps")  # The files that they lead to are inputs.

    dir: str = "data"
    download: bool = True
    model_written: bool = False
    """Makes the report say that the data is a model-written sample."""
    licence: str | None = None
    """Of the plots and dumps that name none. Unset means unknown, and such text is not shown or exported."""
    credit: str | None = None
    dumps: dict[Code, tuple[str, ...]] = Field(default_factory=dict)
    """By language, files to read in place of the data folder's. `add-language --dump` sets it."""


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


class EvaluationSettings(Section):
    """Caps on test sets. Unset means that they are used whole."""

    max_stories: PositiveInt | None = None
    max_ner_sentences: PositiveInt | None = None


class Settings(Section):
    """The top level of the file."""

    OPERATIONAL = ("format", "data", "download", "ingest", "spark", "lake", "compute")

    format: int = FORMAT
    profile: str = "paper"
    """Only a label for the report."""
    seed: NonNegativeInt = Field(default=1, lt=2**63)
    """For samples and training. Splits and test shuffles do not depend on it."""
    wikis: Codes
    targets: Codes = ()
    """The languages that English is translated into. A target needs no wiki."""
    corpora: dict[CorpusTag, Corpus] = Field(default_factory=dict)
    data: DataSettings = DataSettings()
    download: DownloadSettings = DownloadSettings()
    ingest: IngestSettings = IngestSettings()
    spark: SparkSettings = SparkSettings()
    compute: ComputeSettings = ComputeSettings()
    segmentation: SegmentationSettings = SegmentationSettings()
    stories: StorySettings = StorySettings()
    translation: TranslationSettings = TranslationSettings()
    translators: dict[Name, TranslatorSettings] = Field(default_factory=dict)
    """They take the place of `translation.model` in the directions that they name."""
    code_switching: CodeSwitchingSettings = CodeSwitchingSettings()
    ner: NerSettings = NerSettings()
    projection: ProjectionSettings = ProjectionSettings()
    evaluation: EvaluationSettings = EvaluationSettings()
    ordering: OrderingSettings = OrderingSettings()
    readability: ReadabilitySettings = ReadabilitySettings()
    simplification: SimplificationSettings = SimplificationSettings()
    books: BooksSettings = BooksSettings()
    review: ReviewSettings = ReviewSettings()
    llm: LlmSettings = LlmSettings()
    lake: LakeSettings = LakeSettings()
    experiments: dict[Name, Annotated[SerializeAsAny[Experiment], BeforeValidator(_of_its_task)]] = Field(
        default_factory=dict
    )

    def experiments_of(self, task: Task) -> list[str]:
        """The names of a task's experiments."""
        return [name for name, experiment in self.experiments.items() if experiment.task == task]

    def default_experiment(self, task: Task) -> str | None:
        """The one marked as default, or else the one with the task's own name, or else the only one.

        One that is only scored does not count, and a published checkpoint gives way to any other.
        """
        usable = {name: self.experiments[name] for name in self.usable_experiments(task)}
        marked = [name for name, experiment in usable.items() if experiment.default]
        own = [name for name, experiment in usable.items() if experiment.architecture != PUBLISHED]
        choices = (marked, [name for name in usable if name == task], own, list(usable))
        return next((names[0] for names in choices if len(names) == 1), None)

    def usable_experiments(self, task: Task) -> list[str]:
        """Those of a task's experiments that leave a model."""
        return [name for name in self.experiments_of(task) if not self.experiments[name].is_scored_only]

    def runs_of(self, name: str) -> dict[str, int]:
        """An experiment's partitions, and the seed of each. The workspace's seed has the plain name."""
        seeds = sorted(
            self.experiments[name].seeds or [self.seed], key=lambda seed: (seed != self.seed, seed)
        )
        return {name if seed == self.seed else f"{name}{SEED_MARK}{seed}": seed for seed in seeds}

    def first_run(self, name: str) -> str:
        """The run that stands for an experiment wherever one model is needed."""
        return next(iter(self.runs_of(name)))

    def translator_name(self, source: str, target: str) -> str | None:
        """The one of `translators` that names this direction, if any."""
        serving = (name for name, one in self.translators.items() if one.serves(source, target))
        return min(serving, key=lambda name: not self.translators[name].targets, default=None)

    def translator_of(self, source: str, target: str) -> TranslatorSettings:
        """That one, or else `translation.model`."""
        name = self.translator_name(source, target)
        return self.translators[name] if name else self.translation.as_translator

    @property
    def switched_targets(self) -> list[str]:
        """The targets that code-switched stories draw on."""
        chosen = self.code_switching.targets
        return sorted(self.targets if chosen is None else chosen)

    @model_validator(mode="before")
    @classmethod
    def _is_of_a_known_format(cls, values: object) -> object:
        # Checked first, because a newer format may have keys that this release would call mistakes.
        if isinstance(values, dict) and str(values.get("format", FORMAT)) != str(FORMAT):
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
        for name, translator in self.translators.items():
            if translator.llm and translator.llm not in self.llm.models:
                raise ValueError(
                    f"translators.{name}.llm is {translator.llm}. Add [llm.models.{translator.llm}]."
                )
            for source, target in product(translator.sources, translator.targets or ["any language"]):
                if (first := self.translator_name(source, target)) not in (name, None):
                    raise ValueError(
                        f"translators {first} and {name} both go from {source} to {target}. Keep one."
                    )
        for task in TASKS:
            names = self.usable_experiments(task)
            marked = sum(self.experiments[name].default for name in names)
            are_trained = any(self.experiments[name].architecture != PUBLISHED for name in names)
            if marked > 1 or (are_trained and self.default_experiment(task) is None):
                raise ValueError(
                    f"experiments {', '.join(names)} share a task. Give just one `default = true`."
                )
        return self
