"""Which directions a translation model covers, and how it is told which one is wanted."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from glotforge.config.translation import TranslationSettings, TranslatorSettings
from glotforge.languages import Language
from glotforge.models.hub import Hub, Pretrained
from glotforge.util.errors import ModelError


@dataclass(frozen=True)
class Direction:
    """T5 reads a `prompt` before the source. NLLB starts each side with a language token."""

    source: Language
    target: Language
    prompt: str = ""
    source_tokens: tuple[str, ...] = ()
    target_tokens: tuple[str, ...] = ()


@dataclass(frozen=True)
class TranslationModel:
    """A translator's files. Questions about coverage read only the small ones."""

    model: Pretrained
    tokenizer: Pretrained

    @classmethod
    def fetch(
        cls, hub: Hub, settings: TranslationSettings | TranslatorSettings, *, weights: bool = True
    ) -> "TranslationModel":
        """Find or download the configured translator."""
        model = hub.fetch(str(settings.model), weights=weights)
        return cls(model, hub.fetch(settings.tokenizer, weights=False) if settings.tokenizer else model)

    def covers(self, source: Language, target: Language) -> bool:
        """Whether the model translates in this direction."""
        return self._find(source, target) is not None

    def direction(self, source: Language, target: Language) -> Direction:
        """How to ask for this direction, or an error that says what the model does cover."""
        direction = self._find(source, target)
        if direction is None:
            raise ModelError(self.reason_unsupported(source, target))
        return direction

    def reason_unsupported(self, source: Language, target: Language) -> str:
        """Says that a direction is not covered, and what to do."""
        start = f"The translator {self.model.name} does not translate {source.code} to {target.code}"
        if source.code == target.code:
            return f"{start}. Name two different languages."
        if self._prompts:
            covered = ", ".join(f"{first} to {second}" for first, second in self._prompts)
            return f"{start}, only {covered}. Name one that does, such as NLLB, or add one to [translators]."
        return f"{start}. Check `nllb` in both language files, or name another translator."

    def _find(self, source: Language, target: Language) -> Direction | None:
        if source.code == target.code:
            return None
        if self._prompts:
            prompt = self._prompts.get((source.code, target.code))
            return Direction(source, target, prompt) if prompt else None
        # An unknown code would silently become <unk>, and the output some other language.
        if source.nllb in self._language_tokens and target.nllb in self._language_tokens:
            return Direction(source, target, "", (str(source.nllb),), (str(target.nllb),))
        return None

    @cached_property
    def _prompts(self) -> dict[tuple[str, str], str]:
        config = _read_json(self.model.folder / "config.json")
        prompts = {}
        for task, parameters in (config.get("task_specific_params") or {}).items():
            if task.startswith("translation_") and "prefix" in parameters:
                source, _, target = task.removeprefix("translation_").partition("_to_")
                prompts[source, target] = parameters["prefix"]
        if not prompts and config.get("model_type") != "m2m_100":
            raise ModelError(
                f"{self.model.name} is not a translator that glotforge can drive. Name an NLLB or T5 model."
            )
        return prompts

    @cached_property
    def _language_tokens(self) -> set[str]:
        from glotforge.models.loading import load_tokenizer

        return set(load_tokenizer(self.tokenizer.folder).get_vocab())


def _read_json(path: Path) -> dict:
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise ModelError(f"{path} cannot be read ({error}). Check translation.model.") from error
