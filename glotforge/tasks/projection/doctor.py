"""What `glotforge doctor` tries of projection: each method that is used, tuning, and the test sets."""

from collections.abc import Iterator
from functools import partial

from glotforge.build import DoesNotApply
from glotforge.build.doctor import SENTENCES, Check, files_check, with_settings
from glotforge.config.projection import METHODS, Method
from glotforge.spans import LabelledSentence
from glotforge.spans.conll import read_conll
from glotforge.tasks.corpus.stages.translation import translator_inputs
from glotforge.tasks.projection.language_pair import LanguagePair
from glotforge.tasks.projection.projector import Projector
from glotforge.tasks.projection.stages import projection_inputs, projection_metrics
from glotforge.translation.given import ByFile
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache

EXAMPLE = LabelledSentence.from_tags(["Ann", "sees", "the", "sea", "."], ["B-PER", "O", "O", "O", "O"])


def checks(workspace: Workspace) -> Iterator[Check]:
    """Each is tried on the first language that it can do."""
    settings, transfer = workspace.settings, workspace.settings.ner.transfer
    tested = projection_metrics.inputs(workspace, "")
    gold = [file for file in tested.datasets if file.dataset == "europarl"]
    if gold:
        yield files_check("projection test sets", gold, lambda _, path: read_conll(path))
    used = {settings.projection.method, *transfer.translate_train, *transfer.translate_test}
    codes = [*settings.targets, *transfer.languages]
    for method in METHODS if codes else ():
        if method in used or settings.ner.max_compared_sentences or f"version of {method}" in tested.values:
            models = projection_inputs(workspace, codes[:1], [method]).models
            yield Check(f"projection by {method}", partial(_project, method, codes), "device", models)
    if settings.projection.tuning and settings.targets:
        yield Check("tuning on markers", _tune, "device", translator_inputs(workspace, codes[:1]).models)


def _project(method: Method, codes: list[str], workspace: Workspace) -> str:
    models, reason = ModelCache(with_settings(workspace, {("projection", "tuning"): None})), None
    for code in codes:
        projector = Projector(LanguagePair.of(models, code), method)
        if not (reason := projector.reason_unsupported(given=False)):
            # A file has no translation of the example, so it is projected onto itself.
            onto = [EXAMPLE.tokens] if isinstance(projector.lang_pair.translator, ByFile) else None
            projector.project([EXAMPLE], onto)
            return f"ran from English to {code}"
    raise DoesNotApply(reason)


def _tune(workspace: Workspace) -> str:
    from glotforge.tasks.projection.tuning import MarkedPair, tune

    settings, models = workspace.settings, ModelCache(workspace)
    lang_pairs = (LanguagePair.of(models, code) for code in settings.targets)
    if not (lang_pair := next((one for one in lang_pairs if one.is_covered), None)):
        raise DoesNotApply("No target has a local model to tune.")
    assert settings.projection.tuning
    brief = settings.projection.tuning.model_copy(update={"epochs": 1})
    pairs = [MarkedPair(SENTENCES[0], SENTENCES[0])] * brief.batch_size
    tune(lang_pair, pairs, brief, settings.seed, workspace.cache_folder / "checkpoints" / "markers.pt")
    return f"trained on {len(pairs)} examples"
