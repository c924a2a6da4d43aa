"""The format of a language file. docs/reference/languages.md explains every key."""

from pathlib import Path
from typing import Annotated, Literal

import regex
from pydantic import AfterValidator, BeforeValidator, Field, FiniteFloat, StringConstraints, ValidationInfo

from glotforge.formats.toml import Section

SplitterName = Literal["punkt", "rules", "stanza"]

BUNDLED = Path(__file__).parent
TEMPLATE_FIELD = regex.compile(r"\{([^{}]+)\}")
COMPUTED_FIELDS = ("@date", "@joined", "@last", "@measure", "@name", "@quantity", "@title")


def _split_words(value: object) -> object:
    return value.split() if isinstance(value, str) else value


def _without_final_stops(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word.removesuffix(".") for word in words)


def _one_entry_a_template(table: object) -> object:
    if not isinstance(table, dict):
        return table
    return {
        name: [formats] if isinstance(formats, str) else formats
        for names, formats in table.items()
        for name in names.split("|")
    }


def _check_format(text: str) -> str:
    for field in TEMPLATE_FIELD.findall(text):
        if field.startswith("@") and field not in COMPUTED_FIELDS:
            raise ValueError(f"{{{field}}} is not a field. Use an argument, or {', '.join(COMPUTED_FIELDS)}.")
    return text


def letters_of(script: str) -> str:
    """A character class, for the `regex` module, of the letters of a script such as 'Han+Hiragana'."""
    return "[" + "".join(rf"\p{{Script_Extensions={name}}}" for name in script.split("+")) + "]"


def _check_script(script: str) -> str:
    try:
        regex.compile(letters_of(script))
    except regex.error:
        raise ValueError(
            f"{script!r} is not a Unicode script. Write a name such as Latin, or several joined by +."
        ) from None
    return script


def _check_pattern(pattern: str, info: ValidationInfo) -> str:
    if info.context == BUNDLED:  # The tests compile these, which takes a third of a second.
        return pattern
    try:
        regex.compile(pattern)
    except regex.error as error:
        raise ValueError(f"{pattern!r} is not a regular expression ({error}).") from None
    return pattern


def _check_numeral(entry: str) -> str:
    if not regex.fullmatch(r"[0-9]{1,20}=[^\d=|][^=|]*(?:\|[^\d=|][^=|]*)*", entry):
        raise ValueError(f"{entry!r} is not a value and its words. Write it as in 2=two|both.")
    return entry.lower()


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Names = tuple[Name, ...]
Words = Annotated[Names, BeforeValidator(_split_words)]
Abbreviations = Annotated[Words, AfterValidator(_without_final_stops)]
Formats = tuple[Annotated[str, AfterValidator(_check_format)], ...]
Patterns = Annotated[
    tuple[Annotated[Name, AfterValidator(_check_pattern)], ...], BeforeValidator(_split_words)
]
Numerals = Annotated[
    tuple[Annotated[Name, AfterValidator(_check_numeral)], ...], BeforeValidator(_split_words)
]


class Wikipedia(Section):
    """How one wiki names plots and works, and what its templates show."""

    headings: Names = ()
    weak_headings: Names = ()
    history_headings: Names = ()
    story_subheadings: Names = ()
    background_subheadings: Names = ()
    work_words: Patterns = ()
    commentary_words: Patterns = ()
    telling_words: Patterns = ()
    redirects: Names = ()
    file_namespaces: Names = ()
    category_namespaces: Names = ()
    template_namespaces: Names = ()
    language_prefixes: Words = ()
    person_templates: Names = ()
    person_categories: Names = ()
    other_infoboxes: Names = ()
    work_fields: Names = ()
    silent_templates: Names = ()
    block_templates: Names = ()
    hatnotes: Names = ()
    note_marks: Names = ()
    months: Words = ()
    variant_markup: bool = False
    infoboxes: dict[str, Names] = Field(default_factory=dict)
    categories: dict[str, Names] = Field(default_factory=dict)
    templates: Annotated[dict[Name, Formats], BeforeValidator(_one_entry_a_template)] = Field(
        default_factory=dict
    )


class Segmentation(Section):
    """Which splitter a language uses, and the words that mislead it."""

    splitter: SplitterName = "punkt"
    stanza: str | None = None
    abbreviations: Abbreviations = ()
    prefixes: Abbreviations = ()
    number_prefixes: Abbreviations = ()
    starters: Words = ()
    continuations: Words = ()
    speech_verbs: Words = ()
    subordinators: Words = ()
    final_words: Patterns = ()
    ordinal_stop: bool = False
    long_quotation: int = 100
    extra_terminators: str = ""


class Tokenisation(Section):
    """Where the language's labelled corpora cut words that are written without a space between them."""

    proclitics: Words = ()
    enclitics: Words = ()
    unbroken: Words = ()
    split_hyphens: bool = False
    keep_stops: bool = False


class Faithfulness(Section):
    """The words by which generated text is compared with its source."""

    negations: Patterns = ()
    implied_negations: Patterns = ()
    false_negations: Patterns = ()
    negative_concord: bool = False
    numbers: Numerals = ()
    implied_numbers: Numerals = ()
    below: Patterns = ()
    above: Patterns = ()
    fahrenheit: Patterns = ()
    units: Annotated[dict[Name, tuple[FiniteFloat, ...]], BeforeValidator(_one_entry_a_template)] = Field(
        default_factory=dict
    )
    capitalises_nouns: bool = False


class Language(Section):
    """One language. Without a `wikipedia` table it can only be a target of translation."""

    code: Annotated[str, StringConstraints(to_lower=True, pattern=r"^[A-Za-z][A-Za-z0-9-]*$")]
    name: Name
    script: Annotated[str, AfterValidator(_check_script)] = "Latin"
    spaces: bool = True
    nllb: str | None = None
    identified_as: Words = ()
    wikipedia: Wikipedia | None = None
    segmentation: Segmentation = Segmentation()
    tokenisation: Tokenisation = Tokenisation()
    faithfulness: Faithfulness = Faithfulness()
