"""Estimates what a workspace's first run will download, without using the network."""

from glotforge.catalogue import STAGES
from glotforge.download.catalogue import DATASETS
from glotforge.wikipedia.download.sizes import approximate_dump_bytes
from glotforge.workspace.folder import Workspace

ROUGH_MODEL_BYTES = {
    "FacebookAI/xlm-roberta-base": 1.1e9,
    "FacebookAI/roberta-base": 0.5e9,
    "FacebookAI/roberta-large": 1.4e9,
    "distilbert/distilgpt2": 0.35e9,
    "dslim/bert-base-NER": 0.43e9,
    "facebook/nllb-200-distilled-1.3B": 5.5e9,
    "google-bert/bert-base-cased": 0.44e9,
    "google-bert/bert-base-multilingual-cased": 0.72e9,
    "google/mt5-base": 2.3e9,
    "google-t5/t5-small": 0.24e9,
    "microsoft/mdeberta-v3-base": 1.3e9,
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": 0.48e9,
}


def describe_first_download(workspace: Workspace) -> str:
    """One sentence, for a workspace fresh from a profile."""
    settings = workspace.settings
    declared = [
        stage.inputs(workspace, partition.key or "")
        for stage in STAGES.values()
        for partition in stage.partition_ids(workspace)
        if stage.kind != "wikis"  # Counted below.
    ]
    models = {name for inputs in declared for name in inputs.models if workspace.hub.find(name) is None}
    sizes = {"models": sum(ROUGH_MODEL_BYTES.get(name, 0) for name in models)}
    if settings.data.download:
        limit, kind = settings.download.page_limit, settings.download.kind
        sizes["dumps"] = sum(
            approximate_dump_bytes(code, limit, kind) or 0
            for code in filter(workspace.downloads_wiki, settings.wikis)
        )
        datasets = {file.dataset for inputs in declared for file in inputs.datasets} & DATASETS.keys()
        sizes["data sets"] = sum(DATASETS[name].approximate_bytes for name in datasets)
    parts = [f"{_size(size)} of {what}" for what, size in sizes.items() if size]
    parts += sorted(models - ROUGH_MODEL_BYTES.keys())
    if settings.segmentation.splitter == "stanza":
        parts.append("Stanza's tokenizers")
    if not parts:
        return "The first run will download nothing: its data and models are on this machine."
    return f"The first run will download roughly {', '.join(parts)}."


def _size(count: float) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"
