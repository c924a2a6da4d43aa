"""A trained model's README.md, as the Hugging Face hub reads it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit

from glotforge.config.experiment import Task
from glotforge.models.hub import Pretrained

CARD_FILE = "README.md"
# The hub's name for the task, and the command that uses such a model.
_USES: dict[Task, tuple[str, str]] = {
    "ordering": ("text-ranking", "order stories.jsonl --model FOLDER"),
    "ner": ("token-classification", "tag texts.txt --language en --model FOLDER"),
    "readability": ("text-classification", "rate texts.txt --language en --model FOLDER"),
    "simplification": ("text-generation", "simplify texts.txt --model FOLDER"),
}


def is_local(model: Pretrained) -> bool:
    """Whether it is a folder of the user's. One from the hub is in a folder named for its revision."""
    return model.folder.name != model.revision or model.name.startswith((".", "/", "~"))


def public_name(model: Pretrained) -> str:
    """Its name, with no path of this machine."""
    return model.folder.name if is_local(model) else model.name.partition("@")[0]


def model_card(
    name: str,
    settings: Mapping[str, Any],
    bases: Sequence[Pretrained],
    data: Mapping[str, tuple[int, str]],
    seeds: tuple[int, int],
) -> str:
    """`data` has each source's count and licence. `seeds` are that of training and that of the data."""
    task, (hub_task, command) = settings["task"], _USES[settings["task"]]
    front = {
        "library_name": "glotforge",
        "pipeline_tag": hub_task,
        "tags": ["glotforge", task, settings["architecture"]],
        "base_model": [public_name(base) for base in bases if not is_local(base)],
    }
    started = [
        f"- `{public_name(base)}`, "
        + ("a local folder with the hash" if is_local(base) else "at the revision")
        + f" `{base.revision}`"
        for base in bases
    ]
    sources = [
        f"- `{source}`: {count:,} examples. Licence: {terms}" for source, (count, terms) in data.items()
    ]
    sections = [
        "\n".join(["---", *(f"{key}: {json.dumps(value)}" for key, value in front.items() if value), "---"]),
        f"# {name}\n\nA model for the task `{task}`, of the architecture `{settings['architecture']}`, "
        "made with glotforge.",
        "## Use\n\nOn any machine with glotforge, where FOLDER is this folder:",
        f"```sh\nglotforge {command}\n```",
        "## Base model\n\n" + ("\n".join(started) or "None."),
        "## Training data\n\n" + ("\n".join(sources) or "None."),
        "A labelled data set's licence is the one that it is published under. Files of your own in its "
        "place, and glotforge's sample (Apache 2.0), keep theirs. "
        "The terms of the base model and of the data may also bind these weights.",
        f"## Settings\n\nTrained with the seed {seeds[0]}, on data sampled with the seed {seeds[1]}.",
        f"```toml\n{tomlkit.dumps({key: value for key, value in settings.items() if value is not None})}```",
    ]
    return "\n\n".join(sections) + "\n"
