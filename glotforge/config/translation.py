"""The `[translation]` and `[translators]` settings."""

from typing import Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from glotforge.config.names import SOURCE_LANGUAGE, Codes, Name
from glotforge.formats.toml import Section
from glotforge.util.user_code import split_reference

_KEYS_OF_KIND = {
    "model": ("tokenizer", "beam_size"),
    "file": ("originals", "index", "retokenise"),
    "llm": (),
    "function": (),
}


class TranslationSettings(Section):
    """The translator, and how many English stories of each split it translates."""

    model: str = "facebook/nllb-200-distilled-1.3B"
    tokenizer: str | None = None
    """For a model that is published without one."""
    beam_size: PositiveInt = 4
    max_train: NonNegativeInt = 20_000
    max_validation: NonNegativeInt = 2_500
    max_test: NonNegativeInt = 2_500

    @property
    def as_translator(self) -> "TranslatorSettings":
        """The model, in the form of an entry of `[translators]`."""
        return TranslatorSettings(model=self.model, tokenizer=self.tokenizer, beam_size=self.beam_size)


class TranslatorSettings(Section):
    """A model, file, LLM or function that translates from each of `sources` into each of `targets`."""

    OPERATIONAL = ("sources", "targets")  # They choose it. One more language changes no other's rows.

    targets: Codes = ()
    """Unset means every direction that no other translator names."""
    sources: Codes = (SOURCE_LANGUAGE,)
    model: str | None = None
    """An NLLB or T5."""
    tokenizer: str | None = None
    beam_size: PositiveInt = 4
    file: str | None = None
    """A table, or parallel text. Paths start at the data folder, and may hold {source} and {target}."""
    originals: str | None = None
    """For parallel text: the file that it translates."""
    index: str | None = None
    """For each sentence of `file`, the number of its original, from 0."""
    retokenise: bool = False
    """Cut the file's text by the language's rules, although it has tokens."""
    llm: Name | None = None
    """One of `llm.models`."""
    function: str | None = None
    """As in `mine.py:translate`. The path starts at the workspace."""

    def serves(self, source: str, target: str) -> bool:
        """Whether it is named for this direction."""
        return source != target and (not self.targets or (source in self.sources and target in self.targets))

    def paths(self, source: str, target: str) -> list[str]:
        """Its file, originals and index, as far as it has them."""
        names = filter(None, (self.file, self.originals, self.index))
        return [name.replace("{source}", source).replace("{target}", target) for name in names]

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        given = self.model_dump(exclude_defaults=True)
        if sum(bool(given.get(kind)) for kind in _KEYS_OF_KIND) != 1:
            raise ValueError(f"give just one of {', '.join(_KEYS_OF_KIND)}.")
        for kind, keys in (*_KEYS_OF_KIND.items(), ("originals", ("index",))):
            if (stray := next((key for key in keys if key in given), None)) and not given.get(kind):
                raise ValueError(f"{stray} goes with {kind}. Add that, or remove {stray}.")
        if self.function:
            split_reference(self.function)
        if not self.targets and (self.file or "sources" in given):
            raise ValueError("targets is missing. Add the languages that it translates into.")
        for side, place in ((self.sources, "{source}"), (self.targets, "{target}")):
            if self.file and len(side) > 1 and place not in self.file:
                raise ValueError(f"file is to serve several languages. Put {place} in its name.")
        return self


class CodeSwitchingSettings(Section):
    """Which targets are mixed with English, and how many languages a story may have."""

    targets: Codes | None = None
    max_languages: int = Field(default=5, ge=2)
