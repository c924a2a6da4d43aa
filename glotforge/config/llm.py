"""The `[llm]` settings."""

import os
import re
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, field_validator, model_validator

from glotforge.config.experiment import Task
from glotforge.config.names import Name
from glotforge.formats.toml import Section
from glotforge.util.errors import ModelError
from glotforge.util.hashing import digest

_ENDPOINT_DECODING = {"temperature", "max_tokens_field", "extra_tokens", "reasoning_effort"}
_ENDPOINT_TRANSPORT = {
    "key_variable",
    "requests_per_minute",
    "concurrency",
    "attempts",
    "backoff_seconds",
    "timeout_seconds",
}


class LlmModel(Section):
    """An endpoint if it has a `url`, or else a transformers model."""

    OPERATIONAL = (*_ENDPOINT_TRANSPORT, "batch_size")

    model: str = Field(min_length=1)
    tasks: tuple[Task, ...]
    url: str | None = None
    """The endpoint, up to `/chat/completions`."""
    key_variable: str | None = None
    """The environment variable that holds the key."""
    temperature: float = Field(default=0, ge=0, le=2)
    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    extra_tokens: NonNegativeInt = 0
    """Added to each answer's limit, for models that reason first."""
    reasoning_effort: str | None = None
    chat_template_kwargs: dict[str, bool | int | float | str] | None = Field(default=None, repr=False)
    """Such as `{ enable_thinking = false }`, for vLLM, llama.cpp and local models."""
    requests_per_minute: PositiveFloat = 60
    concurrency: int = Field(default=4, ge=1, le=64)
    attempts: int = Field(default=6, ge=1, le=20)
    backoff_seconds: float = Field(default=2, ge=0)
    timeout_seconds: PositiveFloat = 600
    batch_size: PositiveInt = 8

    @property
    def identity(self) -> dict[str, object]:
        """What can change an answer. Stored answers are found by it, so unset settings are left out."""
        keys = {"model", *(("url", *_ENDPOINT_DECODING) if self.url else ())}
        identity = self.model_dump(include=keys, exclude_none=True)
        if self.chat_template_kwargs:  # They are free-form, so they may hold a secret.
            identity["chat_template_kwargs"] = digest(self.chat_template_kwargs)
        return identity

    def read_key(self, name: str) -> str:
        """The key from the environment, or "" if the model, called `name`, needs none."""
        if self.key_variable is None:
            return ""
        key = os.environ.get(self.key_variable, "").strip()
        if not re.fullmatch(r"[!-~]+", key):
            state = "holds characters that no key has" if key else "is not set"
            raise ModelError(
                f"The environment variable {self.key_variable} {state}. "
                f"Set it to the key of llm.models.{name}."
            )
        return key

    # Neither message repeats the value, which may be a key that was pasted in by mistake.
    @field_validator("key_variable", mode="before")
    @classmethod
    def _names_a_variable(cls, value: object) -> object:
        if value is not None and not re.fullmatch(r"[A-Z_][A-Z0-9_]{0,63}", str(value)):
            raise ValueError(
                "this must be the name of an environment variable, in capitals, such as OPENAI_API_KEY. "
                "Never write the key itself here."
            )
        return value

    @field_validator("url")
    @classmethod
    def _is_a_plain_address(cls, value: str | None) -> str | None:
        if value is None:
            return None
        try:
            parts = urlsplit(value)
            is_web = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        except ValueError:
            is_web = False
        if not is_web or re.search(r"[\s?#]", value) or "@" in parts.netloc:
            raise ValueError(
                "this must be a web address with no password and no query, such as "
                "https://api.openai.com/v1. Pass a key through key_variable."
            )
        return value.rstrip("/").removesuffix("/chat/completions")

    @model_validator(mode="after")
    def _has_only_keys_of_its_kind(self) -> Self:
        changed = set(self.model_dump(exclude_defaults=True))
        if self.url is None and (strays := sorted(changed & (_ENDPOINT_DECODING | _ENDPOINT_TRANSPORT))):
            raise ValueError(f"{strays[0]} is for an endpoint. Add its url, or remove {strays[0]}.")
        if self.url and "batch_size" in changed:
            raise ValueError("batch_size is for a local model. For an endpoint, set concurrency.")
        return self


class LlmSettings(Section):
    """Tests of LLMs. With no models, no language model is ever called."""

    models: dict[Name, LlmModel] = Field(default_factory=dict)
    max_stories: PositiveInt = 500
    test_sets: tuple[str, ...] | None = None
    memory_stories: NonNegativeInt = 50
    """Texts of each kind in the memory test. 0 turns it off."""

    def for_task(self, task: Task) -> list[str]:
        """The names of the models that are to be tested on `task`."""
        return [name for name, model in self.models.items() if task in model.tasks]
