"""Opens the translator that the settings choose for a direction."""

from functools import partial
from pathlib import Path

from glotforge.config.translation import TranslatorSettings
from glotforge.languages import Language
from glotforge.translation.directions import TranslationModel
from glotforge.translation.given import ByFile
from glotforge.translation.machines import ByFunction, ByLlm, ByModel
from glotforge.translation.protocol import AnyTranslator
from glotforge.util.result_cache import ResultCache
from glotforge.workspace.datasets import DataFile
from glotforge.workspace.model_cache import ModelCache, open_llm


def translator_for(
    models: ModelCache, source: Language, target: Language, chosen: TranslatorSettings | None = None
) -> AnyTranslator:
    """The one in `[translators]` that names this direction, or else `translation.model`."""
    chosen = chosen or models.workspace.settings.translator_of(source.code, target.code)
    return models.kept((chosen, source.code, target.code), partial(_opened, models, source, target, chosen))


def files_of(chosen: TranslatorSettings, source: str, target: str) -> list[DataFile]:
    """Its file, originals and index, as far as it has them. A path starts at the data folder."""
    paths = (Path(name).expanduser() for name in chosen.paths(source, target))
    return [DataFile("", path.parent.as_posix(), path.name) for path in paths]


def _opened(
    models: ModelCache, source: Language, target: Language, chosen: TranslatorSettings
) -> AnyTranslator:
    workspace, way = models.workspace, (source, target)
    if files := files_of(chosen, source.code, target.code):
        paths = [file.find(workspace) or workspace.data_folder / file.folder / file.stem for file in files]
        named = dict(zip(("file", "originals", "index"), paths, strict=False))
        return ByFile(f"file {paths[0].name}", source, target, **named, retokenise=chosen.retokenise)
    if name := chosen.llm:
        llm = partial(models.kept, ("llm", name), partial(open_llm, workspace, name))
        return ByLlm(f"llm {_public(workspace.settings.llm.models[name].model)}", *way, llm)
    if chosen.function:
        cache = ResultCache(workspace.cache_folder / "translations", "translations")
        return ByFunction(
            f"function {Path(chosen.function).name}", *way, chosen.function, workspace.root, cache
        )
    small_files = partial(TranslationModel.fetch, workspace.hub, chosen, weights=False)
    coverage = partial(models.kept, ("coverage", chosen.model, chosen.tokenizer), small_files)
    return ByModel(
        f"model {_public(str(chosen.model))}", *way, coverage, partial(models.translation_model, chosen)
    )


def _public(model: str) -> str:
    """Rows are exported, so they hold no path of this machine."""
    return Path(model).name if Path(model).expanduser().is_absolute() else model
